"""Give the club's cache version its plain name. The column stays as it is."""

from django.db import migrations, models

from rummitour.club.tokens import new_version


class Migration(migrations.Migration):
    dependencies = [("club", "0001_initial")]

    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.RenameField("club", "stamp", "version"),
                migrations.AlterField(
                    "club",
                    "version",
                    models.CharField(db_column="stamp", default=new_version, max_length=16),
                ),
            ]
        )
    ]

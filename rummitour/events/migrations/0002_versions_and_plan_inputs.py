"""Rename the cache versions, whose columns stay, and record what a plan was made from."""

from django.db import migrations, models

from rummitour.club.tokens import new_version


class Migration(migrations.Migration):
    dependencies = [("events", "0001_initial")]

    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.RenameField("event", "stamp", "results_version"),
                migrations.RenameField("event", "live_stamp", "page_version"),
                migrations.AlterField(
                    "event",
                    "results_version",
                    models.CharField(db_column="stamp", default=new_version, max_length=16),
                ),
                migrations.AlterField(
                    "event",
                    "page_version",
                    models.CharField(db_column="live_stamp", default=new_version, max_length=16),
                ),
            ]
        ),
        migrations.AddField("round", "plan_inputs", models.CharField(blank=True, max_length=16)),
    ]

"""Add the record of an import, which the next import inherits from and an undo uses."""

import django.core.serializers.json
import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("events", "0003_open_games"),
        ("leagues", "0002_name_fixed_results"),
    ]

    operations = [
        migrations.CreateModel(
            name="ResultsImport",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                ("reading", models.JSONField(default=dict)),
                ("summary", models.JSONField(default=dict)),
                (
                    "undo",
                    models.JSONField(
                        encoder=django.core.serializers.json.DjangoJSONEncoder, null=True
                    ),
                ),
                (
                    "event",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="events.event",
                    ),
                ),
            ],
            options={
                "ordering": ["-pk"],
            },
        ),
    ]

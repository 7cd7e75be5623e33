"""Let a game stand without a table, with its own date, time and note."""

import django.db.models.deletion
from django.db import migrations, models

from rummitour.club.tokens import new_version


class Migration(migrations.Migration):
    dependencies = [
        ("events", "0002_versions_and_plan_inputs"),
    ]

    operations = [
        migrations.AddField(
            model_name="event",
            name="last_game_number",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="game",
            name="date",
            field=models.DateField(null=True),
        ),
        migrations.AddField(
            model_name="game",
            name="entered_at",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="game",
            name="note",
            field=models.CharField(blank=True, db_default="", default="", max_length=200),
        ),
        migrations.AddField(
            model_name="game",
            name="version",
            field=models.CharField(db_default="", default=new_version, max_length=16),
        ),
        migrations.AddField(
            model_name="ruling",
            name="date",
            field=models.DateField(null=True),
        ),
        migrations.AddField(
            model_name="seat",
            name="first_game",
            field=models.PositiveIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="tablereport",
            name="date",
            field=models.DateField(null=True),
        ),
        migrations.AlterField(
            model_name="event",
            name="kind",
            field=models.CharField(
                choices=[
                    ("quick", "Quick game"),
                    ("club", "Club night"),
                    ("championship", "Championship"),
                    ("open", "Open play"),
                ],
                default="club",
                max_length=12,
            ),
        ),
        migrations.AlterField(
            model_name="game",
            name="table",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="games",
                to="events.table",
            ),
        ),
        migrations.AlterField(
            model_name="tablereport",
            name="table",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="reports",
                to="events.table",
            ),
        ),
        migrations.AddConstraint(
            model_name="game",
            constraint=models.UniqueConstraint(
                condition=models.Q(("table", None)),
                fields=("event", "number"),
                name="open_game_once",
            ),
        ),
    ]

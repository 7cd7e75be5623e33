"""Store the results of closed seasons under names instead of by position."""

from typing import Any

from django.db import migrations

SCORE = ("player", "won", "tile_points", "bonus", "rack_count", "place", "place_points")
AWARD = ("player", "wins", "points")
RANK = ("player", "rank")


def name_values(apps: Any, schema_editor: Any) -> None:
    def named(names: tuple[str, ...], rows: list[list[Any]]) -> list[dict[str, Any]]:
        return [dict(zip(names, row, strict=True)) for row in rows]

    nights = apps.get_model("leagues", "Night").objects.using(schema_editor.connection.alias)
    for pk, fixed, date in list(nights.values_list("pk", "fixed", "fixed_date")):
        if fixed and date and "version" not in fixed:
            night = {
                "date": date.isoformat(),
                "games": [named(SCORE, scores) for scores in fixed["games"]],
                "awards": named(AWARD, fixed["awards"]),
                "ranks": named(RANK, fixed["ranks"]),
                "guests": fixed["guests"],
            }
            nights.filter(pk=pk).update(fixed={"version": 2, "nights": [night]})


class Migration(migrations.Migration):
    dependencies = [("leagues", "0001_initial")]

    operations = [migrations.RunPython(name_values, migrations.RunPython.noop)]

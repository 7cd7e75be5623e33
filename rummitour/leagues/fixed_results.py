"""The JSON in which a closed season keeps an event's nights.

Values are stored under their names, so a field that `Score` or `Award` gains later is read with
its default. Any other change of meaning needs a new `VERSION` and a migration.
"""

import datetime
from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

from rummitour.engine.nights import NightResult
from rummitour.engine.scoring import Score
from rummitour.engine.standings import Award

VERSION = 2


def to_json(nights: Mapping[datetime.date, NightResult]) -> dict[str, Any]:
    return {
        "version": VERSION,
        "nights": [
            {
                "date": date.isoformat(),
                "games": [[score._asdict() for score in scores] for scores in result.games],
                "awards": [asdict(award) for award in result.awards],
                "ranks": [{"player": p, "rank": rank} for p, rank in sorted(result.ranks.items())],
                "guests": sorted(result.guests),
            }
            for date, result in nights.items()
        ],
    }


def from_json(
    data: dict[str, Any], merged_into: Mapping[int, int]
) -> dict[datetime.date, NightResult]:
    """Read the nights. A member who has since been merged counts as the member who was kept."""
    if data.get("version") != VERSION:
        raise ValueError(f"A closed season's results must have version {VERSION}.")

    def current(values: dict[str, Any]) -> dict[str, Any]:
        return values | {"player": merged_into.get(values["player"], values["player"])}

    return {
        datetime.date.fromisoformat(night["date"]): NightResult(
            [[Score(**current(score)) for score in scores] for scores in night["games"]],
            [Award(**current(award)) for award in night["awards"]],
            {each["player"]: each["rank"] for each in map(current, night["ranks"])},
            [merged_into.get(guest, guest) for guest in night["guests"]],
        )
        for night in data["nights"]
    }

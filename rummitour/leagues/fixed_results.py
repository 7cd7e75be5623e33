"""The JSON in which a closed season keeps each night's results.

Values are stored under their names, so a field that `Score` or `Award` gains later is read with
its default. Any other change of meaning needs a new `VERSION` and a migration.
"""

from dataclasses import asdict
from typing import Any

from rummitour.engine.nights import NightResult
from rummitour.engine.scoring import Score
from rummitour.engine.standings import Award

VERSION = 2


def to_json(result: NightResult) -> dict[str, Any]:
    return {
        "version": VERSION,
        "games": [[score._asdict() for score in scores] for scores in result.games],
        "awards": [asdict(award) for award in result.awards],
        "ranks": [{"player": p, "rank": rank} for p, rank in sorted(result.ranks.items())],
        "guests": sorted(result.guests),
    }


def from_json(data: dict[str, Any]) -> NightResult:
    if data.get("version") != VERSION:
        raise ValueError(f"A closed season's results must have version {VERSION}.")
    return NightResult(
        [[Score(**score) for score in scores] for scores in data["games"]],
        [Award(**award) for award in data["awards"]],
        {each["player"]: each["rank"] for each in data["ranks"]},
        data["guests"],
    )

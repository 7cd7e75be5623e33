"""Writes a seating plan as JSON, CSV or text. The plan's players are indexes into `names`."""

from collections.abc import Sequence
from dataclasses import dataclass

from rummitour.engine.seating import Seating
from rummitour.formats.csv_text import write_csv


@dataclass(frozen=True)
class Labels:
    """The words of the text format, in the reader's language."""

    round: str  # With %(number)d.
    table: str  # With %(number)d.
    sitting_out: str


def plan_json(plan: Sequence[Seating], names: Sequence[str], seed: int) -> dict[str, object]:
    rounds = [
        {
            "tables": [[names[player] for player in table] for table in seating.tables],
            "sitting_out": [names[player] for player in seating.sitting_out],
        }
        for seating in plan
    ]
    return {"rounds": rounds, "seed": seed}


def plan_csv(plan: Sequence[Seating], names: Sequence[str]) -> bytes:
    """Write a row for each player in each round. A player who sits out has no table or seat."""
    rows: list[Sequence[str | int | None]] = [("round", "table", "seat", "player")]
    for number, seating in enumerate(plan, 1):
        for table, players in enumerate(seating.tables, 1):
            rows += [(number, table, seat, names[p]) for seat, p in enumerate(players, 1)]
        rows += [(number, None, None, names[player]) for player in seating.sitting_out]
    return write_csv(rows)


def plan_text(
    plan: Sequence[Seating], names: Sequence[str], labels: Labels, notes: Sequence[str]
) -> bytes:
    # "Smith, Ann" must not read as two players.
    separator = "; " if any("," in name for name in names) else ", "
    lines = []
    for number, seating in enumerate(plan, 1):
        groups = [(labels.table % {"number": n}, t) for n, t in enumerate(seating.tables, 1)]
        if seating.sitting_out:
            groups.append((labels.sitting_out, seating.sitting_out))
        lines.append(labels.round % {"number": number})
        lines += [f"  {label}: {separator.join(names[p] for p in who)}" for label, who in groups]
        lines.append("")
    return ("\n".join([*lines, *notes]) + "\n").encode()

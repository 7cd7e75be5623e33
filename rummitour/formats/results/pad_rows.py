"""Which rows of a score pad are games, and which are totals or remarks."""

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from rummitour.engine.refusal import Refusal
from rummitour.formats.cells import has_digit, is_dash, is_error, whole_number
from rummitour.formats.headings import is_summary, mentions_total, role_of
from rummitour.formats.reading import KEY_ROLES, RESULT_ROLES, Role
from rummitour.formats.results.filing import Reading
from rummitour.formats.results.values import is_value
from rummitour.formats.sheets import cell_at
from rummitour.formats.table import repeats_heading


class PadRow(NamedTuple):
    """`cells` are the filled ones, by player."""

    position: int
    line: int
    label: str
    cells: dict[int, str]


def sort_rows(reading: Reading, players: Mapping[int, int]) -> tuple[list[PadRow], list[PadRow]]:
    """The games and the totals."""
    table = reading.table
    label_columns = table.indexes(*KEY_ROLES) or [
        index for index in table.indexes(Role.IGNORE) if not cell_at(table.headings, index)
    ]
    label_columns = label_columns[: len(KEY_ROLES)]
    is_repeat = repeats_heading(table)
    games, totals = [], []
    for position, (line, raw) in enumerate(zip(table.lines, table.rows, strict=True)):
        cells = {players[n]: cell for n, cell in enumerate(raw) if cell and n in players}
        labels = [cell for n in label_columns if (cell := cell_at(raw, n))]
        row = PadRow(position, line, " ".join(labels), cells)
        has_values = any(map(is_value, cells.values()))
        if any(map(mentions_total, labels)):
            totals.append(row)
        elif any(map(is_summary, labels)) or is_repeat(raw):
            totals.append(row._replace(cells={}))
        elif has_values or any(map(is_error, cells.values())):
            games.append(row)
        elif all(map(is_dash, cells.values())) or (not position and _holds_units(row)):
            continue
        elif len(cells) == 1 and not has_digit(row.label):
            reading.notes.add(Refusal("note_line_ignored", text=" ".join(raw).strip()), line=line)
        elif reading.options.cells == "wins" or has_digit(row.label):
            games.append(row)
        else:
            reading.faults.add(Refusal("second_pad"), line=line)
    unlabelled = _unlabelled_totals(games)
    for line in unlabelled:
        reading.notes.add(Refusal("note_totals"), line=line)
    return [row for row in games if row.line not in unlabelled], totals


def _holds_units(row: PadRow) -> bool:
    """Whether the row says "points" under each name."""
    cells = row.cells.values()
    return not has_digit(row.label) and (
        len(set(cells)) == 1
        or all(role_of(cell) in RESULT_ROLES or cell.startswith(("(", "[")) for cell in cells)
    )


def _unlabelled_totals(games: list[PadRow]) -> set[int]:
    """The lines that add up the games above, under a label that we do not know, or none.

    Signed totals add up to zero as a game does, so no other check would notice them.
    """
    found: set[int] = set()
    if all(has_digit(row.label) for row in games):
        return found
    since_start: Counter[int] = Counter()
    since_total: Counter[int] = Counter()
    played, all_numbered = 0, True
    for row in games:
        numbers = {player: whole_number(cell) or 0 for player, cell in row.cells.items()}
        is_last = row is games[-1]
        stands_out = (all_numbered or is_last) if played > 1 else (all_numbered and is_last)
        if (
            played
            and stands_out
            and not has_digit(row.label)
            and any(abs(number) > 1 for number in numbers.values())
            and Counter(numbers) in (since_start, since_total)
        ):
            found.add(row.line)
            since_total = Counter()
        else:
            played += 1
            all_numbered = all_numbered and has_digit(row.label)
            for player, number in numbers.items():
                since_start[player] += number
                since_total[player] += number
    return found

"""Checking a score pad's totals rows against its games."""

from collections import Counter
from collections.abc import Sequence

from rummitour.engine.games import Detail, Game
from rummitour.engine.refusal import Refusal
from rummitour.engine.rules import Rules
from rummitour.engine.scoring import score_game
from rummitour.formats.cells import is_dash, whole_number
from rummitour.formats.results.filing import Reading
from rummitour.formats.results.pad_rows import PadRow


class _Sums:
    """Each thing that people add up under "Total", by player. The first is the most usual."""

    def __init__(self) -> None:
        self.ways: list[Counter[int]] = [Counter() for _ in range(5)]

    def add(self, figures: dict[int, tuple[int, ...]]) -> None:
        for player, own in figures.items():
            for way, figure in zip(self.ways, own, strict=True):
                way[player] += figure


def check_totals(reading: Reading, games: Sequence[PadRow], totals: Sequence[PadRow]) -> None:
    """A total may cover the games above it, those since the last total, or the whole pad."""
    totals = [row for row in totals if row.cells]
    if reading.faults or not totals:
        return  # A faulty game would spoil every total.
    cells = {row.line: row.cells for row in games}
    figures = {line: _figures(game, cells[line], reading.rules) for _, line, game in reading.games}
    whole, above, recent = _Sums(), _Sums(), _Sums()
    for of_game in figures.values():
        whole.add(of_game)
    for row in sorted([*games, *totals], key=lambda row: row.line):
        if row.line in figures:
            above.add(figures[row.line])
            recent.add(figures[row.line])
        elif row.line not in cells:
            _check(reading, row, [way for sums in (whole, above, recent) for way in sums.ways])
            recent = _Sums()


def _figures(game: Game, cells: dict[int, str], rules: Rules) -> dict[int, tuple[int, ...]]:
    figures: dict[int, tuple[int, ...]] = {}
    for score in score_game(game, rules):
        # A spreadsheet's SUM leaves out text such as "3 7 J".
        as_summed = whole_number(cells[score.player]) or 0
        written = (score.rack_count or 0) if game.detail is Detail.RACKS else as_summed
        if game.detail is Detail.WINNER:
            figures[score.player] = (score.won,) * 5
        else:
            tile_points = score.tile_points or 0
            figures[score.player] = written, as_summed, tile_points, score.points, score.won
    return figures


def _check(reading: Reading, row: PadRow, ways: list[Counter[int]]) -> None:
    stated = {p: 0 if is_dash(cell) else whole_number(cell) for p, cell in row.cells.items()}
    nearest = max(ways, key=lambda way: sum(way[p] == total for p, total in stated.items()))
    for player, total in stated.items():
        if nearest[player] != total:
            fault = Refusal("total_differs", text=row.cells[player], total=nearest[player])
            reading.faults.add(fault, line=row.line, player=reading.roster.names[player])

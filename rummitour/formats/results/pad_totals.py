"""Find the rows of a score pad that add up other rows, and check the totals that say so."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby, islice

from rummitour.engine.games import Game
from rummitour.engine.refusal import Refusal
from rummitour.engine.scoring import score_game
from rummitour.formats.cells import has_digit, is_dash, whole_number
from rummitour.formats.results.collector import GameCollector
from rummitour.formats.results.pad_rows import PadRow
from rummitour.formats.results.values import is_possible_game, numbers_in

_LONG_PAD = 1000
# Sums are kept by player, and under this key is the number of games in them.
_GAMES = 0


def find_sum_rows(rows: Sequence[PadRow]) -> dict[int, int]:
    """Return the position of each row that is a total without saying so, and how far it is out.

    Signed totals add up to zero as a game does, so no other check would notice them.
    """
    found: dict[int, int] = {}
    overall: Counter[int] = Counter()
    for _, group in groupby(rows, lambda row: id(row.block)):
        block = list(group)
        if not _only_marks(block) and (between := _totals_between_games(block)):
            found |= between
        elif len(block) < _LONG_PAD or not all(has_digit(row.label) for row in block):
            found |= _totals_in(block, overall)
    return found


def _totals_between_games(rows: Sequence[PadRow]) -> dict[int, int]:
    """Find running totals on every second row. The first game may go without one."""
    for start in (1, 2):
        found = {}
        for n in range(start, len(rows), 2):
            if (off := _how_far_out(rows[n], _sum(rows[max(n - 2, 0) : n]))) is None:
                break
            found[rows[n].position] = off
        else:
            if list(found.values()).count(0) >= max(2, len(found) / 2):
                return found
    return {}


def _totals_in(rows: list[PadRow], overall: Counter[int]) -> Iterator[tuple[int, int]]:
    """Yield a total on top, and totals of the block, of a date, or since the last total."""
    top, *rest = rows
    for below in (rest, rest[:-1]) if rest else ():
        stands_out = not has_digit(top.label) and all(has_digit(row.label) for row in below)
        if (off := _total_of(top, [_sum(below)], stands_out, False)) is not None:
            yield top.position, off
            rows = rest
            break
    of_block, of_date, recent = Counter[int](), Counter[int](), Counter[int]()
    played, all_numbered, date = 0, True, ""
    for row in rows:
        stands_out = all_numbered and not has_digit(row.label) and played > (row is not rows[-1])
        off = _total_of(row, [of_block, of_date, recent, overall], stands_out, row is rows[-1])
        if off is not None:
            yield row.position, off
            recent.clear()
            continue
        if date != (date := row.date):
            of_date.clear()
        played, all_numbered = played + 1, all_numbered and has_digit(row.label)
        for player, number in _numbers(row).items():
            for sums in (of_block, of_date, recent, overall):
                sums[player] += number


def _total_of(row: PadRow, sums: list[Counter[int]], stands_out: bool, is_last: bool) -> int | None:
    """Return how far the row is out if it is a total. A game may equal a sum by chance."""
    # The first two figures rule out nearly every row of a long pad.
    first = [(player, whole_number(cell) or 0) for player, cell in islice(row.cells.items(), 2)]
    if not (sums := [each for each in sums for p, n in first if -2 <= each[p] - n <= 2]):
        return None
    unlabelled, possible = not has_digit(row.label), is_possible_game(row.cells.values())
    if (possible and not unlabelled) or _only_marks([row]):
        return None
    several = len(row.cells) > 2
    errors = [(_how_far_out(row, each), each[_GAMES]) for each in sums]
    if any(off == 0 and games > (not stands_out) for off, games in errors):
        return 0 if stands_out or not possible or is_last or several else None
    near = min((off for off, games in errors if off and games > 1), default=None)
    is_slip = stands_out and several and (near or 0) <= 2
    return near if unlabelled and (is_slip or not possible) else None


def _how_far_out(row: PadRow, sums: Mapping[int, int]) -> int | None:
    """Return None unless the row is at most two points, or one figure of several, from the sums."""
    numbers = numbers_in(row.cells.values())
    errors = [abs(n - sums.get(player, 0)) for player, n in zip(row.cells, numbers, strict=True)]
    is_near = sum(errors) <= 2 or 1 < errors.count(0) == len(errors) - 1
    return sum(errors) if is_near else None


def _only_marks(rows: Iterable[PadRow]) -> bool:
    return all(whole_number(cell) in (0, 1) for row in rows for cell in row.cells.values())


def _sum(rows: Iterable[PadRow]) -> Counter[int]:
    sums: Counter[int] = Counter()
    for row in rows:
        sums.update(_numbers(row))
    return sums


def _numbers(row: PadRow) -> dict[int, int]:
    return {_GAMES: 1} | {player: whole_number(cell) or 0 for player, cell in row.cells.items()}


def wrong_totals(
    collector: GameCollector, games: Sequence[tuple[PadRow, Game]], totals: Sequence[PadRow]
) -> Iterator[Refusal]:
    """Yield the faults. A total may cover the pad, a block, the games above, or the latest."""
    # For each scope, each thing that people add up, by player. The first is the most usual.
    sums: defaultdict[object, list[Counter[int]]] = defaultdict(
        lambda: [Counter() for _ in range(6)]
    )
    figures = {row.position: list(_figures(collector, row, game)) for row, game in games}

    def add(row: PadRow, *scopes: object) -> None:
        for scope in scopes:
            for player, *own in figures[row.position]:
                for way, figure in zip(sums[scope], own, strict=True):
                    way[player] += figure

    rows = [row for row, _ in games]
    for row in rows:
        add(row, "pad", id(row.block))
    for row in sorted([*rows, *totals], key=lambda row: row.position):
        if row.position in figures:
            add(row, "above", "recent", ("above", id(row.block)))
        elif row.cells:
            stated = {p: 0 if is_dash(c) else whole_number(c) for p, c in row.cells.items()}
            scopes = (id(row.block), "pad", "above", "recent", ("above", id(row.block)))
            ways = [way for scope in scopes for way in sums[scope]]
            nearest = max(ways, key=lambda way: sum(way[p] == n for p, n in stated.items()))
            for player in (p for p, total in stated.items() if nearest[p] != total):
                fault = Refusal("total_differs", text=row.cells[player], total=nearest[player])
                yield fault.at(**row.place(collector.roster.names[player]))
            del sums["recent"]


def _figures(collector: GameCollector, row: PadRow, game: Game) -> Iterator[tuple[int, ...]]:
    for score in score_game(game, collector.rules):
        # A spreadsheet's SUM leaves out text such as "3 7 J".
        summed = whole_number(row.cells.get(score.player, "")) or 0
        racks = score.rack_count or summed, summed, -(score.rack_count or -summed)
        points = (summed,) * 2 if score.tile_points is None else (score.tile_points, score.points)
        yield score.player, *racks, *points, score.won

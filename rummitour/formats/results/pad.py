"""A score pad: a column for each player and a row for each game."""

from collections.abc import Sequence
from functools import lru_cache

from rummitour.engine.games import Detail, Game, Hand
from rummitour.engine.refusal import Refusal
from rummitour.formats.cells import is_dash, whole_number
from rummitour.formats.reading import CELL_KINDS, Role
from rummitour.formats.results.filing import Key, Reading
from rummitour.formats.results.keys import dates_of, filled_down, stages_of
from rummitour.formats.results.pad_rows import PadRow, sort_rows
from rummitour.formats.results.pad_totals import check_totals
from rummitour.formats.results.values import (
    is_negative,
    is_value,
    is_zero,
    may_have_lost_a_zero,
    read_rack,
    read_score,
    read_win,
)

_DETAILS = {"scores": Detail.SCORES, "racks": Detail.RACKS, "wins": Detail.WINNER}


def read_pad(reading: Reading) -> None:
    table = reading.table
    games, totals = sort_rows(reading, _players(reading))
    if not games:
        return
    detail = _DETAILS[reading.options.cells or _kind_of_cells(games)]

    # A date or a stage holds for the games below it, also from a row of its own.
    not_games = {row.position for row in totals}
    dates, stages = (
        filled_down(["" if n in not_games else cell for n, cell in enumerate(table.column(role))])
        for role in (Role.DATE, Role.STAGE)
    )
    positions = [row.position for row in games]
    table.keep(positions)
    for row, date, stage, winner in zip(
        games,
        dates_of(reading, [dates[n] for n in positions], needed=False),
        stages_of(reading, [stages[n] for n in positions]),
        table.column(Role.WINNER),
        strict=True,
    ):
        if hands := _hands(reading, row, detail, reading.roster.find(winner) if winner else None):
            key = Key(None if isinstance(date, str) else date, stage, "", "", row.line)
            reading.add_game(key, Game(hands, detail), [row.line] * len(hands))
    check_totals(reading, games, totals)


def _players(reading: Reading) -> dict[int, int]:
    """The player of each column."""
    table = reading.table
    players: dict[int, int] = {}
    for index in table.indexes(Role.PLAYER):
        player = reading.roster.player(table.headings[index], table.heading_line)
        if isinstance(player, int) and player <= len(players):
            player = Refusal("player_twice", name=reading.roster.names[player])
        if isinstance(player, Refusal):
            reading.faults.add(player, line=table.heading_line, column=table.label(index))
        else:
            players[index] = player
    reading.faults.raise_if_any()
    return players


def _kind_of_cells(games: Sequence[PadRow]) -> str:
    values = {cell for row in games for cell in row.cells.values()}
    values = set(filter(is_value, values))
    if any(map(is_negative, values)):
        return "scores"
    if all(whole_number(cell) in (0, 1) for cell in values):
        return "wins"
    zeros = set(filter(is_zero, values))
    with_one_out = sum(sum(cell in zeros for cell in row.cells.values()) == 1 for row in games)
    if 2 * with_one_out > len(games):
        return "racks"
    raise Refusal("which_cells", option="cells", choices=CELL_KINDS)


def _hands(reading: Reading, row: PadRow, detail: Detail, winner: int | None) -> tuple[Hand, ...]:
    """Empty where a cell is faulty."""
    hands, sound = [], True
    for player, cell in row.cells.items():
        hand = _hand(player, cell, detail, player == winner)
        # A dash did not play, unless it may stand for the 0 of whoever went out.
        if (
            (isinstance(hand, Refusal) or detail is Detail.WINNER)
            and is_dash(cell)
            and (detail is not Detail.RACKS or any(map(is_zero, row.cells.values())))
        ):
            continue
        name = reading.roster.names[player]
        if isinstance(hand, Refusal):
            reading.faults.add(hand, line=row.line, player=name)
            sound = False
        else:
            hands.append(hand)
            if "," in cell and may_have_lost_a_zero(cell, reading.table.sheet.separator):
                reading.notes.add(Refusal("note_decimal", text=cell), line=row.line, player=name)
    return tuple(hands) if sound else ()


@lru_cache(maxsize=4096)
def _hand(player: int, cell: str, detail: Detail, named: bool) -> Hand | Refusal:
    if detail is Detail.RACKS:
        rack = read_rack(cell)
        return rack if isinstance(rack, Refusal) else Hand(player, rack, winner=named)
    if detail is Detail.SCORES:
        score = read_score(cell)
        return score if isinstance(score, Refusal) else Hand(player, score=score, winner=named)
    won = read_win(cell)
    return won if isinstance(won, Refusal) else Hand(player, winner=won)

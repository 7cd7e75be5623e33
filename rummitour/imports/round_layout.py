"""Arranging a file's games into rounds and tables, so that a player has one seat a round."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

from rummitour.engine.games import Game
from rummitour.engine.limits import MAX_TABLE_SIZE
from rummitour.events.models import Round
from rummitour.formats.results import FiledGame


@dataclass(slots=True)
class UnsavedTable:
    number: int
    seats: list[int] = field(default_factory=list)
    games: dict[int, Game] = field(default_factory=dict)
    closed: bool = False
    left: frozenset[int] = frozenset()


@dataclass(slots=True)
class UnsavedRound:
    """A round that is yet to be stored. Players are serials, and `stage` counts from 1."""

    stage: int
    tables: dict[int, UnsavedTable] = field(default_factory=dict)
    sitting_out: list[int] = field(default_factory=list)
    mode: str = Round.Mode.HAND
    announced: bool = True
    seed: int = 0
    plan: list[Any] = field(default_factory=list)


def lay_out(games: Iterable[FiledGame]) -> list[UnsavedRound]:
    """Keep the file's rounds and tables, and add more where a player would have two seats."""
    by_round: defaultdict[tuple[int, object, int], list[FiledGame]] = defaultdict(list)
    for listed in sorted(games, key=lambda listed: listed.stage):
        by_round[listed.stage, listed.date, listed.round].append(listed)
    stages = {stage: n for n, stage in enumerate(dict.fromkeys(key[0] for key in by_round), 1)}
    return [
        round for key, of_round in by_round.items() for round in _rounds(stages[key[0]], of_round)
    ]


def _rounds(stage: int, games: Sequence[FiledGame]) -> list[UnsavedRound]:
    """Put each game into the earliest round that keeps its players' games in order."""
    players_at: defaultdict[int, set[int]] = defaultdict(set)
    for listed in games:
        players_at[listed.table].update(hand.player for hand in listed.game.hands)

    rounds: list[UnsavedRound] = []
    highest_number: list[int] = []
    # Each player's latest seat: the round's index, the table, and its number in the file.
    latest: dict[int, tuple[int, UnsavedTable, int]] = {}
    # A small group that takes turns at one table stays there.
    shared: dict[tuple[int, int], UnsavedTable] = {}
    for listed in sorted(games, key=lambda listed: (listed.number, listed.table)):
        players = [hand.player for hand in listed.game.hands]
        index = max((latest[player][0] for player in players if player in latest), default=0)
        seats = [latest[p] for p in players if p in latest and latest[p][0] == index]
        fits_one_table = len(players_at[listed.table]) <= MAX_TABLE_SIZE
        if any(at is not seats[0][1] or own != listed.table for _index, at, own in seats) or (
            not fits_one_table and 0 < len(seats) < len(players)
        ):
            index, seats = index + 1, []
        if index == len(rounds):
            rounds.append(UnsavedRound(stage))
            highest_number.append(0)
        table = seats[0][1] if seats else shared.get((index, listed.table))
        if table is None:
            number = (
                highest_number[index] + 1 if listed.table in rounds[index].tables else listed.table
            )
            highest_number[index] = max(highest_number[index], number)
            table = rounds[index].tables[number] = UnsavedTable(number)
            if fits_one_table:
                shared[index, listed.table] = table
        table.seats += [player for player in players if player not in table.seats]
        table.games[listed.number if fits_one_table else len(table.games) + 1] = listed.game
        latest.update(dict.fromkeys(players, (index, table, listed.table)))
    return rounds

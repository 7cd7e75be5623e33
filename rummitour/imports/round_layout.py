"""Rounds and tables for the games of a file, in which a player has one seat a round."""

import uuid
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
    game_ids: dict[int, uuid.UUID] = field(default_factory=dict)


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
    """The file's own rounds and tables where they could have been played; otherwise more."""
    by_round: defaultdict[tuple[int, object, int], list[FiledGame]] = defaultdict(list)
    for filed in sorted(games, key=lambda filed: filed.stage):
        by_round[filed.stage, filed.date, filed.round].append(filed)
    stages = {stage: n for n, stage in enumerate(dict.fromkeys(key[0] for key in by_round), 1)}
    return [
        round for key, of_round in by_round.items() for round in _rounds(stages[key[0]], of_round)
    ]


def _rounds(stage: int, games: Sequence[FiledGame]) -> list[UnsavedRound]:
    """Each game goes into the earliest round that keeps its players' games in order."""
    company: defaultdict[int, set[int]] = defaultdict(set)
    for filed in games:
        company[filed.table].update(hand.player for hand in filed.game.hands)

    rounds: list[UnsavedRound] = []
    highest: list[int] = []
    # Each player's latest seat: the round's index, the table, and its number in the file.
    latest: dict[int, tuple[int, UnsavedTable, int]] = {}
    # A few who take turns at one table stay there, whoever plays the next game.
    shared: dict[tuple[int, int], UnsavedTable] = {}
    for filed in sorted(games, key=lambda filed: (filed.number, filed.table)):
        players = [hand.player for hand in filed.game.hands]
        index = max((latest[player][0] for player in players if player in latest), default=0)
        seats = [latest[p] for p in players if p in latest and latest[p][0] == index]
        few = len(company[filed.table]) <= MAX_TABLE_SIZE
        if any(at is not seats[0][1] or own != filed.table for _index, at, own in seats) or (
            not few and 0 < len(seats) < len(players)
        ):
            index, seats = index + 1, []
        if index == len(rounds):
            rounds.append(UnsavedRound(stage))
            highest.append(0)
        table = seats[0][1] if seats else shared.get((index, filed.table))
        if table is None:
            number = highest[index] + 1 if filed.table in rounds[index].tables else filed.table
            highest[index] = max(highest[index], number)
            table = rounds[index].tables[number] = UnsavedTable(number)
            if few:
                shared[index, filed.table] = table
        table.seats += [player for player in players if player not in table.seats]
        table.games[filed.number if few else len(table.games) + 1] = filed.game
        latest.update(dict.fromkeys(players, (index, table, filed.table)))
    return rounds

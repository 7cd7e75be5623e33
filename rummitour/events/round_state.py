"""Rounds and tables as an `EventState` holds them. Players are entry serials."""

import hashlib
from dataclasses import dataclass, field
from typing import NamedTuple

from rummitour.engine.games import Game
from rummitour.engine.seating import Seating


class GameRef(NamedTuple):
    """Identifies a game by the round, table and game numbers that people see."""

    round: int
    table: int
    game: int


@dataclass(frozen=True, slots=True)
class PlayedGame:
    slot: GameRef
    game: Game
    voided: bool = False


@dataclass(slots=True)
class TableState:
    """A table with its games. `agreed` is the number of games to play, or None for no limit."""

    pk: int
    round: int
    number: int
    closed: bool
    agreed: int | None
    seats: list[int] = field(default_factory=list)
    left: set[int] = field(default_factory=set)
    games: dict[int, PlayedGame] = field(default_factory=dict)

    @property
    def playing(self) -> list[int]:
        return [player for player in self.seats if player not in self.left]

    @property
    def missing(self) -> list[int]:
        """The numbers of the games that the desk still waits for."""
        if self.closed:
            return []
        if self.agreed is None:
            return [] if self.games else [1]
        wanted = self.agreed - len(self.games)
        return [n for n in range(1, self.agreed + 1) if n not in self.games][: max(wanted, 0)]

    @property
    def next_game(self) -> int:
        return next(iter(self.missing), max(self.games, default=0) + 1)

    def slot(self, game: int) -> GameRef:
        return GameRef(self.round, self.number, game)


@dataclass(slots=True)
class RoundState:
    pk: int
    number: int
    stage: int
    number_in_stage: int
    mode: str
    announced: bool
    plan_inputs: str
    tables: dict[int, TableState] = field(default_factory=dict)
    sitting_out: list[int] = field(default_factory=list)

    @property
    def games(self) -> list[PlayedGame]:
        return [played for table in self.tables.values() for played in table.games.values()]

    @property
    def missing(self) -> list[GameRef]:
        return [table.slot(game) for table in self.tables.values() for game in table.missing]

    @property
    def table_of(self) -> dict[int, TableState]:
        return {player: table for table in self.tables.values() for player in table.seats}

    @property
    def fingerprint(self) -> str:
        return hashlib.sha256(repr(self.seating).encode()).hexdigest()[:16]

    @property
    def seating(self) -> Seating:
        """The players who really sat together, without anyone who left before playing."""
        tables = []
        for table in self.tables.values():
            played = {hand.player for each in table.games.values() for hand in each.game.hands}
            tables.append(tuple(p for p in table.seats if p in played or p not in table.left))
        return Seating(tuple(seats for seats in tables if len(seats) > 1), tuple(self.sitting_out))

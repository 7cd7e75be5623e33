"""Rounds and tables as an `EventState` holds them. Players are entry serials."""

import datetime
import hashlib
from dataclasses import dataclass, field
from typing import NamedTuple
from uuid import UUID

from rummitour.engine.games import Game
from rummitour.engine.seating import Seating


class GameRef(NamedTuple):
    """Identifies a game by the numbers that people see. An open game has no round or table."""

    round: int | None
    table: int | None
    game: int

    @classmethod
    def open(cls, number: int) -> "GameRef":
        return cls(None, None, number)

    @property
    def order(self) -> tuple[int, int, int]:
        return self.round or 0, self.table or 0, self.game


@dataclass(frozen=True, slots=True)
class PlayedGame:
    """A stored game. `date` is None where the game has the event's date."""

    ref: GameRef
    game: Game
    id: UUID
    version: str
    date: datetime.date | None = None
    entered_at: datetime.datetime | None = None
    note: str = ""
    voided: bool = False

    @property
    def players(self) -> list[int]:
        return [hand.player for hand in self.game.hands]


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
    # Each latecomer's first possible game.
    late: dict[int, int] = field(default_factory=dict)

    def add_seat(self, player: int, left: bool, first_game: int | None) -> None:
        self.seats.append(player)
        if left:
            self.left.add(player)
        if first_game:
            self.late[player] = first_game

    @property
    def playing(self) -> list[int]:
        return [player for player in self.seats if player not in self.left]

    def playing_in(self, game: int) -> list[int]:
        """Return the players of this game: not those who have left, or who came after it."""
        return [player for player in self.playing if self.late.get(player, 1) <= game]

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

    def ref(self, game: int) -> GameRef:
        return GameRef(self.round, self.number, game)


@dataclass(slots=True)
class RoundState:
    """A round with its tables. `plan_inputs` is explained at `models.Round`."""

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
        return [table.ref(game) for table in self.tables.values() for game in table.missing]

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

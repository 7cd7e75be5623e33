"""Checks a field, numbers its players from 0 and counts their history."""

from collections.abc import Iterable, Sequence

from rummitour.engine.names import name_key
from rummitour.engine.refusal import Refusal
from rummitour.engine.seating.field import Field, Seating, Tables
from rummitour.engine.seating.game_tables import at_short_tables, table_sizes
from rummitour.engine.seating.pins import check_pins


class IndexedField:
    def __init__(self, field: Field) -> None:
        self.field = field
        self.count = len(field.players)
        self.sizes = table_sizes(self.count, field.table_size, field.tables)
        self.byes_per_round = self.count - sum(self.sizes)
        self.index = {player: number for number, player in enumerate(field.players)}
        if len(self.index) < self.count:
            raise Refusal("seating_player_twice")
        self.pins = {
            number: field.pins[player] - 1
            for player, number in self.index.items()
            if player in field.pins
        }
        check_pins(self.pins, self.sizes)
        self.clubs = clubs_of(field)
        self.past = [self.renumbered(seating) for seating in field.history]
        history = field.history
        self.short_counts = self._count_each(
            p for past in history for p in at_short_tables(past.tables)
        )
        self.starts = self._count_each(
            table[0] for past in history for table in past.tables if table
        )

    def present(self, players: Iterable[int]) -> list[int]:
        """Return the indexes of those `players` who are in the field."""
        return [self.index[player] for player in players if player in self.index]

    def renumbered(self, seating: Seating) -> Tables:
        return [self.present(table) for table in seating.tables]

    def seating(self, tables: Sequence[Sequence[int]]) -> Seating:
        """Convert indexes back to the caller's player ids. Players with no seat sit out."""
        players = self.field.players
        seated = {number for table in tables for number in table}
        return Seating(
            tuple(tuple(players[number] for number in table) for table in tables),
            tuple(player for number, player in enumerate(players) if number not in seated),
        )

    def _count_each(self, players: Iterable[int]) -> list[int]:
        counts = [0] * self.count
        for number in self.present(players):
            counts[number] += 1
        return counts


def clubs_of(field: Field) -> list[list[int]]:
    """Return the player indexes of each club that has several players, largest club first."""
    members: dict[str, list[int]] = {}
    for number, player in enumerate(field.players):
        if club := field.clubs.get(player):
            members.setdefault(name_key(club), []).append(number)
    members.pop("", None)
    return sorted((club for club in members.values() if len(club) > 1), key=len, reverse=True)

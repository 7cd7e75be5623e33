"""Tracks the seats that the search should try to change, so that it need not scan the plan."""

from rummitour.engine.seating.costs import REPEAT_UNIT
from rummitour.engine.seating.rng import SeededRandom
from rummitour.engine.seating.search_state import NO_TABLE, SearchState

Seat = tuple[int, int]  # A round's index and a player.


class _SeatPool:
    """Seats to sample at random. A seat whose conflict has gone is dropped when it is drawn."""

    def __init__(self, saving: list[list[int]], least_saving: int, rng: SeededRandom) -> None:
        self.saving, self.least_saving, self.fraction = saving, least_saving, rng.fraction
        self.seats: list[Seat] = []
        self.members: set[Seat] = set()

    def add(self, seat: Seat) -> None:
        if seat not in self.members:
            self.members.add(seat)
            self.seats.append(seat)

    def draw(self, count: int) -> list[Seat]:
        seats, drawn = self.seats, 0
        while drawn < count and drawn < len(seats):
            index = drawn + int(self.fraction() * (len(seats) - drawn))
            round_index, player = seat = seats[index]
            if self.saving[round_index][player] >= self.least_saving:
                seats[index], seats[drawn] = seats[drawn], seat
                drawn += 1
            else:
                seats[index] = seats[-1]
                seats.pop()
                self.members.remove(seat)
        return seats[:drawn]


class Conflicts:
    """The seats that have a repeat, break a wish, or give a player uneven short tables."""

    def __init__(self, state: SearchState, rng: SeededRandom) -> None:
        self.state, self.rng = state, rng
        self.repeating = _SeatPool(state.saving, REPEAT_UNIT, rng)
        self.against_wishes = _SeatPool(state.saving, 1, rng)
        self.uneven = [
            player for player in range(len(state.short_counts)) if state.short_imbalance(player)
        ]

    def moved(self, *players: int) -> None:
        if self.state.unevenness or self.uneven:
            candidates = dict.fromkeys([*self.uneven, *players])
            self.uneven = [player for player in candidates if self.state.short_imbalance(player)]

    def sample(self, count: int) -> list[Seat]:
        """Pick up to `count` seats, preferring uneven tables and repeats to the lesser wishes."""
        saving = self.state.saving
        for seat in self.state.worsened:
            amount = saving[seat[0]][seat[1]]
            if amount >= REPEAT_UNIT:
                self.repeating.add(seat)
            if amount % REPEAT_UNIT:
                self.against_wishes.add(seat)
        self.state.worsened.clear()
        seats = self._uneven_seats(count // 2) if self.uneven else []
        seats += self.repeating.draw(count - len(seats))
        return seats + self.against_wishes.draw(1 if seats else count)

    def _uneven_seats(self, count: int) -> list[Seat]:
        state = self.state
        player = self.uneven[self.rng.below(len(self.uneven))]
        has_too_many = state.short_counts[player] > state.most_short[player]
        seats = [
            (round_index, player)
            for round_index, tables in enumerate(state.plan)
            if (number := state.table_of[round_index][player]) != NO_TABLE
            and (len(tables[number]) < state.full_size) == has_too_many
        ]
        return self.rng.shuffled(seats)[:count]

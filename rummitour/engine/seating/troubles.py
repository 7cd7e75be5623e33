"""The seats worth moving, found without scanning the plan."""

from rummitour.engine.seating.board import BENCH, Board
from rummitour.engine.seating.dice import Dice
from rummitour.engine.seating.prices import UNIT

Seat = tuple[int, int]  # A round's index and a player.


class _Bag:
    """Seats to draw from at random. Those no longer in trouble are dropped when they come up."""

    def __init__(self, saving: list[list[int]], least_saving: int, dice: Dice) -> None:
        self.saving, self.least_saving, self.fraction = saving, least_saving, dice.fraction
        self.seats: list[Seat] = []
        self.held: set[Seat] = set()

    def add(self, seat: Seat) -> None:
        if seat not in self.held:
            self.held.add(seat)
            self.seats.append(seat)

    def draw(self, count: int) -> list[Seat]:
        seats, drawn = self.seats, 0
        while drawn < count and drawn < len(seats):
            index = drawn + int(self.fraction() * (len(seats) - drawn))
            turn, player = seat = seats[index]
            if self.saving[turn][player] >= self.least_saving:
                seats[index], seats[drawn] = seats[drawn], seat
                drawn += 1
            else:
                seats[index] = seats[-1]
                seats.pop()
                self.held.remove(seat)
        return seats[:drawn]


class Troubles:
    def __init__(self, board: Board, dice: Dice) -> None:
        self.board, self.dice = board, dice
        self.repeating = _Bag(board.saving, UNIT, dice)
        self.unwished = _Bag(board.saving, 1, dice)
        self.uneven = [player for player in range(len(board.shorts)) if board.unfairness(player)]

    def moved(self, *players: int) -> None:
        if self.board.unevenness or self.uneven:
            suspects = dict.fromkeys([*self.uneven, *players])
            self.uneven = [player for player in suspects if self.board.unfairness(player)]

    def some(self, count: int) -> list[Seat]:
        """Repeats and uneven tables first; the lesser wishes get what attention is left."""
        saving = self.board.saving
        for seat in self.board.worsened:
            amount = saving[seat[0]][seat[1]]
            if amount >= UNIT:
                self.repeating.add(seat)
            if amount % UNIT:
                self.unwished.add(seat)
        self.board.worsened.clear()
        seats = self._uneven_seats(count // 2) if self.uneven else []
        seats += self.repeating.draw(count - len(seats))
        return seats + self.unwished.draw(1 if seats else count)

    def _uneven_seats(self, count: int) -> list[Seat]:
        board = self.board
        player = self.uneven[self.dice.below(len(self.uneven))]
        has_too_many = board.shorts[player] > board.most_shorts[player]
        seats = [
            (turn, player)
            for turn, tables in enumerate(board.plan)
            if (number := board.table_of[turn][player]) != BENCH
            and (len(tables[number]) < board.full_size) == has_too_many
        ]
        return self.dice.shuffled(seats)[:count]

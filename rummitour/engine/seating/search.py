"""Tabu search: keep making the best swap for a few troubled seats, even when it is uphill."""

from collections.abc import Sequence
from dataclasses import dataclass

from rummitour.engine.seating.bench import BenchTrader
from rummitour.engine.seating.board import Board
from rummitour.engine.seating.dice import Dice
from rummitour.engine.seating.field import Prefer, Tables
from rummitour.engine.seating.prices import SECOND_MEETING, UNIT
from rummitour.engine.seating.roster import Roster
from rummitour.engine.seating.troubles import Troubles

Score = tuple[int, int, int]  # In order of priority; lower is better.

_NEVER = 1 << 60
_TABLES_TRIED = 16
_SEATS_TRIED = 10
_TENURE = 2
_TENURE_SPAN = 2
_PATIENCE = 20
# Effort is counted in swaps weighed, and making one takes about as long as weighing this many,
# and longer the more rounds there are.
_EFFORT_OF_A_STEP = 40


@dataclass(frozen=True)
class Outcome:
    plan: list[Tables]
    score: Score


class Search:
    def __init__(self, roster: Roster, plan: Sequence[Tables], dice: Dice) -> None:
        self.board = board = Board(roster, plan)
        self.dice = dice
        self.even_first = roster.field.prefer == Prefer.EVEN_TABLES
        self.troubles = Troubles(board, dice)
        self.trader = BenchTrader(roster, board, dice) if roster.bench_size else None
        # A lone pin needs only its table renumbered afterwards. Several have to stay put.
        held = roster.pins if len(roster.pins) > 1 else {}
        never_moved = [_NEVER if player in held else 0 for player in range(roster.count)]
        self.barred_until = [list(never_moved) for _ in plan]
        self.step = 0
        self.spent = 0
        self.short_price = SECOND_MEETING
        self.best_score = self.score()
        self._best_plan = [[list(table) for table in tables] for tables in plan]
        self._changed: set[tuple[int, int]] = set()

    def score(self) -> Score:
        repeats, wishes = divmod(self.board.cost, UNIT)
        uneven = self.board.unevenness
        return (uneven, repeats, wishes) if self.even_first else (repeats, uneven, wishes)

    def outcome(self) -> Outcome:
        return Outcome([[list(t) for t in tables] for tables in self._best_plan], self.best_score)

    def run(self, effort: int, floor: Score) -> None:
        """Go on until the best plan reaches `floor`, or `effort` more is spent."""
        limit = self.spent + effort
        step_effort = _EFFORT_OF_A_STEP + 4 * len(self.board.plan)
        while self.best_score > floor and self.spent < limit:
            self.step += 1
            self.spent += step_effort
            if self.trader and self.step % 3 == 0:
                self.spent += 2 * step_effort
                for move in self.trader.trade():
                    self._note(*move)
            else:
                self._make_best_swap()
            if (score := self.score()) < self.best_score:
                self.best_score = score
                for turn, number in self._changed:
                    self._best_plan[turn][number] = list(self.board.plan[turn][number])
                self._changed.clear()
            if self.step % _PATIENCE == 0:
                self._adjust_short_price()

    def _adjust_short_price(self) -> None:
        """Uneven tables are a short cut between even plans, dearer the longer it is taken."""
        if not self.even_first:
            self.short_price = UNIT // 2
        elif self.board.unevenness:
            self.short_price = min(self.short_price + UNIT // 2, 64 * UNIT)
        else:
            self.short_price = max(self.short_price - UNIT, UNIT)

    def _note(self, turn: int, one: int, other: int) -> None:
        for player in (one, other):
            if (number := self.board.table_of[turn][player]) >= 0:
                self._changed.add((turn, number))

    def _make_best_swap(self) -> None:
        best, move = _NEVER, None
        for turn, player in self.troubles.some(_SEATS_TRIED):
            if self.barred_until[turn][player] > self.step:
                continue
            change, partner = self._best_partner(turn, player, best)
            if change < best:
                best, move = change, (turn, player, partner)
                if best < 0 and len(self.board.plan[turn]) > _TABLES_TRIED:
                    break
        if move:
            turn, player, partner = move
            self.board.swap(*move)
            self._note(*move)
            self.troubles.moved(player, partner)
            for moved in (player, partner):
                tenure = _TENURE + self.dice.below(_TENURE_SPAN)
                self.barred_until[turn][moved] = self.step + tenure

    def _best_partner(self, turn: int, player: int, best: int) -> tuple[int, int]:
        """The cheapest swap for this seat, if it costs less than `best`. This is the hot loop."""
        board, step = self.board, self.step
        tables, saving, barred_until = board.plan[turn], board.saving[turn], self.barred_until[turn]
        prices, own_prices = board.prices, board.prices[player]
        shorts, fewest, most = board.shorts, board.fewest_shorts, board.most_shorts
        short_price = self.short_price
        home = tables[board.table_of[turn][player]]
        mates = [mate for mate in home if mate != player]
        first = self.dice.below(len(tables))
        nearby = tables[first : first + _TABLES_TRIED]
        nearby += tables[: min(first, _TABLES_TRIED - len(nearby))]
        self.spent += (len(nearby) + 2) * len(home)
        partner, size, own_saving = player, len(home), saving[player]
        for table in nearby:
            if table is home:
                continue
            joining = -own_saving
            for other in table:
                joining += own_prices[other]
            shorter = size - len(table)
            if shorter:
                # A first plan is even after every round, so leave it so where that costs nothing.
                joining += 1
                after = shorts[player] + shorter
                joining += short_price * (
                    (after > most[player]) - (after <= fewest[player])
                    if shorter > 0
                    else (after < fewest[player]) - (after >= most[player])
                )
            for other in table:
                change = joining - own_prices[other] - saving[other]
                if shorter:
                    after = shorts[other] - shorter
                    change += short_price * (
                        (after < fewest[other]) - (after >= most[other])
                        if shorter > 0
                        else (after > most[other]) - (after <= fewest[other])
                    )
                if change < best and barred_until[other] <= step:
                    other_prices = prices[other]
                    for mate in mates:
                        change += other_prices[mate]
                    if change < best:
                        best, partner = change, other
        return best, partner

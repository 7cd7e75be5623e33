"""A plan under repair, with its costs kept up to date swap by swap."""

from collections.abc import Sequence
from itertools import combinations

from rummitour.engine.seating.field import Tables
from rummitour.engine.seating.prices import (
    EACH_FURTHER,
    SECOND_MEETING,
    UNIT,
    opening_prices,
    record,
)
from rummitour.engine.seating.roster import Roster
from rummitour.engine.seating.tables import at_short_tables

BENCH = -1
_THIRD_MEETING = SECOND_MEETING + EACH_FURTHER


class Board:
    def __init__(self, roster: Roster, plan: Sequence[Tables]) -> None:
        self.plan = [[list(table) for table in tables] for tables in plan]
        self.prices = opening_prices(roster)
        self.cost = sum(record(self.prices, tables) for tables in plan)
        # By round and player: the table, and what leaving it would save.
        self.table_of = [[BENCH] * roster.count for _ in plan]
        self.saving = [[0] * roster.count for _ in plan]
        self.shorts = list(roster.shorts)
        self.full_size = roster.sizes[0]
        for tables, table_of, saving in zip(plan, self.table_of, self.saving, strict=True):
            for number, table in enumerate(tables):
                for player in table:
                    table_of[player] = number
                for one, other in combinations(table, 2):
                    price = self.prices[one][other]
                    price -= EACH_FURTHER if price >= _THIRD_MEETING else SECOND_MEETING
                    saving[one] += price
                    saving[other] += price
            for player in at_short_tables(tables):
                self.shorts[player] += 1
        self.fewest_shorts, self.most_shorts = _fair_shorts(roster, len(plan))
        self.unevenness = sum(map(self.unfairness, range(roster.count)))
        # Seats whose saving has risen; the search empties this.
        self.worsened = [
            (turn, player)
            for turn, saving in enumerate(self.saving)
            for player, amount in enumerate(saving)
            if amount
        ]

    def unfairness(self, player: int) -> int:
        """By how many short tables the player is outside a fair share."""
        count = self.shorts[player]
        return max(0, count - self.most_shorts[player], self.fewest_shorts[player] - count)

    def swap(self, turn: int, one: int, other: int) -> None:
        """Exchange two players' places in a round; one of them may be on the bench."""
        table_of, tables = self.table_of[turn], self.plan[turn]
        here, there = table_of[one], table_of[other]
        table_of[one] = table_of[other] = BENCH
        if here != BENCH:
            self._replace(turn, tables[here], one, other)
        if there != BENCH:
            self._replace(turn, tables[there], other, one)
        table_of[one], table_of[other] = there, here
        for player, number in ((one, there), (other, here)):
            self._reckon(turn, player, tables[number] if number != BENCH else [])
        if BENCH not in (here, there) and (shorter := len(tables[here]) - len(tables[there])):
            self.unevenness -= self.unfairness(one) + self.unfairness(other)
            self.shorts[one] += shorter
            self.shorts[other] -= shorter
            self.unevenness += self.unfairness(one) + self.unfairness(other)

    def _replace(self, turn: int, table: list[int], leaver: int, joiner: int) -> None:
        prices, saving = self.prices, self.saving[turn]
        leaver_prices, joiner_prices = prices[leaver], prices[joiner]
        for mate in table:
            if mate == leaver:
                continue
            saved = leaver_prices[mate]
            saved -= EACH_FURTHER if saved >= _THIRD_MEETING else SECOND_MEETING
            leaver_prices[mate] = prices[mate][leaver] = saved
            if saved >= UNIT:
                step = EACH_FURTHER if saved >= _THIRD_MEETING else SECOND_MEETING
                self._reprice_elsewhere(leaver, mate, -step)
            paid = joiner_prices[mate]
            if paid >= UNIT:
                step = EACH_FURTHER if paid >= _THIRD_MEETING else SECOND_MEETING
                self._reprice_elsewhere(joiner, mate, step)
            raised = paid + (EACH_FURTHER if paid >= UNIT else SECOND_MEETING)
            joiner_prices[mate] = prices[mate][joiner] = raised
            saving[mate] += paid - saved
            self.cost += paid - saved
            if paid:
                self.worsened.append((turn, mate))
        table[table.index(leaver)] = joiner

    def _reprice_elsewhere(self, one: int, other: int, change: int) -> None:
        for turn, table_of in enumerate(self.table_of):
            if table_of[one] == table_of[other] != BENCH:
                self.saving[turn][one] += change
                self.saving[turn][other] += change
                if change > 0:
                    self.worsened += ((turn, one), (turn, other))

    def _reckon(self, turn: int, player: int, table: list[int]) -> None:
        prices, saving = self.prices[player], 0
        for mate in table:
            if mate != player:
                price = prices[mate]
                saving += price - (EACH_FURTHER if price >= _THIRD_MEETING else SECOND_MEETING)
        self.saving[turn][player] = saving
        if saving:
            self.worsened.append((turn, player))


def _fair_shorts(roster: Roster, rounds: int) -> tuple[list[int], list[int]]:
    """Each player's fewest and most short tables, when those to come level out the history."""
    seats = rounds * sum(size for size in roster.sizes if size < roster.sizes[0])

    def filled_to(level: int) -> list[int]:
        return [min(max(level, had), had + rounds) for had in roster.shorts]

    if not seats:
        return roster.shorts, roster.shorts
    total = sum(roster.shorts) + seats
    level = 0
    while sum(filled_to(level + 1)) <= total:
        level += 1
    fewest = filled_to(level)
    return fewest, fewest if sum(fewest) == total else filled_to(level + 1)

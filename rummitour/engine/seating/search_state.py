"""The plan that the search is improving, with its costs updated after each swap."""

from collections.abc import Sequence
from itertools import combinations

from rummitour.engine.seating.costs import (
    FURTHER_MEETING,
    REPEAT_UNIT,
    SECOND_MEETING,
    add_meetings,
    initial_pair_costs,
)
from rummitour.engine.seating.field import Tables
from rummitour.engine.seating.game_tables import at_short_tables
from rummitour.engine.seating.indexed_field import IndexedField

NO_TABLE = -1
_THIRD_MEETING = SECOND_MEETING + FURTHER_MEETING


class SearchState:
    def __init__(self, indexed: IndexedField, plan: Sequence[Tables]) -> None:
        self.plan = [[list(table) for table in tables] for tables in plan]
        self.pair_costs = initial_pair_costs(indexed)
        self.cost = sum(add_meetings(self.pair_costs, tables) for tables in plan)
        # For each round and player: the table's index, and the cost saved by leaving it.
        self.table_of = [[NO_TABLE] * indexed.count for _ in plan]
        self.saving = [[0] * indexed.count for _ in plan]
        self.short_counts = list(indexed.short_counts)
        self.full_size = indexed.sizes[0]
        for tables, table_of, saving in zip(plan, self.table_of, self.saving, strict=True):
            for number, table in enumerate(tables):
                for player in table:
                    table_of[player] = number
                for one, other in combinations(table, 2):
                    pair_cost = self.pair_costs[one][other]
                    pair_cost -= FURTHER_MEETING if pair_cost >= _THIRD_MEETING else SECOND_MEETING
                    saving[one] += pair_cost
                    saving[other] += pair_cost
            for player in at_short_tables(tables):
                self.short_counts[player] += 1
        self.fewest_short, self.most_short = _fair_short_range(indexed, len(plan))
        self.unevenness = sum(map(self.short_imbalance, range(indexed.count)))
        # These seats have become more costly. `Conflicts` reads and clears the list.
        self.worsened = [
            (round_index, player)
            for round_index, saving in enumerate(self.saving)
            for player, amount in enumerate(saving)
            if amount
        ]

    def short_imbalance(self, player: int) -> int:
        """Return how many short tables the player has above or below a fair share."""
        count = self.short_counts[player]
        return max(0, count - self.most_short[player], self.fewest_short[player] - count)

    def swap(self, round_index: int, one: int, other: int) -> None:
        """Exchange two players' places in a round. One of them may be sitting out."""
        table_of, tables = self.table_of[round_index], self.plan[round_index]
        here, there = table_of[one], table_of[other]
        table_of[one] = table_of[other] = NO_TABLE
        if here != NO_TABLE:
            self._replace(round_index, tables[here], one, other)
        if there != NO_TABLE:
            self._replace(round_index, tables[there], other, one)
        table_of[one], table_of[other] = there, here
        for player, number in ((one, there), (other, here)):
            self._recompute_saving(
                round_index, player, tables[number] if number != NO_TABLE else []
            )
        if NO_TABLE not in (here, there) and (shorter := len(tables[here]) - len(tables[there])):
            self.unevenness -= self.short_imbalance(one) + self.short_imbalance(other)
            self.short_counts[one] += shorter
            self.short_counts[other] -= shorter
            self.unevenness += self.short_imbalance(one) + self.short_imbalance(other)

    def _replace(self, round_index: int, table: list[int], leaver: int, joiner: int) -> None:
        pair_costs, saving = self.pair_costs, self.saving[round_index]
        leaver_costs, joiner_costs = pair_costs[leaver], pair_costs[joiner]
        for mate in table:
            if mate == leaver:
                continue
            saved = leaver_costs[mate]
            saved -= FURTHER_MEETING if saved >= _THIRD_MEETING else SECOND_MEETING
            leaver_costs[mate] = pair_costs[mate][leaver] = saved
            if saved >= REPEAT_UNIT:
                step = FURTHER_MEETING if saved >= _THIRD_MEETING else SECOND_MEETING
                self._adjust_savings(leaver, mate, -step)
            paid = joiner_costs[mate]
            if paid >= REPEAT_UNIT:
                step = FURTHER_MEETING if paid >= _THIRD_MEETING else SECOND_MEETING
                self._adjust_savings(joiner, mate, step)
            raised = paid + (FURTHER_MEETING if paid >= REPEAT_UNIT else SECOND_MEETING)
            joiner_costs[mate] = pair_costs[mate][joiner] = raised
            saving[mate] += paid - saved
            self.cost += paid - saved
            if paid:
                self.worsened.append((round_index, mate))
        table[table.index(leaver)] = joiner

    def _adjust_savings(self, one: int, other: int, change: int) -> None:
        for round_index, table_of in enumerate(self.table_of):
            if table_of[one] == table_of[other] != NO_TABLE:
                self.saving[round_index][one] += change
                self.saving[round_index][other] += change
                if change > 0:
                    self.worsened += ((round_index, one), (round_index, other))

    def _recompute_saving(self, round_index: int, player: int, table: list[int]) -> None:
        pair_costs, saving = self.pair_costs[player], 0
        for mate in table:
            if mate != player:
                pair_cost = pair_costs[mate]
                saving += pair_cost - (
                    FURTHER_MEETING if pair_cost >= _THIRD_MEETING else SECOND_MEETING
                )
        self.saving[round_index][player] = saving
        if saving:
            self.worsened.append((round_index, player))


def _fair_short_range(indexed: IndexedField, rounds: int) -> tuple[list[int], list[int]]:
    """Return the fewest and the most short tables that are fair for each player, with history."""
    seats = rounds * sum(size for size in indexed.sizes if size < indexed.sizes[0])

    def filled_to(level: int) -> list[int]:
        return [min(max(level, had), had + rounds) for had in indexed.short_counts]

    if not seats:
        return indexed.short_counts, indexed.short_counts
    total = sum(indexed.short_counts) + seats
    level = 0
    while sum(filled_to(level + 1)) <= total:
        level += 1
    fewest = filled_to(level)
    return fewest, fewest if sum(fewest) == total else filled_to(level + 1)

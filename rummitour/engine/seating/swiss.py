"""Swiss rounds: tables by standing, with players moved as little as avoids repeats."""

from collections.abc import Sequence
from itertools import accumulate, combinations

from rummitour.engine.seating import budget
from rummitour.engine.seating.dice import Dice
from rummitour.engine.seating.field import Prefer, Tables
from rummitour.engine.seating.ordered import in_order
from rummitour.engine.seating.pins import make_room
from rummitour.engine.seating.prices import UNIT, opening_prices
from rummitour.engine.seating.roster import Roster
from rummitour.engine.seating.tables import at_short_tables

# Costs, on the scale of the prices. Moving a player n tables costs n² steps.
_STEP = 4
_SHORT_AGAIN = {Prefer.EVEN_TABLES: 48, Prefer.NEW_OPPONENTS: 16}
# Each stage has a threshold for uphill swaps and a cost for a UNIT of repeating. Repeats are cheap
# at first, so that the search can pass through them, and outweigh everything in the end.
_STAGES = [(96, 24), (64, 24), (48, 32), (32, 32), (24, 48), (16, 64)]
_SETTLING = [16, 0]
# Small fields can afford several tries, and crowded ones need hotter ones.
_HEATS = [1, 2, 4, 8, 3]
_SWAPS_FOR_RETRIES = 25_000
_SWAPS_PER_PLAYER = 30
_FEWEST_SWAPS = 5_000
_MOST_SWAPS = 50_000
_REACH = 4
_UNTANGLING_STEPS = 1_000


def swiss_tables(roster: Roster, seated: Sequence[int], dice: Dice) -> Tables:
    sizes = make_room(_place_short_tables(roster, seated), roster.pins)
    draw = _Draw(roster, seated, sizes, dice)
    best = draw.cost(), [list(table) for table in draw.tables]
    if len(sizes) == 1 or not draw.movable or best[0] == 0:
        return best[1]
    swaps = min(max(_SWAPS_PER_PLAYER * len(seated), budget.scaled(_FEWEST_SWAPS)), _MOST_SWAPS)
    for heat in _HEATS[: max(1, budget.scaled(_SWAPS_FOR_RETRIES) // swaps)]:
        for threshold, repeat_cost in _STAGES:
            draw.anneal(swaps, heat * threshold, heat * repeat_cost)
        draw.untangle()
        for threshold in _SETTLING:
            draw.anneal(swaps, threshold, UNIT)
        if (cost := draw.cost()) < best[0]:
            best = cost, [list(table) for table in draw.tables]
    return best[1]


def _place_short_tables(roster: Roster, seated: Sequence[int]) -> list[int]:
    """Short tables go where in the standings players have had fewest; else at the bottom."""
    full = roster.sizes[0]
    wanted = sum(size < full for size in roster.sizes)
    had = [0, *accumulate(roster.shorts[player] for player in seated)]
    # By the number of short tables so far: the cheapest way to place them.
    cheapest: dict[int, tuple[int, tuple[int, ...]]] = {0: (0, ())}
    for table in range(len(roster.sizes)):
        for used, (cost, places) in list(cheapest.items()):
            first = table * full - used
            if used < wanted and first + full - 1 < len(had):
                cost += had[first + full - 1] - had[first]
                if used + 1 not in cheapest or cost <= cheapest[used + 1][0]:
                    cheapest[used + 1] = (cost, (*places, table))
    return [full - (table in cheapest[wanted][1]) for table in range(len(roster.sizes))]


class _Draw:
    def __init__(self, roster: Roster, seated: Sequence[int], sizes: list[int], dice: Dice) -> None:
        self.dice, self.pins = dice, roster.pins
        self.prices = opening_prices(roster)
        self.tables = in_order(seated, sizes, roster.pins)
        self.table_of = {player: n for n, table in enumerate(self.tables) for player in table}
        self.home = dict(self.table_of)
        self.movable = [player for player in seated if player not in roster.pins]
        self.short_cost = [_SHORT_AGAIN[roster.field.prefer] * had for had in roster.shorts]

    def cost(self) -> int:
        pairs = (pair for table in self.tables for pair in combinations(table, 2))
        return (
            sum(self.prices[one][other] for one, other in pairs)
            + sum(_STEP * (at - self.home[player]) ** 2 for player, at in self.table_of.items())
            + sum(self.short_cost[player] for player in at_short_tables(self.tables))
        )

    def anneal(self, swaps: int, threshold: int, repeat_cost: int) -> None:
        fraction, movable, tables = self.dice.fraction, self.movable, self.tables
        for _ in range(swaps):
            player = movable[int(fraction() * len(movable))]
            distance = 1 + int(fraction() * fraction() * _REACH)
            there = self.table_of[player] + (distance if fraction() < 0.5 else -distance)
            if 0 <= there < len(tables):
                other = tables[there][int(fraction() * len(tables[there]))]
                if other not in self.pins:
                    allowed = threshold * fraction() * fraction()
                    if self._change(player, other, repeat_cost) < allowed:
                        self._swap(player, other)

    def untangle(self) -> None:
        """Chase the repeats that are left with a tabu search further afield."""
        suspects = [player for player in self.movable if self._repeating(player)]
        barred_until: dict[int, int] = {}
        since_best: list[tuple[int, int]] = []
        above_best = 0
        for step in range(budget.scaled(_UNTANGLING_STEPS)):
            if not suspects:
                break
            player = suspects[self.dice.below(len(suspects))]
            here = self.table_of[player]
            options = [
                (self._change(player, other, UNIT), other)
                for table in self.tables[max(0, here - 3 * _REACH) : here + 3 * _REACH]
                for other in table
                if player not in table and other not in self.pins
                if barred_until.get(other, 0) <= step
            ]
            if not options:
                continue
            change, other = min(options)
            self._swap(player, other)
            barred_until[player] = barred_until[other] = step + 2 + self.dice.below(4)
            since_best.append((player, other))
            above_best += change
            if above_best < 0:
                above_best, since_best = 0, []
            touched = [*suspects, *self.tables[here], *self.tables[self.table_of[player]]]
            suspects = [p for p in dict.fromkeys(touched) if self._repeating(p)]
        for swap in reversed(since_best):
            self._swap(*swap)

    def _repeating(self, player: int) -> bool:
        prices, table = self.prices[player], self.tables[self.table_of[player]]
        return player not in self.pins and any(prices[mate] >= UNIT for mate in table)

    def _change(self, player: int, other: int, repeat_cost: int) -> int:
        here, there = self.table_of[player], self.table_of[other]
        own_prices, other_prices = self.prices[player], self.prices[other]
        price = 0
        for mate in self.tables[here]:
            if mate != player:
                price += other_prices[mate] - own_prices[mate]
        for mate in self.tables[there]:
            if mate != other:
                price += own_prices[mate] - other_prices[mate]
        repeats = (price + UNIT // 2) // UNIT
        moving = 2 * _STEP * (there - here) * (self.home[other] - self.home[player])
        shorter = len(self.tables[here]) - len(self.tables[there])
        short = shorter * (self.short_cost[player] - self.short_cost[other])
        return price + repeats * (repeat_cost - UNIT) + moving + short

    def _swap(self, player: int, other: int) -> None:
        here, there = self.table_of[player], self.table_of[other]
        self.tables[here][self.tables[here].index(player)] = other
        self.tables[there][self.tables[there].index(other)] = player
        self.table_of[player], self.table_of[other] = there, here

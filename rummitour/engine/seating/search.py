"""Improves a plan by tabu search.

Each step makes the best swap for a few conflicting seats, even if that makes the plan worse. The
two players then may not move for a few steps.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from rummitour.engine.seating.bye_swaps import ByeSwapper
from rummitour.engine.seating.conflicts import Conflicts
from rummitour.engine.seating.costs import REPEAT_UNIT, SECOND_MEETING
from rummitour.engine.seating.field import Prefer, Tables
from rummitour.engine.seating.indexed_field import IndexedField
from rummitour.engine.seating.rng import SeededRandom
from rummitour.engine.seating.search_state import SearchState

Score = tuple[int, int, int]  # The costs in order of priority. Lower is better.

_NEVER = 1 << 60
_TABLES_TRIED = 16
_SEATS_TRIED = 10
_TABU_STEPS = 2
_TABU_STEPS_SPAN = 2
_STEPS_PER_ADJUSTMENT = 20
# Effort is counted in swaps evaluated. Making a swap takes about as long as evaluating this many,
# and longer when there are more rounds.
_EFFORT_OF_A_STEP = 40


@dataclass(frozen=True)
class Outcome:
    plan: list[Tables]
    score: Score


class Search:
    def __init__(self, indexed: IndexedField, plan: Sequence[Tables], rng: SeededRandom) -> None:
        self.state = state = SearchState(indexed, plan)
        self.rng = rng
        self.even_first = indexed.field.prefer == Prefer.EVEN_TABLES
        self.conflicts = Conflicts(state, rng)
        self.bye_swapper = ByeSwapper(indexed, state, rng) if indexed.byes_per_round else None
        # One pinned player may move, because the tables can be renumbered afterwards.
        pinned = indexed.pins if len(indexed.pins) > 1 else {}
        never_moved = [_NEVER if player in pinned else 0 for player in range(indexed.count)]
        self.tabu_until = [list(never_moved) for _ in plan]
        self.step = 0
        self.spent = 0
        self.short_table_cost = SECOND_MEETING
        self.best_score = self.score()
        self._best_plan = [[list(table) for table in tables] for tables in plan]
        self._changed: set[tuple[int, int]] = set()

    def score(self) -> Score:
        repeats, wishes = divmod(self.state.cost, REPEAT_UNIT)
        uneven = self.state.unevenness
        return (uneven, repeats, wishes) if self.even_first else (repeats, uneven, wishes)

    def outcome(self) -> Outcome:
        return Outcome([[list(t) for t in tables] for tables in self._best_plan], self.best_score)

    def run(self, effort: int, lower_bound: Score) -> None:
        """Search until the best plan reaches `lower_bound`, or `effort` has been spent."""
        limit = self.spent + effort
        step_effort = _EFFORT_OF_A_STEP + 4 * len(self.state.plan)
        while self.best_score > lower_bound and self.spent < limit:
            self.step += 1
            self.spent += step_effort
            if self.bye_swapper and self.step % 3 == 0:
                self.spent += 2 * step_effort
                for move in self.bye_swapper.try_swap():
                    self._mark_changed(*move)
            else:
                self._make_best_swap()
            if (score := self.score()) < self.best_score:
                self.best_score = score
                for round_index, number in self._changed:
                    self._best_plan[round_index][number] = self.state.plan[round_index][number][:]
                self._changed.clear()
            if self.step % _STEPS_PER_ADJUSTMENT == 0:
                self._adjust_short_table_cost()

    def _adjust_short_table_cost(self) -> None:
        """Let the search pass through uneven plans, at a cost that rises while it stays there."""
        if not self.even_first:
            self.short_table_cost = REPEAT_UNIT // 2
        elif self.state.unevenness:
            self.short_table_cost = min(self.short_table_cost + REPEAT_UNIT // 2, 64 * REPEAT_UNIT)
        else:
            self.short_table_cost = max(self.short_table_cost - REPEAT_UNIT, REPEAT_UNIT)

    def _mark_changed(self, round_index: int, one: int, other: int) -> None:
        for player in (one, other):
            if (number := self.state.table_of[round_index][player]) >= 0:
                self._changed.add((round_index, number))

    def _make_best_swap(self) -> None:
        best, move = _NEVER, None
        for round_index, player in self.conflicts.sample(_SEATS_TRIED):
            if self.tabu_until[round_index][player] > self.step:
                continue
            change, partner = self._best_partner(round_index, player, best)
            if change < best:
                best, move = change, (round_index, player, partner)
                if best < 0 and len(self.state.plan[round_index]) > _TABLES_TRIED:
                    break
        if move:
            round_index, player, partner = move
            self.state.swap(*move)
            self._mark_changed(*move)
            self.conflicts.moved(player, partner)
            for moved in (player, partner):
                tabu_steps = _TABU_STEPS + self.rng.below(_TABU_STEPS_SPAN)
                self.tabu_until[round_index][moved] = self.step + tabu_steps

    def _best_partner(self, round_index: int, player: int, best: int) -> tuple[int, int]:
        """Find this seat's cheapest swap, if it costs less than `best`. This is the hot loop."""
        state, step = self.state, self.step
        tables, saving = state.plan[round_index], state.saving[round_index]
        tabu_until = self.tabu_until[round_index]
        pair_costs, own_costs = state.pair_costs, state.pair_costs[player]
        short_counts, fewest, most = state.short_counts, state.fewest_short, state.most_short
        short_table_cost = self.short_table_cost
        home = tables[state.table_of[round_index][player]]
        mates = [mate for mate in home if mate != player]
        first = self.rng.below(len(tables))
        nearby = tables[first : first + _TABLES_TRIED]
        nearby += tables[: min(first, _TABLES_TRIED - len(nearby))]
        self.spent += (len(nearby) + 2) * len(home)
        partner, size, own_saving = player, len(home), saving[player]
        for table in nearby:
            if table is home:
                continue
            joining = -own_saving
            for other in table:
                joining += own_costs[other]
            shorter = size - len(table)
            if shorter:
                # The initial plan is even after every round, so a tie leaves it unchanged.
                joining += 1
                after = short_counts[player] + shorter
                joining += short_table_cost * (
                    (after > most[player]) - (after <= fewest[player])
                    if shorter > 0
                    else (after < fewest[player]) - (after >= most[player])
                )
            for other in table:
                change = joining - own_costs[other] - saving[other]
                if shorter:
                    after = short_counts[other] - shorter
                    change += short_table_cost * (
                        (after < fewest[other]) - (after >= most[other])
                        if shorter > 0
                        else (after > most[other]) - (after <= fewest[other])
                    )
                if change < best and tabu_until[other] <= step:
                    other_costs = pair_costs[other]
                    for mate in mates:
                        change += other_costs[mate]
                    if change < best:
                        best, partner = change, other
        return best, partner

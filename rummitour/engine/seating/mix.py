"""Mixed rounds: everyone meets as many others as possible."""

from collections.abc import Sequence
from math import comb

from rummitour.engine.refusal import Refusal
from rummitour.engine.seating import bounds, budget
from rummitour.engine.seating.dice import Dice
from rummitour.engine.seating.field import MAX_ROUNDS, Field, Prefer, Seating, Tables
from rummitour.engine.seating.layout import lay_out
from rummitour.engine.seating.pins import numbered
from rummitour.engine.seating.prices import CLUBMATES, EACH_FURTHER, SECOND_MEETING, UNIT
from rummitour.engine.seating.roster import Roster
from rummitour.engine.seating.search import Outcome, Score, Search
from rummitour.engine.seating.sketches import sketches
from rummitour.engine.seating.starts import deal_starts
from rummitour.engine.seating.tables import at_short_tables

_EFFORT = 1_000_000
_EFFORT_PER_SEAT = 40
_SMALL_FIELD = 16
_CUTS_REPAIRED = 4


def plan_mix(field: Field, rounds: int, seed: int, hint: Sequence[Seating] = ()) -> list[Seating]:
    """Plan the remaining rounds. `hint`, the rest of an earlier plan, stands unless beaten."""
    roster = _roster(field, rounds)
    dice = Dice(seed, len(field.history))
    sketch = [roster.renumbered(seating) for seating in hint[:rounds]]
    plan = _best(roster, rounds, dice, sketch).plan
    if plan == sketch:
        return _finish(roster, plan, dice, kept=True)
    return _finish(roster, _fair_early(roster, plan), dice, kept=False)


def redraw_mix(field: Field, rounds: int, seed: int, rejected: Sequence[Seating]) -> list[Seating]:
    """A plan that opens differently from `rejected`, and can still use its later rounds."""
    roster = _roster(field, rounds)
    dice = Dice(seed, len(field.history))
    sketch = [roster.renumbered(seating) for seating in rejected[:rounds]]
    unwanted = _company(sketch[0]) if sketch else []
    outcome = _best(roster, rounds, dice, [])
    if len(sketch) > 1:
        later = _best(roster, rounds, dice, dice.shuffled(sketch[1:]) + sketch[:1])
        outcome = min(outcome, later, key=lambda each: each.score)
    plan = outcome.plan
    if not roster.bench_size:
        plan.sort(key=lambda tables: _company(tables) == unwanted)
    return _finish(roster, plan, dice, kept=False)


def _roster(field: Field, rounds: int) -> Roster:
    if not 1 <= rounds <= MAX_ROUNDS:
        raise Refusal("seating_rounds", most=MAX_ROUNDS)
    return Roster(field)


def _company(tables: Tables) -> Tables:
    return sorted(map(sorted, tables))


def _fair_early(roster: Roster, plan: list[Tables]) -> list[Tables]:
    """Order the rounds so that short tables are shared well even if the event is cut short."""
    if roster.sizes[0] == roster.sizes[-1]:
        return plan
    shorts = list(roster.shorts)
    waiting = [(at_short_tables(tables), tables) for tables in plan]
    ordered = []
    while waiting:
        burdens = [sum(shorts[player] for player in players) for players, _ in waiting]
        players, tables = waiting.pop(burdens.index(min(burdens)))
        for player in players:
            shorts[player] += 1
        ordered.append(tables)
    return ordered


def _finish(roster: Roster, plan: list[Tables], dice: Dice, kept: bool) -> list[Seating]:
    if not kept:
        plan = [[dice.shuffled(table) for table in dice.shuffled(tables)] for tables in plan]
        plan = [sorted(tables, key=len, reverse=True) for tables in plan]
    deal_starts(plan, roster.starts, keep=kept)
    return [roster.seating(numbered(tables, roster.pins)) for tables in plan]


def _best(roster: Roster, rounds: int, dice: Dice, sketch: list[Tables]) -> Outcome:
    """Give each way of starting a short trial, and the most promising the rest of the effort."""
    floor = _floor(roster, rounds)
    effort = budget.scaled(_EFFORT) + _EFFORT_PER_SEAT * roster.count * rounds
    if roster.count < _SMALL_FIELD and rounds > 1:
        effort *= 2
    searches: list[Search] = []

    def settles(start: list[Tables], share: int = 8) -> bool:
        searches.append(Search(roster, lay_out(roster, rounds, dice, start), dice))
        searches[-1].run(effort // share, floor)
        return searches[-1].best_score <= floor

    if not ((sketch and settles(sketch)) or settles([])) and rounds > len(roster.past):
        # A design that has to be cut down may repair well or badly, depending on the cut.
        cuts = _CUTS_REPAIRED if roster.count % roster.sizes[0] else 1
        starts = (start for _ in range(cuts) for start in sketches(roster, rounds, dice))
        any(settles(start, share=8 * cuts) for start in starts)
    leader = min(searches, key=lambda search: search.best_score)
    leader.run(effort - sum(search.spent for search in searches), floor)
    return leader.outcome()


def _floor(roster: Roster, rounds: int) -> Score:
    """A score that cannot be beaten, so that the search may stop there."""
    planned = [roster.sizes] * rounds
    repeats = max(
        bounds.fewest_overlaps(roster.past, planned, roster.count),
        bounds.fewest_repeats(roster.past, planned, roster.count),
    )
    cost = SECOND_MEETING * repeats
    meetings, pairs = rounds * bounds.pairs_at(roster.sizes), comb(roster.count, 2)
    level_cost = sum(
        (SECOND_MEETING + EACH_FURTHER * (lap - 1)) * min(pairs, meetings - lap * pairs)
        for lap in range(1, meetings // pairs + 1)
    )
    clubmates = sum(
        bounds.pairs_when_spread(max(0, len(club) - roster.bench_size), len(roster.sizes))
        for club in roster.clubs
    )
    repeating, wishes = divmod(max(cost, level_cost) + CLUBMATES * clubmates * rounds, UNIT)
    even_first = roster.field.prefer == Prefer.EVEN_TABLES
    return (0, repeating, wishes) if even_first else (repeating, 0, wishes)

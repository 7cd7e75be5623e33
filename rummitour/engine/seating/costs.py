"""The cost of seating two players at the same table once more.

A repeat costs a multiple of REPEAT_UNIT. The lesser wishes (clubmates, named pairs, recent
opponents) add up to less than that, so comparing two integers respects the priorities.
"""

from collections.abc import Iterable, Sequence
from itertools import combinations

from rummitour.engine.seating.indexed_field import IndexedField

REPEAT_UNIT = 1 << 18
SECOND_MEETING = 2 * REPEAT_UNIT
FURTHER_MEETING = 3 * REPEAT_UNIT  # A third meeting costs more than two second ones.
NAMED_PAIR = 32
CLUBMATES = 16
MAX_FOR_RECENT = 4

# Lists are quicker, but their memory grows with the square of the field.
_MAX_PLAYERS_FOR_LISTS = 1_000


class _SparseRow(dict[int, int]):
    """One player's pair costs in a large field. It stores only the costs that have changed."""

    def __init__(self, clubmates: frozenset[int]) -> None:
        self.clubmates = clubmates

    def __missing__(self, other: int) -> int:
        return CLUBMATES if other in self.clubmates else 0


PairCosts = Sequence[list[int] | _SparseRow]


def initial_pair_costs(indexed: IndexedField) -> PairCosts:
    """Return the cost of every pair, given the field's wishes and its past rounds."""
    pair_costs = _clubmate_costs(indexed)
    named = {(min(pair), max(pair)): NAMED_PAIR for pair in indexed.field.apart}
    recent = {pair: min(max(met, 0), MAX_FOR_RECENT) for pair, met in indexed.field.recent.items()}
    index = indexed.index
    for wishes in (named, recent):
        for (one, other), pair_cost in wishes.items():
            if one in index and other in index:
                pair_costs[index[one]][index[other]] += pair_cost
                pair_costs[index[other]][index[one]] += pair_cost
    for tables in indexed.past:
        add_meetings(pair_costs, tables)
    return pair_costs


def add_meetings(pair_costs: PairCosts, tables: Iterable[Sequence[int]]) -> int:
    """Return the cost of one round's meetings, and raise the cost of each pair that met."""
    cost = 0
    for table in tables:
        for one, other in combinations(table, 2):
            pair_cost = pair_costs[one][other]
            cost += pair_cost
            pair_cost += FURTHER_MEETING if pair_cost >= REPEAT_UNIT else SECOND_MEETING
            pair_costs[one][other] = pair_costs[other][one] = pair_cost
    return cost


def _clubmate_costs(indexed: IndexedField) -> PairCosts:
    count = indexed.count
    club_of: list[frozenset[int]] = [frozenset()] * count
    for club in map(frozenset, indexed.clubs):
        for member in club:
            club_of[member] = club
    if count > _MAX_PLAYERS_FOR_LISTS:
        return [_SparseRow(club) for club in club_of]
    rows = {club: [0] * count for club in club_of}
    for club, row in rows.items():
        for member in club:
            row[member] = CLUBMATES
    return [rows[club].copy() for club in club_of]

"""What it costs to seat two players together once more.

A price holds the cost of repeating in multiples of UNIT, and the lesser wishes below UNIT, so
one integer comparison follows the priorities.
"""

from collections.abc import Iterable, Sequence
from itertools import combinations

from rummitour.engine.seating.roster import Roster

UNIT = 1 << 18
SECOND_MEETING = 2 * UNIT
EACH_FURTHER = 3 * UNIT  # So a third meeting costs more than two second ones.
NAMED_PAIR = 32
CLUBMATES = 16
MOST_FOR_RECENT = 4

# Lists are quicker, but their memory grows with the square of the field.
_MOST_PLAYERS_FOR_LISTS = 1_000


class _SparseRow(dict[int, int]):
    def __init__(self, clubmates: frozenset[int]) -> None:
        self.clubmates = clubmates

    def __missing__(self, other: int) -> int:
        return CLUBMATES if other in self.clubmates else 0


Prices = Sequence[list[int] | _SparseRow]


def opening_prices(roster: Roster) -> Prices:
    """The prices before anything is planned."""
    prices = _club_prices(roster)
    named = {(min(pair), max(pair)): NAMED_PAIR for pair in roster.field.apart}
    recent = {pair: min(max(met, 0), MOST_FOR_RECENT) for pair, met in roster.field.recent.items()}
    index = roster.index
    for wishes in (named, recent):
        for (one, other), price in wishes.items():
            if one in index and other in index:
                prices[index[one]][index[other]] += price
                prices[index[other]][index[one]] += price
    for tables in roster.past:
        record(prices, tables)
    return prices


def record(prices: Prices, tables: Iterable[Sequence[int]]) -> int:
    """Raise the prices for a round's meetings, and return what they cost."""
    cost = 0
    for table in tables:
        for one, other in combinations(table, 2):
            price = prices[one][other]
            cost += price
            price += EACH_FURTHER if price >= UNIT else SECOND_MEETING
            prices[one][other] = prices[other][one] = price
    return cost


def _club_prices(roster: Roster) -> Prices:
    count = roster.count
    club_of: list[frozenset[int]] = [frozenset()] * count
    for club in map(frozenset, roster.clubs):
        for member in club:
            club_of[member] = club
    if count > _MOST_PLAYERS_FOR_LISTS:
        return [_SparseRow(club) for club in club_of]
    rows = {club: [0] * count for club in club_of}
    for club, row in rows.items():
        for member in club:
            row[member] = CLUBMATES
    return [rows[club].copy() for club in club_of]

"""Lower bounds on repeats. The search stops at them, and they prove "the fewest possible"."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations
from math import comb

from rummitour.engine.seating.field import Tables

Sizes = tuple[int, ...]


def pairs_at(sizes: Sequence[int]) -> int:
    return sum(comb(size, 2) for size in sizes)


def pairs_when_spread(people: int, tables: int) -> int:
    """Return the fewest pairs who share a table when `people` are spread over `tables`."""
    each, extra = divmod(people, tables)
    return extra * comb(each + 1, 2) + (tables - extra) * comb(each, 2)


def _pairs_forced_together(groups: Sizes, tables: int, unseated: int) -> int:
    """Count the pairs within `groups` who must share a table, if `unseated` people sit out."""
    crowded = [size for size in groups if size > tables]
    for _ in range(min(unseated, sum(crowded))):
        crowded[crowded.index(max(crowded))] -= 1
    return sum(pairs_when_spread(size, tables) for size in crowded)


@lru_cache(maxsize=256)
def shared_pairs(first: Sizes, second: Sizes, players: int) -> int:
    """Return the fewest pairs who must meet in both of two rounds (the pigeonhole principle)."""
    if not first or not second:
        return 0
    return max(
        _pairs_forced_together(first, len(second), max(0, players - sum(second))),
        _pairs_forced_together(second, len(first), max(0, players - sum(first))),
    )


def fewest_overlaps(past: Sequence[Tables], planned: Sequence[Sizes], players: int) -> int:
    """Return a lower bound on repeats, where each counts once per earlier meeting of its pair."""
    earlier = Counter(_sizes(tables) for tables in past)
    total = 0
    for sizes in planned:
        total += sum(n * shared_pairs(other, sizes, players) for other, n in earlier.items())
        earlier[sizes] += 1
    return total


def fewest_repeats(past: Sequence[Tables], planned: Sequence[Sizes], players: int) -> int:
    """Return a lower bound on the planned meetings of pairs who have met before."""
    earlier = {_sizes(tables) for tables in past}
    by_pigeonhole = 0
    for sizes in planned:
        by_pigeonhole += max((shared_pairs(other, sizes, players) for other in earlier), default=0)
        earlier.add(sizes)
    meetings = sum(map(pairs_at, planned))
    unmet_pairs = comb(players, 2)
    if meetings + sum(pairs_at(_sizes(tables)) for tables in past) > unmet_pairs:
        unmet_pairs -= len(
            {pair for tables in past for table in tables for pair in combinations(sorted(table), 2)}
        )
    return max(by_pigeonhole, meetings - unmet_pairs)


def _sizes(tables: Tables) -> Sizes:
    return tuple(len(table) for table in tables if table)

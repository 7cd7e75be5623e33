"""Decides who goes on to the next stage. The organiser breaks any tie, with a `Decision`."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby


@dataclass(frozen=True, slots=True)
class Tie:
    """A group of tied players that is larger than the number of `places` left."""

    players: frozenset[int]
    places: int


@dataclass(frozen=True, slots=True)
class Decision:
    """The organiser's choice among tied `players`."""

    players: frozenset[int]
    chosen: frozenset[int]


@dataclass(frozen=True, slots=True)
class Cut:
    """The players in each tier. If there is an undecided `tie`, the tiers stop there."""

    tiers: tuple[tuple[int, ...], ...]
    tie: Tie | None = None


def cut(ranks: Mapping[int, int], sizes: Sequence[int], decisions: Iterable[Decision] = ()) -> Cut:
    """Split players by rank into tiers of `sizes`: one for a cut, several for placement tables."""
    decided = {Tie(each.players, len(each.chosen)): each.chosen for each in decisions}
    in_order = sorted(ranks, key=ranks.__getitem__)
    waiting = [list(level) for _, level in groupby(in_order, key=ranks.__getitem__)]
    tiers: list[tuple[int, ...]] = []
    for size in sizes:
        tier: list[int] = []
        while waiting and len(tier) < size:
            level = waiting.pop(0)
            if len(tier) + len(level) > size:
                tie = Tie(frozenset(level), size - len(tier))
                if tie not in decided:
                    return Cut((*tiers, tuple(tier)), tie)
                waiting.insert(0, [player for player in level if player not in decided[tie]])
                level = [player for player in level if player in decided[tie]]
            tier += level
        tiers.append(tuple(tier))
    return Cut(tuple(tiers))


def passed_over(
    ranks: Mapping[int, int], tiers: Mapping[int, int], decisions: Sequence[Decision] = ()
) -> set[int]:
    """Return the players whom the cut put behind someone they outrank, or tie with undecided.

    This can happen after a correction. `tiers` maps each player who went through to their tier, and
    a lower number is better.
    """
    out = max(tiers.values(), default=0) + 1
    worst_first = sorted(ranks.keys() & tiers.keys(), key=lambda player: -ranks[player])
    found = set()
    for behind, rank in ranks.items():
        for ahead in worst_first:
            if ranks[ahead] < rank:
                break
            if tiers[ahead] >= tiers.get(behind, out):
                continue
            if ranks[ahead] > rank or not any({behind, ahead} <= d.players for d in decisions):
                found.add(behind)
                break
    return found

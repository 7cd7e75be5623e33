"""Who goes on to the next stage. Nothing here breaks a tie: people do, and it is recorded."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby


@dataclass(frozen=True, slots=True)
class Tie:
    """More level players than there are `places` left."""

    players: frozenset[int]
    places: int


@dataclass(frozen=True, slots=True)
class Decision:
    players: frozenset[int]
    chosen: frozenset[int]


@dataclass(frozen=True, slots=True)
class Cut:
    """`tiers` are the players dealt to each size in turn, as far as the first undecided `tie`."""

    tiers: tuple[tuple[int, ...], ...]
    tie: Tie | None = None


def cut(ranks: Mapping[int, int], sizes: Sequence[int], decisions: Iterable[Decision] = ()) -> Cut:
    """Deal players, best rank first, into groups of `sizes`: one for a cut, several for tables."""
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
    """Players whom the cut put behind someone that they now beat, or tie with undecided.

    `tiers` holds those who went through; a lower number is better.
    """
    out = max(tiers.values(), default=0) + 1
    worst_first = sorted(ranks.keys() & tiers.keys(), key=lambda player: -ranks[player])
    wronged = set()
    for behind, rank in ranks.items():
        for ahead in worst_first:
            if ranks[ahead] < rank:
                break
            if tiers[ahead] >= tiers.get(behind, out):
                continue
            if ranks[ahead] > rank or not any({behind, ahead} <= d.players for d in decisions):
                wronged.add(behind)
                break
    return wronged

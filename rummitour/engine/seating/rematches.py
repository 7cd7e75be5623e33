"""Looks ahead in a small Swiss field at tables of two, so that no rematch is forced needlessly.

Six players can be paired for three rounds in such a way that every fourth round has a rematch.
This happens only once players have met about half of the field, so earlier rounds are left alone.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, combinations, islice

from rummitour.engine.seating.bye_rotation import ByeRotation
from rummitour.engine.seating.costs import REPEAT_UNIT, initial_pair_costs
from rummitour.engine.seating.field import Tables
from rummitour.engine.seating.indexed_field import IndexedField
from rummitour.engine.seating.pins import order_by_pins

_MAX_PLAYERS = 24
_PAIRINGS_TRIED = 40
_STEPS_PER_SEARCH = 4_000

# For each player, the opponents whom they can play without a rematch, the most suitable first.
Opponents = list[list[int]]


def avoid_rematches(indexed: IndexedField, tables: Tables) -> Tables:
    """Return `tables`, unless another pairing or bye allows more rounds without a rematch."""
    share_a_pin = len(set(indexed.pins.values())) < len(indexed.pins)
    if indexed.sizes[0] > 2 or indexed.count > _MAX_PLAYERS or share_a_pin:
        return tables
    opponents = _new_opponents(indexed)
    if 2 * min(map(len, opponents)) > indexed.count:
        return tables
    wanted = sum(map(len, opponents)) // 2 // len(tables) - 1
    if indexed.field.later_rounds is not None:
        wanted = min(wanted, indexed.field.later_rounds)

    rotation = ByeRotation(indexed)
    priorities = [rotation.priority(player) for player in range(indexed.count)]
    drawn = [tables] if all(other in opponents[one] for one, other in tables) else []
    others = _PairingSearch(indexed).rounds(opponents, priorities)
    best, rounds_after = tables, -1
    for candidate in islice(chain(drawn, others), _PAIRINGS_TRIED):
        after = _after(candidate, opponents, rotation.bye_counts)
        while rounds_after < wanted and _PairingSearch(indexed).can_play(rounds_after + 1, *after):
            best, rounds_after = candidate, rounds_after + 1
        if rounds_after >= wanted:
            break
    return order_by_pins(best, indexed.pins)


class _PairingSearch:
    """A depth-first search for rounds without a rematch, which gives up after a few steps."""

    def __init__(self, indexed: IndexedField) -> None:
        self.byes_per_round = indexed.byes_per_round
        self.steps_left = _STEPS_PER_SEARCH

    def can_play(self, rounds: int, opponents: Opponents, bye_counts: list[int]) -> bool:
        """Return whether this many more rounds were found with fair byes and no rematch."""
        return not rounds or any(
            self.can_play(rounds - 1, *_after(tables, opponents, bye_counts))
            for tables in self.rounds(opponents, [(count,) for count in bye_counts])
        )

    def rounds(
        self, opponents: Opponents, priorities: Sequence[tuple[int, ...]]
    ) -> Iterator[Tables]:
        """Yield the possible rounds, beginning with the byes of the lowest players who are due."""
        players = range(len(opponents))
        last_due = max(sorted(priorities)[: self.byes_per_round], default=())
        overdue = [player for player in players if priorities[player] < last_due]
        due = [player for player in reversed(players) if priorities[player] == last_due]
        for chosen in combinations(due, self.byes_per_round - len(overdue)):
            if self.steps_left <= 0:
                return
            yield from self._pairings(set(players).difference(overdue, chosen), opponents)

    def _pairings(self, unpaired: set[int], opponents: Opponents) -> Iterator[Tables]:
        self.steps_left -= 1
        if not unpaired:
            yield []
            return
        player = min(unpaired)
        for other in opponents[player]:
            if other in unpaired and self.steps_left > 0:
                for rest in self._pairings(unpaired - {player, other}, opponents):
                    yield [[player, other], *rest]


def _new_opponents(indexed: IndexedField) -> Opponents:
    """List the pairs who have met least often, so that a second round robin is planned too."""
    met = Counter(
        pair for tables in indexed.past for t in tables for pair in combinations(sorted(t), 2)
    )
    pins, costs = indexed.pins, initial_pair_costs(indexed)
    pairs = [
        (a, b) for a, b in combinations(range(indexed.count), 2) if a not in pins or b not in pins
    ]
    fewest = min((met[pair] for pair in pairs), default=0)
    pairs.sort(key=lambda pair: costs[pair[0]][pair[1]] % REPEAT_UNIT + (pair[0] - pair[1]) ** 2)
    opponents: Opponents = [[] for _ in range(indexed.count)]
    for one, other in pairs:
        if met[one, other] == fewest:
            opponents[one].append(other)
            opponents[other].append(one)
    return opponents


def _after(
    tables: Tables, opponents: Opponents, bye_counts: list[int]
) -> tuple[Opponents, list[int]]:
    """Return the remaining opponents and the bye counts once `tables` have been played."""
    played = {one: other for table in tables for one, other in (table, table[::-1])}
    return (
        [[other for other in own if other != played.get(p)] for p, own in enumerate(opponents)],
        [count + (player not in played) for player, count in enumerate(bye_counts)],
    )

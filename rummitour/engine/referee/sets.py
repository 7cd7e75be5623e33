"""Judges whether tiles make a group or a run, and gives its value or its fault."""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cache
from itertools import combinations

from rummitour.engine.racks import HIGHEST_TILE
from rummitour.engine.referee.tiles import JOKER, NUMBERS, Colour, Tile, Tiles

SHORTEST_SET = 3


class Kind(StrEnum):
    GROUP = "group"
    RUN = "run"


class Fault(StrEnum):
    TOO_SHORT = "too_short"
    SAME_TILE_TWICE = "same_tile_twice"
    GROUP_TOO_LONG = "group_too_long"
    RUN_TOO_LONG = "run_too_long"
    PAST_THIRTEEN = "past_thirteen"
    GAP = "gap"
    OTHER_COLOUR = "other_colour"
    OTHER_NUMBER = "other_number"
    NOTHING_IN_COMMON = "nothing_in_common"


@dataclass(frozen=True, slots=True)
class Reading:
    """One legal interpretation of a set. `jokers` are the tiles that its jokers stand for."""

    kind: Kind
    value: int
    jokers: Tiles


@dataclass(frozen=True, slots=True)
class SetVerdict:
    """The verdict on one set. A legal set has `readings`, highest first; others have a `fault`.

    `at_fault` holds positions in `tiles`. `missing` holds the tiles in the gaps of a run.
    """

    tiles: Tiles
    readings: tuple[Reading, ...] = ()
    fault: Fault | None = None
    at_fault: tuple[int, ...] = ()
    missing: Tiles = ()

    @property
    def legal(self) -> bool:
        return bool(self.readings)

    @property
    def value(self) -> int:
        return self.readings[0].value if self.readings else 0

    @property
    def stand_ins(self) -> Tiles:
        """The tiles that a joker can stand for in the highest readings."""
        return _jokers_of(each for each in self.readings if each.value == self.value)

    @property
    def lower_stand_ins(self) -> Tiles:
        """The tiles that a joker can stand for only in lower readings."""
        best = self.stand_ins
        return tuple(tile for tile in _jokers_of(self.readings) if tile not in best)


def judge_set(tiles: Tiles) -> SetVerdict:
    """Judge one set. The order of its tiles does not matter."""
    plain = [tile for tile in tiles if tile != JOKER]
    if len(tiles) < SHORTEST_SET:
        return _illegal(tiles, Fault.TOO_SHORT, tiles)
    if duplicates := [tile for tile, count in Counter(plain).items() if count > 1]:
        return _illegal(tiles, Fault.SAME_TILE_TWICE, duplicates)
    held = set(plain)
    readings = [
        Reading(kind, sum(t.number for t in whole), tuple(t for t in whole if t not in plain))
        for kind, whole, members in _legal_sets().get(len(tiles), ())
        if held <= members
    ]
    if readings:
        return SetVerdict(tiles, tuple(sorted(readings, key=lambda reading: -reading.value)))
    if len({tile.colour for tile in plain}) <= 1:
        return _broken_run(tiles, plain)
    if len({tile.number for tile in plain}) == 1:
        return _illegal(tiles, Fault.GROUP_TOO_LONG, [JOKER])
    return _mixed_tiles(tiles, plain)


@cache
def _legal_sets() -> dict[int, list[tuple[Kind, Tiles, frozenset[Tile]]]]:
    """Return all 329 groups and runs, keyed by their size."""
    return {
        size: [(kind, whole, frozenset(whole)) for kind, whole in _whole_sets(size)]
        for size in range(SHORTEST_SET, HIGHEST_TILE + 1)
    }


def _whole_sets(size: int) -> Iterator[tuple[Kind, Tiles]]:
    for number in NUMBERS:
        for colours in combinations(Colour, size):
            yield Kind.GROUP, tuple(Tile(colour, number) for colour in colours)
    for colour in Colour:
        for first in range(1, HIGHEST_TILE - size + 2):
            yield Kind.RUN, tuple(Tile(colour, first + step) for step in range(size))


def _broken_run(tiles: Tiles, plain: list[Tile]) -> SetVerdict:
    size = len(tiles)
    if size > HIGHEST_TILE:
        return _illegal(tiles, Fault.RUN_TOO_LONG, [JOKER])
    for first in sorted(tile.number for tile in plain):
        if all((tile.number - first) % HIGHEST_TILE < size for tile in plain):
            low = [tile for tile in plain if tile.number < first]
            high = [tile for tile in plain if tile.number >= first]
            return _illegal(tiles, Fault.PAST_THIRTEEN, min(low, high, key=len))
    # Blame the fewest tiles that lie outside a run of this length.
    outside = min(
        ([tile for tile in plain if not first <= tile.number < first + size] for first in NUMBERS),
        key=len,
    )
    span = (Tile(plain[0].colour, n) for n in range(min(plain).number, max(plain).number))
    return _illegal(tiles, Fault.GAP, outside, tuple(tile for tile in span if tile not in plain))


def _mixed_tiles(tiles: Tiles, plain: list[Tile]) -> SetVerdict:
    """Blame the few tiles that keep the others from being a run or a group."""
    colour, of_colour = _most_common([tile.colour for tile in plain])
    number, of_number = _most_common([tile.number for tile in plain])
    if of_colour > of_number:
        return _illegal(tiles, Fault.OTHER_COLOUR, [t for t in plain if t.colour != colour])
    if of_number > of_colour:
        return _illegal(tiles, Fault.OTHER_NUMBER, [t for t in plain if t.number != number])
    return _illegal(tiles, Fault.NOTHING_IN_COMMON, plain)


def _most_common(values: Sequence[Hashable]) -> tuple[Hashable, int]:
    """Return the most common value and its count. The count is 0 if two values tie."""
    (value, count), (_, next_count) = Counter(values).most_common(2)
    return value, count if count > next_count else 0


def _illegal(tiles: Tiles, fault: Fault, blamed: Sequence[Tile], missing: Tiles = ()) -> SetVerdict:
    positions = tuple(position for position, tile in enumerate(tiles) if tile in blamed)
    return SetVerdict(tiles, fault=fault, at_fault=positions, missing=missing)


def _jokers_of(readings: Iterable[Reading]) -> Tiles:
    return tuple(dict.fromkeys(tile for reading in readings for tile in reading.jokers))

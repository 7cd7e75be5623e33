from itertools import combinations_with_replacement, permutations

import pytest

from rummitour.engine.referee.sets import Fault, judge_set
from rummitour.engine.referee.tiles import JOKER, Colour, Tile, parse_tiles

PLAIN = [Tile(colour, number) for colour in Colour for number in range(1, 14)]


def judged(text):
    return judge_set(parse_tiles(text))


def spelt(tiles):
    return " ".join(map(str, tiles))


def is_a_set(tiles):
    """The rule as the leaflet words it, for tiles without a joker."""
    colours, numbers = {t.colour for t in tiles}, sorted(t.number for t in tiles)
    group = len(set(numbers)) == 1 and len(colours) == len(tiles)
    run = len(colours) == 1 and numbers == list(range(numbers[0], numbers[0] + len(tiles)))
    return len(tiles) >= 3 and (group or run)


def check_by_trying_every_tile_for_each_joker(tiles, candidates=PLAIN):
    plain = tuple(tile for tile in tiles if tile != JOKER)
    ways = {
        stand_ins: sum(tile.number for tile in plain + stand_ins)
        for stand_ins in combinations_with_replacement(candidates, len(tiles) - len(plain))
        if is_a_set(plain + stand_ins)
    }
    verdict = judge_set(tiles)
    assert {each.jokers: each.value for each in verdict.readings} == ways, spelt(tiles)
    assert verdict.value == max(ways.values(), default=0), spelt(tiles)
    assert verdict.legal == (not verdict.at_fault) == (verdict.fault is None), spelt(tiles)


@pytest.mark.parametrize("size", [1, 2, 3, 4])
def test_every_small_set_against_brute_force(size):
    every = combinations_with_replacement([*PLAIN, JOKER], size)
    for tiles in every if size < 4 else one_of_each_recolouring(size, list(Colour)):
        # Three jokers and more need the large box, and are tried below.
        if tiles.count(JOKER) <= 2:
            check_by_trying_every_tile_for_each_joker(tiles, plausible_for(tiles))


def one_of_each_recolouring(size, colours, ceiling=(14,)):
    """Colours are interchangeable, so of the 367,290 sets of four one of each pattern will do."""
    if not colours or not size:
        yield (JOKER,) * size
        return
    for count in range(size + 1):
        for numbers in combinations_with_replacement(range(1, 14), count):
            if numbers <= ceiling:
                tiles = tuple(Tile(colours[0], number) for number in numbers)
                for rest in one_of_each_recolouring(size - count, colours[1:], numbers):
                    yield tiles + rest


def plausible_for(tiles):
    """Every tile of a set shares its colour or its number with the first."""
    first = tiles[0]
    if JOKER not in tiles:
        return []
    return [t for t in PLAIN if first in (JOKER, t) or first[0] == t[0] or first[1] == t[1]]


@pytest.mark.parametrize("text", ["J J J", "R1 J J J", "B7 J J J", "O13 J J J"])
def test_the_large_boxs_jokers_against_brute_force(text):
    check_by_trying_every_tile_for_each_joker(parse_tiles(text))


@pytest.mark.parametrize("jokers", [0, 1, 2])
def test_every_choice_of_one_colour_against_brute_force(jokers):
    red = [tile for tile in PLAIN if tile.colour is Colour.RED]
    for bits in range(1, 2**13):
        tiles = [tile for place, tile in enumerate(red) if bits >> place & 1]
        if len(tiles) + jokers > 4:
            free = [tile for tile in red if tile not in tiles]
            check_by_trying_every_tile_for_each_joker((*tiles, *[JOKER] * jokers), free)


@pytest.mark.parametrize(
    ("text", "kind", "value", "best", "lower"),
    [
        ("K7 R7 B7", "group", 21, "", ""),
        ("K7 R7 J", "group", 21, "B7 O7", ""),
        ("R9 R10 J", "run", 30, "R11", "R8"),
        ("R12 R13 J", "run", 36, "R11", ""),
        ("R1 J J", "run", 6, "R2 R3", "K1 B1 O1"),
        ("R13 J J", "group", 39, "K13 B13 O13", "R11 R12"),
    ],
)
def test_the_highest_reading_counts_in_any_order(text, kind, value, best, lower):
    for tiles in permutations(parse_tiles(text)):
        verdict = judge_set(tiles)
        assert (verdict.readings[0].kind, verdict.value) == (kind, value)
        assert (spelt(verdict.stand_ins), spelt(verdict.lower_stand_ins)) == (best, lower)


@pytest.mark.parametrize(
    ("text", "fault", "blamed"),
    [
        ("R1 J", Fault.TOO_SHORT, "R1 J"),
        ("R7 B7 R7", Fault.SAME_TILE_TWICE, "R7 R7"),
        ("K7 R7 B7 O7 J", Fault.GROUP_TOO_LONG, "J"),
        ("R1 R2 R3 R4 R5 R6 R7 R8 R9 R10 R11 R12 J J", Fault.RUN_TOO_LONG, "J J"),
        ("J " * 14, Fault.RUN_TOO_LONG, "J " * 13 + "J"),
        ("R12 R13 R1", Fault.PAST_THIRTEEN, "R1"),
        ("R13 R1 R2", Fault.PAST_THIRTEEN, "R13"),
        ("R12 J R1", Fault.PAST_THIRTEEN, "R1"),
        ("R3 R4 R6", Fault.GAP, "R6"),
        ("R2 R7 R8 R9", Fault.GAP, "R2"),
        ("R3 B4 R5", Fault.OTHER_COLOUR, "B4"),
        ("K1 B1 O2", Fault.OTHER_NUMBER, "O2"),
        ("K1 B5 J", Fault.NOTHING_IN_COMMON, "K1 B5"),
    ],
)
def test_points_at_the_tiles_at_fault(text, fault, blamed):
    verdict = judged(text)
    assert (verdict.fault, spelt(verdict.tiles[i] for i in verdict.at_fault)) == (fault, blamed)


def test_names_what_a_run_lacks():
    assert spelt(judged("B8 J B3 B5").missing) == "B4 B6 B7"

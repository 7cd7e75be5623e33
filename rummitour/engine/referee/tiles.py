"""Parses and formats coloured tiles, and checks them against the contents of the box."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from rummitour.engine.racks import HIGHEST_TILE
from rummitour.engine.refusal import Refusal
from rummitour.engine.rules import Rules

MAX_TILES_TEXT = 2000
NUMBERS = range(1, HIGHEST_TILE + 1)

_WORD = re.compile(r"[^\s,;+]+")
_TILE = re.compile(r"([KRBO])([0-9]+)|JOKER|J")


class Colour(StrEnum):
    BLACK = "K"
    RED = "R"
    BLUE = "B"
    ORANGE = "O"


class Tile(NamedTuple):
    """One tile. A joker has no colour."""

    colour: Colour | None
    number: int

    def __str__(self) -> str:
        return f"{self.colour}{self.number}" if self.colour else "J"


JOKER = Tile(None, 0)
Tiles = tuple[Tile, ...]


def parse_tiles(text: str) -> Tiles:
    """Parse text such as `R9 R10 J`, in upper or lower case."""
    if len(text) > MAX_TILES_TEXT:
        raise Refusal("tiles_too_long", most=MAX_TILES_TEXT)
    words = _WORD.findall(unicodedata.normalize("NFKC", text))
    return tuple(tile for word in words for tile in _parse_word(word))


def _parse_word(word: str) -> list[Tile]:
    if word.isascii() and word.isdigit():
        raise Refusal("tile_without_colour", text=word)
    matches = list(_TILE.finditer(word.upper()))
    if "".join(match[0] for match in matches) != word.upper():
        raise Refusal("tile_unreadable", text="".join(c if c.isprintable() else "?" for c in word))
    tiles = []
    for match in matches:
        colour, digits = match.groups()
        if colour and (len(digits) > 2 or int(digits) not in NUMBERS):
            raise Refusal("tile_number", text=match[0])
        tiles.append(Tile(Colour(colour), int(digits)) if colour else JOKER)
    return tiles


def parse_sets(texts: Sequence[str]) -> list[Tiles]:
    """Parse one set from each text that is not blank. A refusal numbers those sets from 1."""
    if sum(map(len, texts)) > MAX_TILES_TEXT:
        raise Refusal("tiles_too_long", most=MAX_TILES_TEXT)
    written = [text for text in texts if _WORD.search(unicodedata.normalize("NFKC", text))]
    if not written:
        raise Refusal("tiles_missing")
    sets = []
    for number, text in enumerate(written, 1):
        try:
            sets.append(parse_tiles(text))
        except Refusal as refusal:
            raise (refusal.at(set=number) if len(written) > 1 else refusal) from None
    # A single tile is never a set, so this is one set typed on a command line without quotes.
    if all(len(tiles) == 1 for tiles in sets):
        return [tuple(tiles[0] for tiles in sets)]
    return sets


def check_box(sets: Sequence[Tiles], rules: Rules) -> None:
    for tile, count in Counter(tile for tiles in sets for tile in tiles).items():
        if tile == JOKER and count > rules.jokers:
            raise Refusal("jokers_beyond_box", tile=tile, count=count, most=rules.jokers)
        if tile != JOKER and count > rules.copies:
            raise Refusal("copies_beyond_box", tile=tile, count=count, most=rules.copies)


def box_size(rules: Rules) -> int:
    return len(Colour) * len(NUMBERS) * rules.copies + rules.jokers

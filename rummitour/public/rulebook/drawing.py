"""Tiles and sets, ready for the templates."""

from collections.abc import Container
from typing import NamedTuple

from rummitour.engine.referee.tiles import JOKER, NUMBERS, Colour, Tile, Tiles
from rummitour.wording.referee import tile_name


class Drawn(NamedTuple):
    tile: Tile
    pointed_at: bool = False

    @property
    def colour(self) -> str:
        return self.tile.colour.name.lower() if self.tile.colour else "joker"

    @property
    def face(self) -> str:
        return "J" if self.tile == JOKER else str(self.tile.number)

    @property
    def name(self) -> str:
        return tile_name(self.tile)

    @property
    def code(self) -> str:
        return str(self.tile)


def drawn(tiles: Tiles, pointed_at: Container[int] = ()) -> list[Drawn]:
    return [Drawn(tile, position in pointed_at) for position, tile in enumerate(tiles)]


KEYPAD = [
    [Drawn(Tile(colour, number)) for number in NUMBERS] + [Drawn(JOKER)] * (colour is Colour.ORANGE)
    for colour in Colour
]

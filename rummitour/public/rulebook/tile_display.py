"""Gives tiles the colour, face and name that the templates show."""

from collections.abc import Container
from typing import NamedTuple

from rummitour.engine.referee.tiles import JOKER, NUMBERS, Colour, Tile, Tiles
from rummitour.wording.referee import tile_name


class DisplayTile(NamedTuple):
    tile: Tile
    highlighted: bool = False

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


def display_tiles(tiles: Tiles, highlighted: Container[int] = ()) -> list[DisplayTile]:
    return [DisplayTile(tile, position in highlighted) for position, tile in enumerate(tiles)]


KEYPAD = [
    [DisplayTile(Tile(colour, number)) for number in NUMBERS]
    + [DisplayTile(JOKER)] * (colour is Colour.ORANGE)
    for colour in Colour
]

"""Draws the seating of each round. docs/seating.md describes the modes and the method."""

from rummitour.engine.seating.draw import draw_round
from rummitour.engine.seating.field import MAX_ROUNDS, Field, Mode, Prefer, Seating
from rummitour.engine.seating.game_tables import table_sizes
from rummitour.engine.seating.mix import plan_mix, redraw_mix
from rummitour.engine.seating.quality import Quality, assess

__all__ = [
    "MAX_ROUNDS",
    "Field",
    "Mode",
    "Prefer",
    "Quality",
    "Seating",
    "assess",
    "draw_round",
    "plan_mix",
    "redraw_mix",
    "table_sizes",
]

"""Results files: a rack list or a score pad, in any format that `sheets` reads."""

from rummitour.engine.refusal import Refusal
from rummitour.engine.rules import Rules
from rummitour.engine.standings import Entrant
from rummitour.formats.reading import (
    CELL_KINDS,
    DATE_ORDERS,
    DEFAULT_OPTIONS,
    Column,
    Layout,
    ReadOptions,
    Role,
    Shape,
)
from rummitour.formats.results.filing import FiledGame, Reading, Results, file_games
from rummitour.formats.results.pad import read_pad
from rummitour.formats.results.rack_list import read_rack_list
from rummitour.formats.results.shapes import ROLES, find_results
from rummitour.formats.sheets import read_book
from rummitour.formats.table import layout_of, on_sheet

__all__ = [
    "Column",
    "FiledGame",
    "Layout",
    "ReadOptions",
    "Results",
    "Role",
    "Shape",
    "read_results",
    "results_layout",
]


def read_results(data: bytes, rules: Rules, options: ReadOptions = DEFAULT_OPTIONS) -> Results:
    """Raises `Refusals` for faulty lines, and one `Refusal` for the file as a whole."""
    for choice, choices in ((options.cells, CELL_KINDS), (options.date_order, DATE_ORDERS)):
        if choice and choice not in choices:
            raise Refusal("not_a_choice", text=choice, choices=", ".join(choices))
    book = read_book(data, options.encoding)
    table = find_results(book, options)
    layout = layout_of(book, table, ROLES)
    reading = Reading(table, rules, options)
    with on_sheet(book, table):
        if table.shape is Shape.RACK_LIST:
            read_rack_list(reading)
        else:
            read_pad(reading)
        reading.faults.raise_if_any()
        if not reading.games:
            raise Refusal("no_games")
    return Results(
        tuple(Entrant(player, name) for player, name in reading.roster.names.items()),
        reading.clubs,
        tuple(reading.stage_names),
        file_games(reading.games),
        layout,
        (*table.notes, *reading.notes.listed()),
    )


def results_layout(data: bytes, options: ReadOptions = DEFAULT_OPTIONS) -> Layout:
    """How the file is understood. Refuses only where there are no cells to show."""
    book = read_book(data, options.encoding)
    return layout_of(book, find_results(book, options), ROLES)

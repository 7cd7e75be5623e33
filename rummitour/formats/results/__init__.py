"""Read a results file, which is a rack list or a score pad in any format that `sheets` reads."""

from rummitour.formats.reading import Layout, Reading, ReadOptions, Role, Shape
from rummitour.formats.results.collector import FiledGame, Results
from rummitour.formats.results.marked_sheet import MarkedRow, marked_rows
from rummitour.formats.results.reader import read_results, readings_of, results_layout

__all__ = [
    "FiledGame",
    "Layout",
    "MarkedRow",
    "ReadOptions",
    "Reading",
    "Results",
    "Role",
    "Shape",
    "marked_rows",
    "read_results",
    "readings_of",
    "results_layout",
]

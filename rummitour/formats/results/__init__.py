"""Read a results file, which is a rack list or a score pad in any format that `sheets` reads."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from rummitour.engine.refusal import Refusal
from rummitour.engine.rules import Rules
from rummitour.formats import reading, sheet_table
from rummitour.formats.reading import CellMark, Layout, Reading, ReadOptions, Role, Shape
from rummitour.formats.results import readings
from rummitour.formats.results.collector import FiledGame, GameCollector, Results
from rummitour.formats.results.layouts import ROLES, find_layouts
from rummitour.formats.results.pad_rows import read_pad
from rummitour.formats.results.rack_list import read_rack_list
from rummitour.formats.sheet_table import SheetTable, layout_of, on_sheet
from rummitour.formats.sheets import cell_at, read_book

__all__ = ["FiledGame", "Layout", "ReadOptions", "Reading", "Results", "Role", "Shape"]

_MOST_COLUMNS_SHOWN = 30
_MARKS = dict.fromkeys((*reading.KEY_ROLES, Role.CLUB), CellMark.LABEL)
_MARKS |= dict.fromkeys(reading.NAME_ROLES, CellMark.NAME)
_MARKS |= dict.fromkeys((Role.RACK, Role.SCORE, Role.OPENED), CellMark.FIGURE)
_MARKS |= {Role.DATE: CellMark.DATE, Role.WINNER: CellMark.WINNER}


class MarkedRow(NamedTuple):
    line: int
    cells: tuple[tuple[str, CellMark], ...]


def read_results(
    data: bytes, rules: Rules, options: ReadOptions = reading.DEFAULT_OPTIONS
) -> Results:
    """Raise `Refusals` for faulty lines, and one `Refusal` for the file as a whole."""
    return _Reader(data, options).read(rules)


def results_layout(data: bytes, options: ReadOptions = reading.DEFAULT_OPTIONS) -> Layout:
    """Return how the file is laid out. Refuse only a file that has no cells to show."""
    reader = _Reader(data, options)
    return layout_of(reader.book, reader.tables[0], ROLES)


def readings_of(refusal: Refusal) -> tuple[Reading, ...]:
    """Return the readings that a refusal asks the user to choose from, if any."""
    return tuple(refusal.values.get("readings", ()))


def marked_rows(
    data: bytes, rules: Rules, options: ReadOptions, most: int = 15
) -> tuple[MarkedRow, ...]:
    """Return the sheet's first rows, with each cell marked as it was understood."""
    reader = _Reader(data, options)
    with suppress(Refusal):
        reader.read(rules)
    table = reader.tables[0]
    shown = dict(zip(table.sheet.lines[:most], table.sheet.rows, strict=False))
    marks = {(line, n): CellMark.DATE for line, dates in table.titles for n in dates}
    for block in table.blocks or [table]:
        marks.update(_marks(block, max(shown), table.indexes(*reading.NAME_ROLES), marks))

    def marked(line: int, index: int) -> tuple[str, CellMark]:
        text = sheet_table.shortened(cell_at(shown[line], index))
        return text, marks.get((line, index), CellMark.LEFT_OUT) if text else CellMark.EMPTY

    width = max(n + 1 for row in shown.values() for n, cell in enumerate(row) if cell)
    columns = range(min(width, _MOST_COLUMNS_SHOWN))
    return tuple(MarkedRow(line, tuple(marked(line, n) for n in columns)) for line in shown)


def _marks(
    block: SheetTable, last: int, name_columns: list[int], known: dict[tuple[int, int], CellMark]
) -> Iterator[tuple[tuple[int, int], CellMark]]:
    """Yield the line and column of a block's cells, each with its mark."""
    turned, on_pad = block.player_lines, block.shape is Shape.SCORE_PAD and not block.seats
    for index in [*block.roles, *block.total_columns][: 10 * _MOST_COLUMNS_SHOWN]:
        mark = CellMark.TOTAL if index in block.total_columns else _MARKS.get(block.roles[index])
        is_player = on_pad and mark is CellMark.NAME
        heads = (
            [(turned[index], n) for n in name_columns]
            if turned
            else [(block.heading_line or 0, index)]
        )
        yield from (
            (at, CellMark.NAME if is_player else known.get(at, CellMark.HEADING))
            for at in heads
            if mark
        )
        for line in block.lines[: _MOST_COLUMNS_SHOWN if turned else last] if mark else ():
            own = block.row_marks.get(line) or (CellMark.FIGURE if is_player else mark)
            yield ((turned[index], line) if turned else (line, index)), own


class _Reader:
    """Reads one file. `tables` holds the layout that is, so far, the most likely."""

    def __init__(self, data: bytes, options: ReadOptions) -> None:
        for name, choices in reading.CHOICES.items():
            if (choice := getattr(options, name)) and choice not in choices:
                raise Refusal("not_a_choice", text=choice, choices=", ".join(choices))
        self.book = read_book(data, options.encoding)
        if (
            options.preferred
            and options.preferred.encoding
            and self.book.encodings
            and not options.encoding
        ):
            with suppress(Refusal):
                self.book = read_book(data, options.preferred.encoding)
                options = replace(options, encoding=options.preferred.encoding)
        self._lay_out(options)

    def _lay_out(self, options: ReadOptions) -> None:
        self.options, self.layouts = options, find_layouts(self.book, options)
        self.tables = self.layouts[0]

    def read(self, rules: Rules) -> Results:
        """Read the file, and let the preferred options answer a question if they can."""
        try:
            return self._read(rules)
        except Refusal as question:
            option = question.values.get("option")
            if option in ("sheet", "columns", "date_order", "cells") and not getattr(
                self.options, option
            ):
                answer = getattr(self.options.preferred, option, None)
                if answer and (option != "cells" or not self.tables[0].blocks):
                    try:
                        self._lay_out(replace(self.options, **{option: answer}))
                        return self.read(rules)
                    except Refusal as refusal:
                        if refusal.values.get("option") in ("date_order", "accept_dates"):
                            raise
            raise question from None

    def _read(self, rules: Rules) -> Results:
        sound = [tables for tables in self.layouts if not any(table.problem for table in tables)]
        trials = [
            trial
            for tables in sound
            if tables[0].blocks
            for trial in readings.trials_of(
                read_pad(tables, GameCollector(tables[0], rules, self.options))
            )
        ]
        if trials and (
            (self.tables in sound and self.tables[0].blocks) or any(t.fits for t in trials)
        ):
            with on_sheet(self.book, trials[0].pad.tables[0]):
                chosen = readings.choose(trials)
                self.tables, collector = list(chosen[0].pad.tables), chosen[0].pad.collector
                readings.collect_games(chosen[0])
                collector.faults.raise_if_any()
            found = tuple(map(readings.reading_of, chosen))
        else:
            collector = GameCollector(self.tables[0], rules, self.options)
            for collector.table in sorted(self.tables, key=lambda table: not table.problem):
                with on_sheet(self.book, collector.table):
                    read_rack_list(collector)
                    collector.faults.raise_if_any()
            found = (Reading(collector.options, Shape.RACK_LIST, sheets=len(self.tables)),)
        with on_sheet(self.book, self.tables[0]):
            return collector.results(
                self.tables, layout_of(self.book, self.tables[0], ROLES), found
            )

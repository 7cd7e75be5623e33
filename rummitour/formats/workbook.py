"""Writes reports as an xlsx workbook, in which numbers are numbers and text is never a formula."""

import io
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

from rummitour.formats.csv_text import guard
from rummitour.formats.report import Cell, Column, Kind, Report

_LONGEST_TAB_NAME = 31
_WIDEST_COLUMN = 45
_LONGEST_HEADER_PART = 55
_PAPER_CODES = {"a4": 9, "us-letter": 1}
_HEADING = {"bold": True, "font_color": "#FFFFFF", "bg_color": "#16343F", "valign": "vcenter"}


@dataclass(frozen=True)
class Tab:
    """One sheet. With `by_key`, its headings are the column keys, which our importer reads."""

    name: str
    report: Report
    by_key: bool = False


def as_xlsx(tabs: Sequence[Tab], notes_tab: str, paper: str = "a4") -> bytes:
    """Return a workbook with a sheet for each tab, and a last one for the title and the notes.

    Each table starts in A1, so that it can be sorted or imported again.
    """
    import xlsxwriter  # type: ignore[import-untyped]

    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True}) as book:
        writer = _Writer(book)
        for tab in tabs:
            writer.table(tab, paper)
        writer.notes(notes_tab, tabs)
    return file.getvalue()


class _Writer:
    def __init__(self, book: Any) -> None:
        self._book = book
        self._style = cache(lambda **properties: book.add_format(properties))

    def table(self, tab: Tab, paper: str) -> None:
        sheet, report = self._sheet(tab.name), tab.report
        for x, column in enumerate(report.columns):
            heading = column.key if tab.by_key else column.label
            side = "left" if column.kind is Kind.TEXT else "right"
            self._text(sheet, 0, x, heading, align=side, indent=2 * (side == "right"), **_HEADING)
            cells = [row.get(column.key) for row in report.rows]
            for y, cell in enumerate(cells, 1):
                self._cell(sheet, y, x, cell, column)
            longest = max((len(str(cell)) for cell in cells if cell is not None), default=0)
            sheet.set_column(x, x, min(max(longest + 2, len(heading) + 5), _WIDEST_COLUMN))
        sheet.set_row(0, 22)
        sheet.freeze_panes(1, 0)
        sheet.autofilter(0, 0, len(report.rows), len(report.columns) - 1)
        sheet.repeat_rows(0)
        sheet.fit_to_pages(1, 0)
        sheet.set_paper(_PAPER_CODES[paper])
        sheet.set_header(f"&L{_in_header(report.title)}&R{_in_header(report.subtitle)}")
        sheet.set_footer("&C&P / &N")

    def notes(self, name: str, tabs: Sequence[Tab]) -> None:
        sheet, first = self._sheet(name), tabs[0].report
        sheet.set_column(0, 0, 100)
        self._text(sheet, 0, 0, first.title, bold=True, font_size=14)
        lines = [first.subtitle, *(note for tab in tabs for note in tab.report.notes)]
        for y, line in enumerate(filter(None, lines), 1):
            self._text(sheet, y, 0, line, text_wrap=True)

    def _sheet(self, name: str) -> Any:
        name = re.sub(r"[\[\]:*?/\\']", " ", name)[:_LONGEST_TAB_NAME]
        taken = {sheet.name.lower() for sheet in self._book.worksheets()}
        return self._book.add_worksheet(None if name.lower() in taken else name)

    def _cell(self, sheet: Any, y: int, x: int, cell: Cell, column: Column) -> None:
        if isinstance(cell, str):
            self._text(sheet, y, x, cell)
        elif cell is not None:
            digits = "0.00" if isinstance(cell, float) else "0"
            pattern = f"+{digits};-{digits};{digits}" if column.kind is Kind.SIGNED else digits
            sheet.write_number(y, x, cell, self._style(num_format=pattern))

    def _text(self, sheet: Any, y: int, x: int, text: str, **properties: object) -> None:
        # The prefix keeps "=1+1" text even after someone has edited its cell.
        style = self._style(quote_prefix=guard(text) != text, **properties)
        if text.startswith("<r>") and text.endswith("</r>"):
            # XlsxWriter would copy such a string into the file as XML.
            sheet.write_rich_string(y, x, text[0], text[1], text[2:], style)
        elif text:
            sheet.write_string(y, x, text, style)


def _in_header(text: str) -> str:
    """Escape text for a page header, where "&" starts a code and 255 characters is the limit."""
    return "".join(filter(str.isprintable, text[:_LONGEST_HEADER_PART])).replace("&", "&&")

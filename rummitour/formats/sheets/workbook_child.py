"""Read a workbook from standard input and write out its cells, as the child of `workbooks`.

It imports nothing of ours, so that it starts quickly.
"""

import contextlib
import datetime
import io
import marshal
import sys
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from python_calamine import CalamineWorkbook, PasswordError, SheetTypeEnum, SheetVisibleEnum


class RawSheet(NamedTuple):
    """A workbook's sheet. `margin` counts the empty columns that `rows` leave out on the left."""

    name: str
    hidden: bool
    height: int
    width: int
    rows: Iterable[Sequence[object]]
    margin: int = 0


def zipped_sheets(data: bytes) -> Iterator[RawSheet]:
    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    for index, about in enumerate(book.sheets_metadata):
        if about.typ == SheetTypeEnum.WorkSheet:
            sheet = book.get_sheet_by_index(index)
            if sheet.start and sheet.end:
                hidden = about.visible != SheetVisibleEnum.Visible
                height, width = sheet.end[0] + 1, sheet.end[1] + 1
                # iter_rows starts at the sheet's first row, but at the first column in use.
                yield RawSheet(about.name, hidden, height, width, sheet.iter_rows(), sheet.start[1])


def xls_sheets(data: bytes) -> Iterator[RawSheet]:
    """Yield an xls file's sheets through xlrd, because calamine gives a blank for #REF!."""
    import xlrd

    try:
        book = xlrd.open_workbook(file_contents=data, ragged_rows=True, logfile=sys.stderr)
    except xlrd.biffh.XLRDError as error:
        if "encrypted" in str(error):
            raise PasswordError from error
        raise

    def value(cell: xlrd.sheet.Cell) -> object:
        if cell.ctype == xlrd.XL_CELL_ERROR:
            return xlrd.error_text_from_code.get(int(cell.value), "#N/A")
        if cell.ctype == xlrd.XL_CELL_DATE:
            with contextlib.suppress(OverflowError, ValueError):
                moment = xlrd.xldate_as_datetime(float(cell.value), book.datemode)
                return str(moment).removesuffix(" 00:00:00")
        return bool(cell.value) if cell.ctype == xlrd.XL_CELL_BOOLEAN else cell.value

    for sheet in book.sheets():
        rows = (list(map(value, row)) for row in sheet.get_rows())
        yield RawSheet(sheet.name, bool(sheet.visibility), sheet.nrows, sheet.ncols, rows)


def as_text(value: object) -> str:
    if isinstance(value, str):
        return value.strip()
    if isinstance(value, float):
        # A spreadsheet shows 15 digits, and so hides the error that a formula leaves.
        return f"{value:.15g}"
    if isinstance(value, datetime.timedelta):
        return f"{value.total_seconds() / 3600:g} h"
    return str(value)


def filled_rows(sheet: RawSheet) -> tuple[list[int], list[tuple[str, ...]]]:
    lines, rows = [], []
    margin = ("",) * sheet.margin
    for line, values in enumerate(sheet.rows, 1):
        if values.count("") < len(values):
            cells = tuple([sys.intern(as_text(value)) for value in values])
            if any(cells):
                lines.append(line)
                rows.append(margin + cells)
    return lines, rows


def read(data: bytes, last_line: int, cells_left: int) -> object:
    """Return the sheets, or a word for what is wrong."""
    sheets = []
    try:
        for sheet in zipped_sheets(data) if data.startswith(b"PK") else xls_sheets(data):
            if sheet.height > last_line:
                return "rows"
            cells_left -= sheet.height * sheet.width
            if cells_left < 0:
                return "spread"
            sheets.append((sheet.name, sheet.hidden, *filled_rows(sheet)))
    except PasswordError:
        return "locked"
    return sheets


def limit_memory(most: int) -> None:
    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        with contextlib.suppress(ValueError, OSError):  # macOS may not allow it.
            resource.setrlimit(resource.RLIMIT_AS, (most, most))


if __name__ == "__main__":
    memory, last_line, most_cells = map(int, sys.argv[1:])
    limit_memory(memory)
    outcome = read(sys.stdin.buffer.read(), last_line, most_cells)
    sys.stdout.buffer.write(marshal.dumps(outcome))  # type: ignore[arg-type]

"""The child process of `workbooks`: a workbook on standard input, its cells on standard output.

It imports nothing of ours, so that it starts quickly.
"""

import contextlib
import datetime
import io
import marshal
import sys

from python_calamine import (
    CalamineSheet,
    CalamineWorkbook,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

Rows = tuple[list[int], list[tuple[str, ...]]]


def as_text(value: object) -> str:
    if isinstance(value, str):
        return value.strip()
    if isinstance(value, float):
        # A spreadsheet shows 15 digits, and so hides the error that a formula leaves.
        return f"{value:.15g}"
    if isinstance(value, datetime.timedelta):
        return f"{value.total_seconds() / 3600:g} h"
    return str(value)


def filled_rows(sheet: CalamineSheet) -> Rows:
    lines, rows = [], []
    if sheet.start and sheet.end:
        # iter_rows starts at the sheet's first row, but at the first column in use.
        margin = ("",) * sheet.start[1]
        for line, values in enumerate(sheet.iter_rows(), 1):
            if values.count("") < len(values):
                cells = tuple([sys.intern(as_text(value)) for value in values])
                if any(cells):
                    lines.append(line)
                    rows.append(margin + cells)
    return lines, rows


def read(data: bytes, last_line: int, cells_left: int) -> object:
    """The sheets, or a word for what is wrong."""
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    except PasswordError:
        return "locked"
    sheets = []
    for index, about in enumerate(book.sheets_metadata):
        if about.typ != SheetTypeEnum.WorkSheet:
            continue
        sheet = book.get_sheet_by_index(index)
        last_row, last_column = sheet.end or (0, 0)
        if last_row >= last_line:
            return "rows"
        cells_left -= (last_row + 1) * (last_column + 1)
        if cells_left < 0:
            return "spread"
        sheets.append((about.name, about.visible != SheetVisibleEnum.Visible, *filled_rows(sheet)))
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

"""Turn bytes into rows of cells. The content shows the format; the file's name is not used."""

from rummitour.engine.refusal import Refusal
from rummitour.formats.sheets.decoding import CODE_PAGES, decode
from rummitour.formats.sheets.delimited import split_text
from rummitour.formats.sheets.grid import Book, Cells, Sheet, cell_at
from rummitour.formats.sheets.limits import check_size
from rummitour.formats.sheets.workbooks import is_workbook, read_workbook

__all__ = ["Book", "Cells", "Sheet", "cell_at", "read_book"]


def read_book(data: bytes, encoding: str | None = None) -> Book:
    """Return the sheets that hold anything. A text file is one sheet."""
    check_size(len(data))
    if is_workbook(data):
        sheets, used = read_workbook(data), None
    else:
        text, used = decode(data, encoding)
        sheets = [split_text(text)]
    if not (filled := tuple(sheet for sheet in sheets if sheet.rows)):
        raise Refusal("file_empty")
    return Book(filled, used, CODE_PAGES if used in CODE_PAGES else ())

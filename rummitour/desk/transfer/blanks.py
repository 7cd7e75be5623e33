"""Blank templates to download."""

import io

from django.http import HttpRequest, HttpResponse

from rummitour.desk.transfer.pages import saved_as
from rummitour.formats.blank import blank_rows
from rummitour.formats.csv_text import write_csv
from rummitour.formats.reading import Role, Shape
from rummitour.web.access import for_organisers

_XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


@for_organisers
def blank(request: HttpRequest, shape: str, format: str) -> HttpResponse:
    name, of = f"{shape}.{format}", Shape(shape.replace("-", "_"))
    if format == "csv":
        return saved_as(name, write_csv(blank_rows(of), bom=True), "text/csv; charset=utf-8")
    return saved_as(name, _workbook(of), _XLSX)


def _workbook(shape: Shape) -> bytes:
    import xlsxwriter  # type: ignore[import-untyped]

    file, rows = io.BytesIO(), blank_rows(shape)
    with xlsxwriter.Workbook(file, {"in_memory": True}) as book:
        sheet, text = book.add_worksheet(), book.add_format({"num_format": "@"})
        for x, heading in enumerate(rows[0]):
            # As text, or the spreadsheet would make a date of the tiles 3 7.
            sheet.set_column(x, x, 18, text if heading == Role.RACK.value else None)
        sheet.write_row(0, 0, rows[0], book.add_format({"bold": True, "bottom": 1}))
        for y, row in enumerate(rows[1:], 1):
            sheet.write_row(y, 0, row)
        sheet.freeze_panes(1, 0)
    return file.getvalue()

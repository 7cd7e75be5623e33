import datetime
import struct

import pytest

from rummitour.formats.results import ReadOptions, results_layout
from tests.formats.helpers import (
    FILES,
    faults,
    notes,
    read,
    refusal,
    totals,
    unzipped,
    xlsx,
    zipped,
)

PAD = [[None, "A", "B", "C"], ["Game 1", 0, 5, "3 7"]]
OTHER = [[None, "X", "Y"], ["Game 1", 4, -4]]
RESULT = {"A": (1, 15, 1), "B": (0, -5, 1), "C": (0, -10, 1)}


@pytest.mark.parametrize("name", ["pad.xls", "pad.ods"])
def test_older_and_open_formats(name):
    data = (FILES / name).read_bytes()
    assert totals(data) == {"Zoë": (1, 37, 2), "Bob": (1, 3, 2), "Carl": (0, -40, 1)}
    assert [(game.line, game.date.day) for game in read(data).games] == [(4, 5), (5, 19)]


def test_places_are_those_of_the_sheet():
    data = xlsx(Pad=[[], [], *([None, None, *row] for row in [*PAD, ["Game 2", 0, "?", 1]])])
    assert faults(data) == [(5, "rack_unreadable")]
    assert [column.letter for column in results_layout(data).columns] == list("CDEF")


def test_merged_rounds_hold_for_their_rows():
    def merge(sheet):
        sheet.merge_range("A2:A3", 1)
        sheet.merge_range("A4:A5", 2)

    seats = [[None, "A", 0], [None, "B", 5], [None, "A", 2], [None, "B", 0]]
    assert totals(xlsx(merge, List=[["Round", "Player", "Rack"], *seats]))["A"] == (1, 3, 2)


@pytest.mark.parametrize("mangled", [3.7, datetime.date(2025, 3, 7), datetime.time(3, 7)])
def test_a_rack_that_the_spreadsheet_converted_is_refused(mangled):
    assert faults(xlsx(Pad=[*PAD, ["Game 2", 0, 4, mangled]])) == [(3, "rack_converted")]


def test_an_error_is_not_an_absence():
    data = xlsx(lambda sheet: sheet.write_formula("D2", "=1/0", None, "#DIV/0!"), Pad=PAD)
    assert faults(data) == [(2, "cell_error")]
    assert faults((FILES / "pad-with-error.xls").read_bytes()) == [(5, "cell_error")]

    parts = unzipped((FILES / "pad.ods").read_bytes())
    parts["content.xml"] = parts["content.xml"].replace(
        b'"string"><text:p>3 7 J',
        b'"string" office:string-value="" calcext:value-type="error"><text:p>#REF!',
    )
    assert faults(zipped(parts)) == [(4, "cell_error")]


def test_the_sheet_with_results_is_found():
    standings = [["Rank", "Player", "Points"], [1, "A", 15], [2, "B", -5]]
    data = xlsx(Notes=[["Bring cake"]], Standings=standings, Empty=[], Games=PAD)
    assert totals(data) == RESULT
    assert notes(read(data)) == [(None, "note_sheet")]


def test_two_sheets_of_results_are_a_choice():
    data = xlsx(March=PAD, April=OTHER)
    refused = refusal(data)
    assert (refused.values["option"], refused.values["choices"]) == ("sheet", ("March", "April"))
    assert results_layout(data, ReadOptions()).sheets == ("March", "April")
    assert totals(data, sheet="april")["X"] == (1, 4, 1)
    assert refusal(data, sheet="May").code == "no_such_sheet"


def test_a_hidden_sheet_is_no_rival():
    assert totals(xlsx(lambda _, old: old.hide(), New=PAD, Old=OTHER)) == RESULT


def test_faults_name_their_sheet():
    refused = refusal(xlsx(Notes=[["Cake"]], Games=[*PAD, ["Game 2", 0, 0, 1]]), cells="racks")
    assert refused.faults[0].place == {"sheet": "Games", "line": 3, "player": "B"}


@pytest.mark.parametrize(
    ("cell", "code"), [("XFD1048576", "too_many_rows"), ("XFD400000", "workbook_spread_out")]
)
def test_a_far_cell_is_refused(cell, code):
    assert refusal(xlsx(lambda sheet: sheet.write(cell, 1), Pad=PAD)).code == code


def test_a_huge_declared_range_does_no_harm():
    parts = unzipped(xlsx(Pad=PAD))
    sheet = "xl/worksheets/sheet1.xml"
    parts[sheet] = parts[sheet].replace(b'ref="A1:D2"', b'ref="A1:XFD1048576"')
    assert b"XFD" in parts[sheet]
    assert totals(zipped(parts)) == RESULT


def test_a_cell_repeated_without_end_is_refused():
    parts = unzipped((FILES / "pad.ods").read_bytes())
    parts["content.xml"] = parts["content.xml"].replace(
        b'"16384"/>', b'"16384" office:value-type="float" office:value="1"/>'
    )
    assert refusal(zipped(parts)).code in ("workbook_spread_out", "workbook_damaged")


def test_a_zip_bomb_is_refused_even_if_it_lies_about_its_size():
    size = 101 * 1024 * 1024
    bomb = zipped(unzipped(xlsx(Pad=PAD)) | {"xl/sharedStrings.xml": b" " * size})
    assert refusal(bomb).code == "unpacked_too_large"
    lying = bomb.replace(struct.pack("<I", size), struct.pack("<I", 100))
    assert refusal(lying).code == "workbook_damaged"


def test_other_containers_are_refused():
    compound = (FILES / "pad.xls").read_bytes()[:8] + bytes(600)
    assert refusal(compound).code == "workbook_damaged"
    assert refusal(compound + "EncryptedPackage".encode("utf-16-le")).code == "workbook_locked"
    assert refusal(zipped({"word/document.xml": "<w/>"})).code == "not_a_sheet"
    assert refusal(xlsx(Pad=PAD)[:900]).code == "workbook_damaged"

import csv
import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rummitour.formats.cells import whole_number
from rummitour.formats.csv_text import guard, unguard, write_csv
from rummitour.formats.sheets import read_book
from tests.formats.helpers import faults, read, refusal, totals

LIST = "game,player,rack\n1,Zoë,0\n1,Bob,3 7 J\n1,Carl,16\n"
RESULT = {"Zoë": (1, 56, 1), "Bob": (0, -40, 1), "Carl": (0, -16, 1)}


@pytest.mark.parametrize(
    "content",
    [
        *(LIST.replace(",", separator) for separator in (";", "\t", "|", ", ")),
        *(LIST.replace("\n", end) for end in ("\r\n", "\r", "\n\n", ",,\n")),
        *(LIST.encode(name) for name in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be")),
        LIST.encode("utf-32"),
        LIST.encode("cp1252"),
        "sep=:\n" + LIST.replace(",", ":"),
        LIST.replace(",", ";").replace("3 7 J", "3, 7, J"),
        LIST.replace("3 7 J", "3;7;J"),
        LIST.replace("16", '="16"'),
        f"```csv\n{LIST}```\n",
        "|game|player|rack|\n|---|---|---|\n|1|Zoë|0|\n|1|Bob|3 7 J|\n|1|Carl|16|\n",
        pytest.param(LIST + ",,\n" * 600_000, id="separators to the foot of the sheet"),
    ],
)
def test_the_way_text_is_saved_changes_nothing(content):
    assert totals(content) == RESULT


@pytest.mark.parametrize(
    ("page", "names"),
    [
        ("windows-1252", "Zoë, José, Müller, François, Jürgen, André"),
        ("windows-1250", "Łukasz, Michał, Wiśniewski, Kamiński, Dąbrowski, Grażyna"),
        ("windows-1251", "Иван, Ольга, ПЕТРОВ, Юлия, Ян, Фёдор"),
        ("windows-1255", "דוד, שרה, כהן, אברהם, מרים, לוי"),
        ("mac-roman", "Zoë, José, Müller, Hélène, François, Jürgen, André"),
    ],
)
def test_the_code_page_is_detected_and_named(page, names):
    data = "\n".join(names.split(", ")).encode(page)
    book = read_book(data)
    assert [row[0] for row in book.sheets[0].rows] == names.split(", ")
    assert data.decode(book.encoding) == data.decode(page)


def test_an_accent_far_down_a_long_file_is_found():
    book = read_book(("Anna\n" * 100_000 + "Zoë\n").encode())
    assert book.sheets[0].rows[-1] == ("Zoë",)


def test_the_user_may_overrule_the_code_page():
    results = read(LIST.encode("cp1252"), encoding="cp1251")
    assert results.entrants[0].name == "Zoл"
    assert "windows-1252" in results.layout.encodings
    assert read(LIST).layout.encodings == ()


@pytest.mark.parametrize("name", ["klingon", "zip", "idna", "\0"])
def test_an_unknown_encoding_is_refused(name):
    assert refusal(LIST, encoding=name).code == "unknown_encoding"


def test_a_byte_outside_the_chosen_encoding_is_refused_by_line():
    assert faults(LIST.encode() + b"1,Jos\xe9,3\n", encoding="utf-8") == [(5, "not_in_encoding")]


def test_lines_are_counted_as_in_an_editor():
    content = 'sep=,\n\ngame,player,rack,note\n1,A,0,"two\nlines"\n\n1,B,x,\n'
    assert faults(content) == [(7, "rack_unreadable")]


def test_an_open_quote_does_not_swallow_the_file():
    assert faults('game,player,rack,note\n1,A,0,\n1,B,5,"oh\n1,C,9,\n') == [(3, "quote_not_closed")]


@pytest.mark.parametrize(
    ("content", "code"),
    [
        (b"", "file_empty"),
        (b" \n,,\n", "file_empty"),
        (b"%PDF-1.7\nabc", "not_a_sheet"),
        (bytes(range(256)) * 4, "not_a_sheet"),
        (b"<!doctype html><table>", "not_a_sheet"),
        (b'{"standings": []}', "not_a_sheet"),
        (b"Dear all,\nsee you on Monday.", "no_headings"),
        (b"x" * (20 * 1024 * 1024 + 1), "file_too_large"),
        (b"a\n" * 500_002, "too_many_rows"),
        (b"a," * 20_000, "too_many_columns"),
        (b"a" * 200_000, "cell_too_long"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_no_table_is_refused(content, code):
    assert refusal(content).code == code


def test_numbers_in_any_spelling():
    assert set(map(whole_number, ["12", "+12", "12.0", "12,00", "1.2E+01", "'12", "１２"])) == {12}
    assert set(map(whole_number, ["-12", "−12", "– 12", "12-", "(12)", "\u200e-12"])) == {-12}
    assert set(map(whole_number, ["", "1.000", "12.5", "1.25e1", "NaN", "1_2", "1 2"])) == {None}


def test_formulas_are_guarded_and_numbers_are_not():
    written = write_csv([["=1+1", "-x", "@a", "'t Hart", "'=a", -5, None]])
    assert written == b"'=1+1,'-x,'@a,'t Hart,''=a,-5,\r\n"
    assert write_csv([["é"]], bom=True) == b"\xef\xbb\xbf\xc3\xa9\r\n"


@settings(derandomize=True, database=None, deadline=None)
@given(st.text("'=+-@\t\r a,\""))
def test_guarded_text_comes_back(text):
    [[cell, _]] = csv.reader(io.StringIO(write_csv([[text, 1]]).decode(), newline=""))
    assert cell == guard(text)
    assert not cell.startswith(("=", "+", "-", "@", "\t", "\r"))
    assert unguard(cell) == text


def test_written_names_are_read_back():
    names = ["=SUM(A1)", "'t Hart", "'=x", 'Berg, "Anna"']
    rows = [["player", "rack"], *([name, rack] for rack, name in enumerate(names))]
    assert [entrant.name for entrant in read(write_csv(rows, bom=True)).entrants] == names

import io
import zipfile

import pytest

from rummitour.engine.rules import Rules
from rummitour.engine.standings import standings
from rummitour.formats.report import Column, Kind, Report
from rummitour.formats.results import read_results
from rummitour.formats.workbook import Tab, as_xlsx
from tests.builders import figures
from tests.reports.reading import played, tabs_of

COLUMNS = [Column("player", "Player", Kind.TEXT), Column("points", "Points", Kind.SIGNED)]
TRICKY = ["=1+1", "{=A1}", "@x", "'=2", "007", "http://a.example", "<r>&</r>", "a_x0041_", "1e5"]


def test_text_stays_text_and_numbers_numbers():
    rows = [{"player": name, "points": -1.5} for name in TRICKY]
    xlsx = as_xlsx([Tab("Standings", Report("=title &A", COLUMNS, rows, notes=["=note"]))], "Notes")
    tabs = tabs_of(xlsx)
    assert tabs["Standings"] == [["Player", "Points"], *([name, -1.5] for name in TRICKY)]
    assert tabs["Notes"] == [["=title &A"], ["=note"]]
    sheet = zipfile.ZipFile(io.BytesIO(xlsx)).read("xl/worksheets/sheet1.xml")
    assert b"<f" not in sheet and b"hyperlink" not in sheet


def test_any_translation_can_name_a_tab():
    empty = Report("", COLUMNS, [])
    assert len(tabs_of(as_xlsx([Tab("a/b" * 20, empty), Tab("A/B" * 20, empty)], "Notes"))) == 3


@pytest.mark.parametrize("file", ["results.xlsx", "results.csv"])
def test_our_reader_gets_the_event_back(desk, file):
    event = played(["=1+1", "'t Hart", "-Zoë", "@דוד"])
    results = read_results(desk.get(f"/desk/events/{event.slug}/print/{file}").content, Rules())
    rows = standings(results.entrants, results.stages(), Rules())
    assert [(r.rank, r.name, r.wins, r.points, r.games) for r in rows] == figures(event)

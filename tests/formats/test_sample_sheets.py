"""Sheets in the shapes that people keep. The players in tests/cases/sheets are samples."""

from datetime import date
from pathlib import Path

import pytest

from rummitour.formats.members import read_members
from tests.formats.helpers import faults, notes, read, refusal, totals

SHEETS = Path(__file__).parents[1] / "cases" / "sheets"
BASE = {"Pia": (2, 27, 3), "Ina": (1, -5, 3), "Olaf": (0, -22, 3)}
TODAY = date(2026, 12, 25)


def sheet(name):
    [path] = SHEETS.glob(f"{name}.*")
    return path.read_bytes()


def days(name, **options):
    return sorted({str(game.date) for game in read(sheet(name), **options).games})


@pytest.mark.parametrize(
    "name",
    [
        "running-totals",
        "running-totals-between-games",
        "running-total-columns",
        "totals-on-top",
        "totals-one-out",
        "unplayed-zero-rows",
        "winner-blank-and-named",
        "winner-x",
        "losers-minus-winner-zero",
        "players-in-rows",
        "players-in-rows-points",
        "counter-column",
        "nights-stacked",
        "sheet-per-night",
        "dates-without-year",
        "undated-week2",
        "renamed-week2",
    ],
)
def test_one_reading_fits_and_gives_the_three_games(name):
    assert totals(sheet(name), today=TODAY) == BASE
    assert len(read(sheet(name), today=TODAY).readings) == 1


@pytest.mark.parametrize("name", ["undated-week1", "renamed-week1"])
def test_the_first_week_has_two_of_them(name):
    assert totals(sheet(name)) == {"Ina": (1, 15, 2), "Pia": (1, 1, 2), "Olaf": (0, -16, 2)}


@pytest.mark.parametrize(
    ("name", "result"),
    [
        ("w-and-l", {"Pia": (2, 0), "Ina": (1, 0), "Olaf": (0, 0)}),
        ("first-player-dropped", {"Olaf": (1, 23), "Ina": (0, -8), "Pia": (0, -15)}),
        ("form-names-in-cells", {"Pia": (1, 6), "Ina": (1, -1), "Olaf": (0, -5)}),
        (
            "two-tables-side-by-side",
            {"Ina": (1, 15), "Ruud": (1, 11), "Sven": (1, 5), "Pia": (1, 1)}
            | {"Olaf": (0, -16), "Tess": (0, -16)},
        ),
        (
            "tables-stacked",
            {"Ina": (1, 19), "Sven": (1, 12), "Ruud": (0, -4), "Olaf": (0, -7)}
            | {"Tess": (0, -8), "Pia": (0, -12)},
        ),
    ],
)
def test_wins_and_points(name, result):
    assert {player: row[:2] for player, row in totals(sheet(name)).items()} == result


def test_a_total_that_is_one_out_gets_a_note():
    [note] = read(sheet("totals-one-out")).notes
    assert (note.code, note.place, note.values) == ("note_total_out", {"line": 5}, {"off": 1})


def test_a_column_that_is_left_out_is_named():
    content = sheet("counter-column").replace(b"Hand", b"Kierros")
    assert [note.values for note in read(content).notes] == [{"names": "Kierros"}]


@pytest.mark.parametrize(
    ("name", "option", "value", "player", "result"),
    [
        ("winner-left-blank-once", "blank", "out", "Pia", (2, 27, 3)),
        ("winner-scores-loser-zero", "cells", "won", "Ina", (2, 34, 3)),
        ("place-points", "cells", "places", "Ina", (3, 0, 3)),
    ],
)
def test_another_reading_that_fits_is_offered(name, option, value, player, result):
    _, other = read(sheet(name)).readings
    assert getattr(other.options, option) == value
    assert totals(sheet(name), **{option: value})[player] == result
    assert len(read(sheet(name), **{option: value}).readings) == 1


def test_the_blank_is_named():
    assert notes(read(sheet("winner-left-blank-once"))) == [(4, "note_blank")]


@pytest.mark.parametrize("name", ["nights-stacked", "sheet-per-night"])
def test_each_night_has_its_date(name):
    assert days(name) == ["2026-01-05", "2026-01-12"]


@pytest.mark.parametrize(
    ("options", "year"),
    [
        ({"today": TODAY}, 2026),
        ({"today": date(2026, 1, 20)}, 2025),
        ({"today": TODAY, "date": date(2024, 6, 1)}, 2024),
    ],
)
def test_dates_without_a_year(options, year):
    assert days("dates-without-year", **options) == [f"{year}-01-{day}" for day in (15, 22, 29)]
    assert notes(read(sheet("dates-without-year"), **options)) == [(2, "note_year")]


def test_a_mistyped_year_is_asked_about():
    assert faults(sheet("year-typo"), today=TODAY) == [(3, "date_in_future")]
    assert faults(sheet("year-typo")) == [(3, "date_far_off")]
    assert notes(read(sheet("year-typo"), exact_dates=False)) == [(3, "date_far_off")]
    assert days("year-typo", today=TODAY, accept_dates=True)[-1] == "2052-01-12"


def test_a_year_of_two_digits_is_asked_about():
    assert refusal(sheet("year-first-two-digits"), today=TODAY).values["choices"] == ("dmy", "ymd")
    assert days("year-first-two-digits", date_order="ymd")[0] == "2026-01-15"


def test_scores_that_do_not_add_up_are_refused_by_line():
    assert faults(sheet("two-players-not-zero-sum")) == [(2, "not_zero_sum"), (3, "not_zero_sum")]


@pytest.mark.parametrize(
    ("name", "labels"),
    [
        ("members-with-initials", ["Veldkamp (J.)", "Veldkamp (M.)", "Oosting"]),
        ("members-numbered", ["Ina Roos", "Olaf Brink", "Pia Dorn"]),
        ("form-sign-up", ["Ina Roos"]),
    ],
)
def test_member_lists(name, labels):
    assert [member.label for member in read_members(sheet(name)).members] == labels

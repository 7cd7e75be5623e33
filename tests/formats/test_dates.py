from datetime import date

import pytest

from tests.formats.helpers import faults, read, refusal, totals


def games_on(*days):
    return "date;player;rack\n" + "".join(f"{day};A;0\n{day};B;5\n" for day in days)


def dates(*days, **options):
    games = sorted(read(games_on(*days), **options).games, key=lambda game: game.line)
    return [game.date for game in games]


@pytest.mark.parametrize(
    "spelling",
    [
        "2024-03-05",
        "2024/3/5",
        "20240305",
        "2024-03-05T19:30:00Z",
        "05.03.2024",
        "Di, 5. 3. 24",
        "45356",
        "45356.8",
        "5-Mar-24",
        "Tuesday, March 5th, 2024 7:30 PM",
        "5. März 2024",
        "5 mrt 2024",
        "martes, 5 de marzo de 2024",
        "5 mars 2024",
        "5 marca 2024 r.",
        "5 марта 2024 г.",
    ],
)
def test_usual_spellings(spelling):
    assert dates(spelling) == [date(2024, 3, 5)]


def test_one_date_settles_the_column():
    assert dates("3/5/2024", "3/19/2024")[0] == date(2024, 3, 5)
    assert dates("3/5/2024", "19/3/2024")[0] == date(2024, 5, 3)


def test_otherwise_the_order_is_a_choice():
    refused = refusal(games_on("1/1/2024", "3/5/2024"))
    assert (refused.place, refused.values["choices"]) == (
        {"line": 4, "column": "date"},
        ("dmy", "mdy"),
    )
    assert dates("3/5/2024", date_order="mdy") == [date(2024, 3, 5)]


def test_doubts_that_cannot_change_the_standings_need_not_stop_them():
    assert totals(games_on("3/5/2024", "4/5/2024"), exact_dates=False)["A"] == (2, 10, 2)
    games = read(games_on("5 March", "12 March"), exact_dates=False).games
    assert [(game.date, game.round) for game in games] == [(None, 1), (None, 2)]


def test_doubts_that_can_still_do():
    assert refusal(games_on("3/5/2024", "2024-03-05"), exact_dates=False).code == "which_date_order"


def test_faulty_dates():
    assert faults(games_on("19/3/2024", "20/3/2024", "3/21/2024"))[0] == (6, "date_other_order")
    assert faults(games_on("2024-02-30"))[0] == (2, "date_unreadable")
    assert faults(games_on("5 March"))[0] == (2, "date_unreadable")


@pytest.mark.parametrize("spelling", ["15.01.", "15/1", "Jan 15", "15 de enero", "15 января"])
def test_a_date_without_a_year_is_the_latest_past_one(spelling):
    assert dates(spelling, today=date(2026, 1, 14)) == [date(2025, 1, 15)]


def test_dates_without_a_year_may_cross_new_year():
    crossing = [date(2025, 12, 15), date(2026, 1, 5)]
    assert dates("15 Dec", "5 Jan", today=date(2026, 12, 25)) == crossing
    assert dates("15 Dec", "5 Jan", date=date(2026, 1, 5)) == crossing


def test_two_digit_years_are_asked_about_only_if_the_year_may_be_first():
    today = date(2026, 12, 25)
    assert dates("15/01/26", "22/01/26", today=today) == [date(2026, 1, 15), date(2026, 1, 22)]
    assert dates("15-01-26", today=today) == [date(2026, 1, 15)]
    assert refusal(games_on("26.01.15", "26.01.22"), today=today).code == "which_year"
    assert refusal(games_on("25-03-04"), today=today).values["choices"] == ("dmy", "ymd")


def test_a_date_far_from_its_neighbours_is_asked_about():
    assert faults(games_on("2025-01-05", "2024-01-12", "2025-01-19")) == [(4, "date_far_off")]
    assert faults(games_on("2015-01-05", "2025-01-12", "2025-01-19")) == [(2, "date_far_off")]
    assert len(dates("2022-05-05", "2023-05-12", "2024-05-19")) == 3

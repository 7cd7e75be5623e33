"""Typing in a paper sheet."""

import uuid

import pytest

from rummitour.club.actions.members import add_member, edit_member, set_archived
from rummitour.club.models import Player
from rummitour.events.loading import current_state
from rummitour.events.models import Game
from tests.builders import DAY, enter, figures, next_round, night, text_of
from tests.desk.acting import address, hidden, press

JSON = {"Accept": "application/json"}
NAMES = ["Cleo", "ann", "Dora"]
RACKS = [[0, 5, "3 J"], [7, 0, 2], [4, 9, 0]]


@pytest.fixture
def event(db):
    return night(["Ann", "Bert Olsen", "Cleo"], kind="open")


def sheet(names, rows, first=1, **more):
    cells = {
        f"cell-{row}-{column}": text
        for row, texts in enumerate(rows, first)
        for column, text in enumerate(texts, 1)
    }
    heads = {f"name-{column}": name for column, name in enumerate(names, 1)}
    return {"token": uuid.uuid4(), "detail": "racks", "date": DAY, **heads, **cells, **more}


def test_one_save_stores_every_game_in_the_papers_order_and_opens_the_next(desk, event):
    sent = sheet(NAMES, RACKS)
    for _ in range(2):
        answer = desk.post(address("sheet", event), sent, follow=True)
    assert "Saved: 3 games" in text_of(answer) and hidden(answer, "name-1") == ""
    assert figures(event) == [(1, "Cleo", 1, 27, 3), (2, "Ann", 1, -5, 3), (3, "Dora", 1, -22, 3)]
    assert [played.players for played in current_state(event).games] == [[3, 1, 4]] * 3
    assert hidden(answer, "date") == DAY.isoformat()


@pytest.mark.parametrize(
    ("names", "last_row", "fault"),
    [
        (NAMES, [4, "", 0], "Fill this in"),
        (NAMES, [0, 9, 0], "out"),
        (NAMES, [4, "5 77", 0], "77"),
        (NAMES, [4, 9, 0, 6], "Type a name above"),
        (NAMES, ["N", 9, 0], "no penalty"),
        (["Cleo", "Ann", "ANN"], [4, 9, 0], "on the sheet twice"),
    ],
)
def test_one_fault_stores_nothing_and_keeps_the_grid(desk, event, names, last_row, fault):
    answer = desk.post(address("sheet", event), sheet(names, [*RACKS[:2], last_row]))
    assert fault in " ".join(t for t, bad in answer.context["form"].marks().values() if bad)
    assert hidden(answer, "cell-1-3") == "3 J"
    assert (Game.objects.count(), Player.objects.count()) == (0, 3)


def test_signed_scores_are_checked_and_remembered(desk, event):
    rows = [["+12", "−5", "-7"], [-3, 3, "–"], [], [0, -4, 5]]
    marks = desk.post(
        address("sheet", event), sheet(NAMES, rows, detail="scores", preview=""), headers=JSON
    ).json()
    assert marks["cell-1-1"] == ["+12 ★", False] and marks["total-1"] == ["+9", False]
    assert marks["name-3"] == ["New member", False] and marks["cell-4-0"][1]
    assert not Game.objects.exists()
    answer = desk.post(
        address("sheet", event), sheet(NAMES, rows[:3], detail="scores"), follow=True
    )
    assert figures(event) == [(1, "Cleo", 1, 9, 2), (2, "Ann", 1, -2, 2), (3, "Dora", 0, -7, 1)]
    assert answer.context["form"].detail == "scores"


def test_a_sheet_typed_a_second_time_is_asked_about_but_equal_rows_are_not(desk, event):
    assert "Saved: 2 games" in press(desk, "sheet", event, **sheet(NAMES, [RACKS[0]] * 2))
    again = sheet(NAMES[::-1], [RACKS[1][::-1], RACKS[0][::-1]])
    asked = desk.post(address("sheet", event), again)
    assert "has exactly this result" in text_of(asked) and Game.objects.count() == 2
    press(desk, "sheet", event, **again, confirmed=hidden(asked, "confirmed"))
    assert Game.objects.count() == 4


def test_the_next_sheet_typed_into_a_saved_page_replaces_nothing(desk, event):
    first = sheet(NAMES, RACKS[:1])
    press(desk, "sheet", event, **first)
    second = sheet(NAMES, RACKS[1:], token=first["token"])
    asked = desk.post(address("sheet", event), second)
    assert "Not saved yet" in text_of(asked) and Game.objects.count() == 1
    press(desk, "sheet", event, **second | {"token": hidden(asked, "token")})
    assert figures(event)[0] == (1, "Cleo", 1, 27, 3)


@pytest.mark.parametrize("name", ["Bert", "Bert Olson"])
def test_a_new_name_that_is_nearly_a_members_is_asked_about(desk, event, name):
    asked = press(desk, "sheet", event, **sheet(["Ann", name], [[0, 5]]))
    assert "there is Bert Olsen already" in asked and Player.objects.count() == 3


def test_a_drawn_tables_sheet_mirrors_the_print_and_leads_to_the_next_table(desk):
    event = night(8, "tournament", ["games_per_round=3"])
    seats = next_round(event, "rank").tables[1].seats
    form = desk.get(address("table-sheet", event, 1, 1)).context["form"]
    assert (list(form.typed.values()), len(form.rows)) == ([f"P0{p}" for p in seats], 3)

    enter(event, [0, 1, 2, 3])
    names = ["P04", "P03", "P02", "P01"]
    sent = sheet(names, [[0, "n", 5, 6], [1, 2, 3, 0]], first=2)
    answer = desk.post(address("table-sheet", event, 1, 1), sent)
    assert answer.url == address("table-sheet", event, 1, 2)
    assert figures(event)[:2] == [(1, "P01", 2, 6, 3), (2, "P04", 1, 107, 3)]
    assert [played.players for played in current_state(event).games] == [seats] * 3


def test_a_tables_sheet_replaces_no_result_and_takes_no_stranger(desk):
    event = night(8)
    next_round(event, "rank")
    enter(event, [0, 1, 2, 3])
    names, rows = ["P01", "P02", "P03", "P04"], [[9, 0, 2, 3], [0, 5, 5, 5]]
    said = press(desk, "table-sheet", event, 1, 1, **sheet(names, rows))
    assert "Someone has just entered another result" in said
    said = press(desk, "table-sheet", event, 1, 1, **sheet([*names[:3], "P08"], rows[1:], first=2))
    assert "Nobody with this name plays here" in said and Game.objects.count() == 1


def test_an_old_sheet_typed_again_is_asked_about_however_much_was_played_since(desk, event):
    press(desk, "sheet", event, **sheet(NAMES, RACKS))
    press(
        desk, "sheet", event, **sheet(NAMES, [[0, n, 1] for n in range(1, 22)], date="2026-03-06")
    )
    assert "has exactly this result" in press(desk, "sheet", event, **sheet(NAMES, RACKS))
    assert Game.objects.count() == 24


def test_an_old_spelling_or_an_archived_member_is_not_called_new(desk, event):
    set_archived(add_member("Otto"), True)
    edit_member(Player.objects.get(name="Cleo"), "Cleo Smit", "", "", "")
    sent = sheet(["Cleo", "otto", "Dora"], RACKS)
    marks = desk.post(address("sheet", event), sent | {"preview": ""}, headers=JSON).json()
    assert [marks[f"name-{column}"][0] for column in (1, 2, 3)] == ["Cleo Smit", "", "New member"]
    press(desk, "sheet", event, **sent)
    assert [row[1] for row in figures(event)] == ["Cleo Smit", "Otto", "Dora"]


@pytest.mark.parametrize(
    ("detail", "rows"),
    [("racks", [*RACKS, [11, 14, 35]]), ("scores", [[9, -4, -5], [-2, 2, "–"], [7, -2, -5]])],
)
def test_a_row_of_totals_is_not_taken_for_a_game_without_a_question(desk, event, detail, rows):
    sent = sheet(NAMES, rows, detail=detail)
    asked = desk.post(address("sheet", event), sent)
    assert "looks like the totals" in text_of(asked) and not Game.objects.exists()
    press(desk, "sheet", event, **sent, confirmed=hidden(asked, "confirmed"))
    assert Game.objects.count() == len(rows)


@pytest.mark.parametrize(("detail", "row"), [("racks", [0, 5, 33]), ("scores", [38, -5, -33])])
def test_a_game_is_recognised_whether_it_has_tiles_totals_or_scores(desk, event, detail, row):
    press(desk, "sheet", event, **sheet(NAMES, [[0, 5, "3 J"]]))
    said = press(desk, "sheet", event, **sheet(NAMES[::-1], [row[::-1]], detail=detail))
    assert "Game 1 has exactly this result" in said and Game.objects.count() == 1


def test_a_wrong_name_on_a_started_tables_sheet_can_be_mended(desk):
    event = night(["Ann", "Bert"])
    next_round(event, "rank")
    enter(event, [0, 4])
    answer = desk.post(address("table-sheet", event, 1, 1), sheet(["Ann", "Bret"], [[0, 9]], 2))
    assert answer.content.decode().count("readonly") == 1

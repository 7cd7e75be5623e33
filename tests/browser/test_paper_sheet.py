"""Paper sheets, typed up without a mouse."""

import pytest
from playwright.sync_api import expect

from rummitour.club.actions.members import add_member
from rummitour.club.models import Player
from rummitour.events.models import Game
from tests.browser.checks import PHONE, scrolls_sideways, violations
from tests.builders import enter, figures, next_round, night

pytestmark = [pytest.mark.browser, pytest.mark.django_db(transaction=True)]


def type_row(page, cells, last_key="Enter"):
    for number, cell in enumerate(cells, 1):
        page.keyboard.type(str(cell))
        page.keyboard.press(last_key if number == len(cells) else "Tab")


def paste(page, text):
    page.evaluate(
        """(text) => {
          const clipboardData = new DataTransfer();
          clipboardData.setData("text/plain", text);
          const options = { clipboardData, bubbles: true, cancelable: true };
          document.activeElement.dispatchEvent(new ClipboardEvent("paste", options));
        }""",
        text,
    )


def open_sheet(open_desk, *viewport):
    for name in ["Ann", "Bert", "Cleo", "Dirk"]:
        add_member(name)
    event, page = night([], kind="open"), open_desk(*viewport)
    page.goto(f"/desk/events/{event.slug}/")
    with page.expect_navigation():
        page.get_by_role("link", name="Enter a paper sheet").click()
    return event, page


def test_five_sheets_of_three_games_take_five_saves_and_no_mouse(open_desk):
    event, page = open_sheet(open_desk)
    for sheet in range(1, 6):
        type_row(page, ["c", "a", "d", "b"])
        type_row(page, [0, sheet, 20, "3 7"])
        type_row(page, [sheet, 0, 20, "J"])
        type_row(page, [0, 1, 1, sheet])
        if sheet == 2:
            expect(page.locator("tfoot tr").last).to_contain_text("+34")
            assert violations(page) == []
        page.keyboard.press("Enter")
        with page.expect_navigation():
            page.keyboard.press("Enter")
        assert Game.objects.count() == 3 * sheet
    assert figures(event) == [
        (1, "Cleo", 10, 175, 15),
        (2, "Ann", 5, 245, 15),
        (3, "Dirk", 0, -205, 15),
        (4, "Bert", 0, -215, 15),
    ]
    assert Player.objects.count() == 4


def test_a_new_name_that_begins_like_a_known_one_stays_as_typed(open_desk):
    _, page = open_sheet(open_desk)
    type_row(page, ["Annabel", "Bertha"])
    expect(page.get_by_label("Player 1")).to_have_value("Annabel")
    expect(page.get_by_label("Player 2")).to_have_value("Bertha")
    expect(page.locator("#name-1-mark")).to_contain_text("ew")


def test_pasted_scores_show_their_fault_and_nothing_is_saved_until_it_is_mended(open_desk):
    event, page = open_sheet(open_desk)
    page.get_by_label("Scores, with their signs").check()
    page.get_by_label("Player 1").focus()
    paste(page, "Bert\tAnn\tEva\r\n+12\t-5\t-7\r\n-3\t9\t-4\r\n")
    expect(page.locator("tbody[data-row='2'] .fault:not(:empty)")).to_be_visible()
    with page.expect_navigation():
        page.keyboard.press("Control+Enter")
    assert not Game.objects.exists() and not Player.objects.filter(name="Eva").exists()
    expect(page.locator("[name=cell-2-1]")).to_be_focused()
    page.locator("[name=cell-2-2]").fill("7")
    with page.expect_navigation():
        page.keyboard.press("Control+Enter")
    assert figures(event) == [(1, "Bert", 1, 9, 2), (2, "Ann", 1, 2, 2), (3, "Eva", 0, -11, 2)]
    expect(page.get_by_label("Scores, with their signs")).to_be_checked()


def test_the_sheet_of_a_drawn_table_has_its_names_and_opens_the_next_table(open_desk):
    event = night(8, settings=["games_per_round=2"])
    table = next_round(event, "rank").tables[1]
    enter(event, [0, 1, 2, 3])
    page = open_desk()
    page.goto(f"/desk/events/{event.slug}/")
    page.goto(f"/desk/events/{event.slug}/rounds/1/tables/1/sheet/")
    expect(page.get_by_label("Player 1")).to_have_value(f"P{table.seats[0]:02}")
    type_row(page, [5, 0, 6, 7])
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", level=1)).to_contain_text("table 2")
    assert Game.objects.count() == 2


def test_a_phone_scrolls_the_grid_and_not_the_page(open_desk):
    _, page = open_sheet(open_desk, PHONE)
    paste(page, "A\tB\tC\tD\tE\tF")
    expect(page.get_by_label("Player 6")).to_have_value("F")
    assert not scrolls_sideways(page)

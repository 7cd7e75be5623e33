"""Open play at the desk and on a phone, and corrections of who played."""

import datetime

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from rummitour.club.actions.members import add_member
from rummitour.club.models import Player
from rummitour.events.models import Event, TableReport
from tests.browser.checks import PHONE, rack, scrolls_sideways, violations
from tests.builders import add_game, enter, figures, next_round, night

pytestmark = [pytest.mark.browser, pytest.mark.django_db(transaction=True)]


def tap_players(page, *names):
    for name in names:
        page.locator("#candidates").get_by_text(name, exact=True).click()


def follow(page, name):
    with page.expect_navigation():
        page.get_by_role("link", name=name).first.click()


def test_new_company_costs_one_tap_for_each_player(open_desk):
    for name in ["Ann", "Bert", "Cleo", "Dirk", "Søren"]:
        add_member(name)
    page = open_desk()
    follow(page, "Open play")
    page.get_by_role("button", name="Start").click()
    follow(page, "Add a game")
    tap_players(page, "Cleo", "Ann")
    for typed in ("soren", "Eva Nieuw"):
        page.get_by_label("Find a name, or type a new one").fill(typed)
        page.keyboard.press("Enter")
    page.keyboard.press("Enter")
    for held in ("3 7", "0", "J", "4"):
        page.keyboard.type(held)
        if held != "4":
            page.keyboard.press("Enter")
    expect(page.locator("#verdict")).to_have_text("Ann wins.")
    assert violations(page) == []
    page.keyboard.press("Enter")
    expect(page.locator("#spoken")).to_contain_text("Saved: Game 1. Ann wins.")

    follow(page, "Same players again")
    for name, held in {"Cleo": 0, "Ann": 1, "Søren": 2, "Eva Nieuw": 3}.items():
        rack(page, name).fill(str(held))
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_role("heading", name="2 games")).to_be_visible()
    assert figures(Event.objects.get()) == [
        (1, "Ann", 1, 43, 2),
        (2, "Cleo", 1, -4, 2),
        (3, "Eva Nieuw", 0, -7, 2),
        (4, "Søren", 0, -32, 2),
    ]
    assert Player.objects.count() == 6


def test_a_rack_does_not_pass_to_the_next_player_who_takes_the_seat(open_desk):
    event = night(["Ann", "Bert", "Cleo"], kind="open")
    page = open_desk()
    page.goto(f"/desk/events/{event.slug}/")
    follow(page, "Add a game")
    tap_players(page, "Ann", "Bert")
    rack(page, "Ann").fill("12")
    rack(page, "Bert").fill("0")
    tap_players(page, "Ann", "Cleo")
    expect(rack(page, "Cleo")).to_have_value("")
    expect(rack(page, "Bert")).to_have_value("0")


def test_a_phone_keeps_its_game_offline_and_it_counts_once(open_desk, open_page):
    event = night(["Ann", "Bert", "Cleo"], kind="open", visibility="room")
    add_game(event, {1: 0, 2: 5})
    phone = open_page(PHONE, has_touch=True, is_mobile=True)
    phone.goto(f"/r/{event.room_key}/")
    follow(phone, "Add a game")
    tap_players(phone, "Cleo", "Bert")
    phone.get_by_label("Find a name, or type a new one").fill("Dora")
    phone.get_by_role("button", name="Add", exact=True).tap()
    for name, held in {"Cleo": "0", "Bert": "3 7", "Dora": "9"}.items():
        rack(phone, name).fill(held)
    phone.reload()
    expect(rack(phone, "Dora")).to_have_value("9")
    assert not scrolls_sideways(phone) and violations(phone) == []

    phone.context.set_offline(True)
    phone.get_by_role("button", name="Send to the desk").tap()
    expect(phone.get_by_text("Not confirmed yet")).to_be_visible()
    # Before iOS 15.5 the form is not locked, and a stray tap must not stop the sending.
    phone.evaluate("document.getElementById('entry').dispatchEvent(new Event('input'))")
    # The first attempt reaches the server, but its answer is lost.
    phone.route("**/games/new/", lambda route: (route.fetch(), route.abort()), times=1)
    phone.context.set_offline(False)
    expect(phone.get_by_text("Waiting for the desk")).to_be_visible(timeout=20_000)
    assert TableReport.objects.count() == 1

    desk = open_desk()
    desk.goto(f"/desk/events/{event.slug}/")
    desk.get_by_role("button", name="Accept all undisputed").click()
    expect(phone.get_by_text("Counted").first).to_be_visible(timeout=20_000)
    assert figures(event)[0] == (1, "Cleo", 1, 19, 1)
    follow(phone, "Add a game")
    expect(phone.locator(".seat:visible")).to_have_count(0)


@pytest.mark.parametrize("because", ["it is recorded already", "it is a week old"])
def test_a_draft_does_not_come_back_in_the_next_games_form(open_page, because):
    event = night(["Ann", "Bert"], kind="open", visibility="room")
    add_game(event, {1: 0, 2: 5}, event.club.today())
    phone = open_page(PHONE, has_touch=True, is_mobile=True)
    phone.goto(f"/r/{event.room_key}/games/new/?like=1")
    rack(phone, "Ann").fill("0")
    rack(phone, "Bert").fill("5")
    if because == "it is recorded already":
        phone.get_by_role("button", name="Send to the desk").tap()
        expect(phone.locator(".note.error").filter(has_text="recorded already")).to_be_visible()
        phone.wait_for_load_state()
    else:
        phone.clock.set_fixed_time(timezone.now() + datetime.timedelta(days=7))
    follow(phone, "Back")
    follow(phone, "These players again")
    expect(rack(phone, "Bert")).to_have_value("")


def test_a_drawn_night_takes_an_extra_game(open_desk):
    event = night(8)
    next_round(event, "rank")
    page = open_desk()
    page.goto(f"/desk/events/{event.slug}/")
    follow(page, "extra game")
    tap_players(page, "P01", "P08")
    rack(page, "P01").fill("7")
    rack(page, "P08").fill("0")
    page.get_by_role("button", name="Save").click()
    expect(page.locator("#spoken")).to_contain_text("P08 wins.")
    assert figures(event)[0] == (1, "P08", 1, 7, 1)


def test_the_right_player_is_put_in_and_the_correction_is_undone(open_desk):
    event = night(8)
    next_round(event, "rank")
    enter(event, [0, 1, 2, 3])
    enter(event, [0, 10, 20, 30], table=2)
    add_member("Zoe")
    page = open_desk()
    page.goto(f"/desk/events/{event.slug}/corrections/")
    follow(page, "P05")
    page.get_by_text("sat at each other").click()
    page.get_by_text("another spelling").click()
    assert violations(page) == []
    page.get_by_label("Who really played?").select_option(label="Zoe")
    page.get_by_label("In which games?").select_option("event")
    page.get_by_role("button", name="Put the right player in").click()
    expect(page.get_by_role("heading", name="Corrections so far")).to_be_visible()
    assert figures(event)[0] == (1, "Zoe", 1, 60, 1)
    with page.expect_navigation():
        page.get_by_role("button", name="Undo").first.click()
    assert figures(event)[0] == (1, "P05", 1, 60, 1)

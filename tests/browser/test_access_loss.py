"""Open pages that lose their access, and get it back."""

import pytest
from playwright.sync_api import expect

from rummitour.events.actions import lifecycle, room
from rummitour.events.models import Event
from tests.browser.checks import PHONE
from tests.browser.test_room import POLL_QUICKLY
from tests.builders import add_game
from tests.open_play_samples import open_play

pytestmark = [pytest.mark.browser, pytest.mark.django_db(transaction=True)]
HOME = "/events/sample-open-play/"


def test_a_phone_is_told_to_scan_the_new_code_and_then_recovers(open_page):
    event, phone = open_play(visibility="room"), open_page(PHONE)
    phone.context.add_init_script(POLL_QUICKLY)
    phone.goto(f"/r/{event.room_key}/")
    phone.goto(HOME)
    room.renew_room_key(event, None)
    reloaded = phone.context.new_page()
    reloaded.goto(HOME + "tables/")
    for page in (phone, reloaded):
        expect(page.get_by_text("scan the new code")).to_be_visible()
    expect(phone.get_by_text("Sample Ada").first).to_be_hidden()

    phone.context.new_page().goto(f"/r/{Event.objects.get().room_key}/")
    for page in (phone, reloaded):
        expect(page.get_by_text("Sample Ada").first).to_be_visible()
        expect(page.get_by_text("scan the new code")).to_have_count(0)


def test_a_visitors_projector_comes_back_when_the_event_does(open_page):
    event, wall = open_play(visibility="public"), open_page()
    wall.add_init_script(POLL_QUICKLY)
    wall.goto(HOME + "projector/")
    lifecycle.set_visibility(event, None, "private")
    expect(wall.get_by_text("scan the new code")).to_be_visible()
    lifecycle.set_visibility(event, None, "public")
    expect(wall.locator("#standings").get_by_text("Sample Dov")).to_be_visible()


def test_signing_out_closes_the_desk_but_not_the_projector(open_desk):
    event, desk = open_play(), open_desk()
    desk.context.add_init_script(POLL_QUICKLY)
    wall, standings = desk.context.new_page(), desk.context.new_page()
    wall.goto(HOME + "projector/")
    standings.goto(f"/desk{HOME}standings/")
    desk.context.clear_cookies(name="rummitour-session")
    add_game(event, {4: 0, 1: 99})
    expect(wall.locator("#standings").get_by_text("+76")).to_be_visible()
    expect(standings.get_by_role("link", name="You are signed out")).to_be_visible()
    expect(standings.get_by_text("Sample Ada").first).to_be_hidden()

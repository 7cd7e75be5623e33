"""A desk, two phones and a projector."""

import pytest
from playwright.sync_api import expect

from rummitour.club.actions.members import add_member
from rummitour.events.actions.entries import enter_members
from rummitour.events.actions.lifecycle import finish
from rummitour.events.actions.reseating import join_table
from rummitour.events.actions.room import start_clock
from rummitour.events.models import TableReport
from tests.browser.checks import PHONE
from tests.builders import figures, next_round, night, play_round

pytestmark = [pytest.mark.browser, pytest.mark.django_db(transaction=True)]
# A busy machine may need several polls to show a change.
expect.set_options(timeout=20_000)
# Runs the three-second timers of polling and retrying ten times as fast.
POLL_QUICKLY = """{
  const original = window.setTimeout;
  window.setTimeout = (work, delay) => original(work, delay === 3000 ? 300 : delay);
}"""


def type_game(phone, racks):
    """Opens the form for game 1, and types the rack of each named player."""
    # Wait for the load event: the scripts that save a draft have not run before it.
    with phone.expect_navigation():
        phone.get_by_role("link", name="Report game 1").click()
    for name, held in racks.items():
        phone.locator(".seat", has_text=name).get_by_role("textbox").fill(str(held))


def send(phone):
    phone.get_by_role("button", name="Send to the desk").click()


def test_a_round_with_a_conflict_and_a_dropped_connection(open_desk, open_page):
    event = night(8, settings=["games_per_round=1"], visibility="room")
    next_round(event, "rank")
    links = {key.number: f"/t/{key.secret}/" for key in event.table_keys.all()}
    desk, wall = open_desk(), open_desk()
    one, other = (open_page(PHONE, has_touch=True, is_mobile=True) for _ in range(2))
    for page in (desk, wall, one, other):
        page.add_init_script(POLL_QUICKLY)
    desk.goto(f"/desk/events/{event.slug}/")
    wall.goto(f"/events/{event.slug}/projector/")
    desk.get_by_text("Clock and announcement").click()
    desk.get_by_label("On the wall and the phones").fill("Tea is")

    # Both phones at table 1 report, and disagree.
    for phone, misread in ((one, 16), (other, 61)):
        phone.goto(links[1])
        type_game(phone, {"P01": 0, "P02": 5, "P03": misread, "P04": 3})
    for phone in (one, other):
        send(phone)
        expect(phone.get_by_text("has arrived at the desk").first).to_be_visible()
    expect(desk.get_by_text("1 game is disputed")).to_be_visible()
    desk.keyboard.type(" ready")
    desk.keyboard.press("Enter")
    expect(wall.get_by_text("Tea is ready")).to_be_visible()

    # At table 2 the page reloads, the Wi-Fi drops, and then the answer is lost on its way back.
    other.goto(links[2])
    type_game(other, {"P05": 9, "P06": 0, "P07": "3 7 J", "P08": 1})
    other.reload()
    expect(other.locator(".seat", has_text="P07").get_by_role("textbox")).to_have_value("3 7 J")
    other.context.set_offline(True)
    send(other)
    expect(other.get_by_text("Not confirmed yet")).to_be_visible()
    assert not TableReport.objects.filter(table__number=2).exists()
    other.route("**/games/1/", lambda route: (route.fetch(), route.abort()), times=1)
    other.context.set_offline(False)
    expect(other.get_by_text("Waiting for the desk")).to_be_visible()
    assert TableReport.objects.filter(table__number=2).count() == 1

    other.get_by_role("button", name="Call the referee").click()
    desk.get_by_role("button", name="Dealt with").click()
    desk.get_by_role("button", name="Accept all undisputed").click()
    desk.locator(".card .card", has_text="−16").get_by_role("button", name="This is right").click()
    expect(desk.get_by_text("All results are in.")).to_be_visible()
    expect(one.get_by_text("Counted")).to_be_visible()
    assert figures(event)[:2] == [(1, "P06", 1, 50, 1), (2, "P01", 1, 24, 1)]
    expect(wall.locator("#standings li").first).to_contain_text("P06")

    wall.context.set_offline(True)
    expect(wall.get_by_text("No connection")).to_be_visible()
    finish(event, None)
    wall.context.set_offline(False)
    expect(wall.locator("#podium .place-1")).to_be_visible()
    expect(wall.get_by_text("No connection")).to_be_hidden()


@pytest.mark.parametrize(
    "screen", [{"width": 1920, "height": 1080}, {"width": 1280, "height": 720}]
)
def test_120_names_turn_by_themselves_in_order_with_none_cut_off(open_page, screen):
    names = [
        f"Player {n:03}" + " van der Meulen-Konstantinopolskaya" * (n % 9 == 0) for n in range(120)
    ]
    event = night(names, visibility="public")
    next_round(event, "random")
    page = open_page(screen)
    page.clock.install()
    page.goto(f"/events/{event.slug}/projector/")
    shown = []
    while len(shown) < len(names):
        shown += page.locator("#seating li:visible bdi").all_inner_texts()
        assert page.evaluate(
            """[...document.querySelectorAll("li:not([hidden])")].every((item) => {
                const box = item.getBoundingClientRect();
                return box.bottom <= innerHeight && box.right <= innerWidth
                    && item.querySelector("bdi").getBoundingClientRect().height <= box.height;
            })"""
        )
        page.clock.run_for(10_000)
    assert shown == names


def test_the_clock_ignores_a_phones_own_time_and_a_hidden_tab_stops_asking(open_page):
    event = night(4, visibility="public")
    next_round(event)
    play_round(event)
    start_clock(event, None, 40)
    page = open_page(PHONE)
    page.clock.install(time="2001-01-01T12:00:00")
    page.goto(f"/events/{event.slug}/players/1/")
    # Only the script can fill the clock again, and it does so once a poll has been answered.
    page.get_by_role("timer").evaluate("clock => (clock.textContent = '')")
    expect(page.get_by_role("timer")).to_contain_text("39:")

    page.evaluate("Object.defineProperty(document, 'hidden', { value: true })")
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    page.clock.fast_forward("05:00")
    expect(page.get_by_role("timer")).to_contain_text("34:")
    assert asked == []


def test_the_turn_timer_passes_on_and_rings(open_page):
    event = night(["Ada", "Ben"], settings=["turn_seconds=30"], visibility="public")
    next_round(event)
    page = open_page(PHONE)
    page.add_init_script(
        "OscillatorNode.prototype.start = () => (window.rang = true);"
        "OscillatorNode.prototype.stop = () => {}"
    )
    page.clock.install()
    page.goto(f"/events/{event.slug}/timer/?table=1")
    first = page.locator(".turn:visible").inner_text()
    page.locator("#face").click()
    page.clock.fast_forward(31_000)
    expect(page.locator("#face")).to_contain_text("Time is up")
    assert page.evaluate("window.rang")
    page.locator("#face").click()
    assert {first, page.locator(".turn:visible").inner_text()} == {"Ada", "Ben"}


def test_a_draft_from_before_a_latecomer_sat_down_does_not_drop_them(open_page):
    event = night(3, visibility="room")
    next_round(event)
    phone = open_page(PHONE)
    phone.goto(f"/t/{event.table_keys.get().secret}/")
    type_game(phone, {"P02": 17})
    [late] = enter_members(event, None, [add_member("Late")])
    join_table(event, None, 1, late.serial, 1)
    phone.reload()
    expect(phone.locator(".seat", has_text="P02").get_by_role("textbox")).to_have_value("17")
    expect(phone.locator(".seat:visible")).to_have_count(4)

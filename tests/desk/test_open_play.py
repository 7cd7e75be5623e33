"""Games that were not drawn: open play at the desk, and a night's extra games."""

import datetime
import re
import uuid

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from rummitour.club.actions.members import add_member
from rummitour.club.models import Club, Player
from rummitour.engine.rules import PRESETS
from rummitour.engine.standings import Stage, standings
from rummitour.events.actions import games, lifecycle, quick, rulings
from rummitour.events.game_data import fingerprint
from rummitour.events.loading import current_state, load_state
from rummitour.events.models import Event, Game, Rack
from tests.builders import DAY, add_game, enter, figures, game_of, next_round, night, text_of
from tests.desk.acting import address, hidden, open_game, press, racks, read


@pytest.fixture
def event(db):
    return night(["Ann", "Bert", "Cleo"], kind="open", name="Café")


def add(desk, event, players, typed, **more):
    return press(desk, "add-game", event, **open_game(players, typed, **more))


def test_it_starts_without_players_and_a_game_enters_members_and_newcomers(desk):
    new = {"name": "Office", "date": DAY, "rules": "standard"}
    assert "No games yet" in text_of(desk.post("/desk/new/open-play/", new, follow=True))
    event, member = Event.objects.get(), add_member("Ann")
    page = add(desk, event, [f"m{member.pk}", "new: Bert ", "new:Cleo"], [0, "5 J", 16])
    assert "Saved: Game 1. Ann wins." in page
    assert figures(event) == [(1, "Ann", 1, 51, 1), (2, "Cleo", 0, -16, 1), (3, "Bert", 0, -35, 1)]
    add(desk, event, ["new:ANN", "e2"], [4, 0])
    assert (Player.objects.count(), event.entries.count()) == (3, 3)


def test_a_refused_game_adds_no_newcomer_and_keeps_what_was_typed(desk, event):
    response = desk.post(address("add-game", event), open_game(["e1", "new:Dora"], [0, "3 77"]))
    assert "Dora" in text_of(response) and 'value="3 77"' in response.content.decode()
    lifecycle.finish(event, None)
    assert "finished and locked" in add(desk, event, ["e1", "new:Dora"], [0, 3])
    assert not Player.objects.filter(name="Dora").exists()


def test_recent_company_comes_first_and_the_same_players_are_one_tap_away(desk, event):
    add_member("Aaron")
    add_game(event, {3: 0, 2: 5})
    page = desk.get(address("add-game", event)).content.decode()
    assert re.findall(r'data-name="(\w+)"', page) == ["Cleo", "Bert", "Ann", "Aaron"]
    again = desk.get(address("add-game", event), {"like": 1})
    assert [hidden(again, f"who-{seat}") for seat in (1, 2, 3)] == ["e3", "e2", ""]


def test_without_a_script_the_ticks_are_seated_first_and_nothing_is_saved_unseen(desk, event):
    ticked = {"company": ["e1", "e3"], "newcomer": "Dora", "date": DAY, "winner": 1}
    response = desk.post(address("add-game", event) + "?as=winner", ticked)
    assert [hidden(response, f"who-{seat}") for seat in (1, 2, 3)] == ["e1", "e3", "new:Dora"]
    assert not Game.objects.exists()


def test_an_unticked_players_rack_does_not_go_to_the_next(desk, event):
    sent = open_game(["e1", "e2"], [0, 41]) | {"company": ["e1", "e3"]}
    assert 'value="41"' not in desk.post(address("add-game", event), sent).content.decode()
    assert not Game.objects.exists()


def test_one_form_sent_twice_counts_once_and_a_changed_one_replaces_nothing(desk, event):
    id = uuid.uuid4()
    pages = [add(desk, event, ["e1", "e2"], [0, 5], id=id) for _ in range(2)]
    assert ["no game was added" in page for page in pages] == [False, True]
    changed = desk.post(address("add-game", event), open_game(["e1", "e2"], [9, 0], id=id))
    assert "Not saved yet" in text_of(changed) and Game.objects.count() == 1
    add(desk, event, ["e1", "e2"], [9, 0], id=hidden(changed, "id"))
    assert figures(event) == [(1, "Bert", 1, 4, 2), (2, "Ann", 1, -4, 2)]


def test_the_same_result_in_another_order_is_asked_about_on_the_same_date_only(desk, event):
    add(desk, event, ["e1", "e2"], [0, 5])
    add(desk, event, ["e1", "e2"], [0, 5], date=DAY - datetime.timedelta(days=1))
    asked = desk.post(address("add-game", event), open_game(["e2", "e1"], ["2 3", 0]))
    assert "Game 1 has exactly this result" in text_of(asked) and Game.objects.count() == 2
    add(desk, event, ["e2", "e1"], ["2 3", 0], confirmed=hidden(asked, "confirmed"))
    assert Game.objects.count() == 3


def test_a_date_in_the_future_is_refused(desk, event):
    later = Club.current().today() + datetime.timedelta(days=30)
    assert "in the future" in add(desk, event, ["e1", "e2"], [0, 5], date=later)


def test_a_game_is_corrected_removed_and_restored_with_its_date_and_note(desk, event):
    add_game(event, {1: 0, 2: 5})
    id, earlier = Game.objects.get().uuid, DAY - datetime.timedelta(days=3)
    seen = hidden(desk.get(address("game-by-id", event, id)), "seen")
    fixed = open_game(["e1", "e3"], [0, 7], seen=seen, date=earlier, note="At the <window>")
    assert "Replaced: Game 1" in press(desk, "game-by-id", event, id, **fixed)
    assert figures(event) == [(1, "Ann", 1, 7, 1), (2, "Cleo", 0, -7, 1)]
    stale = open_game(["e1", "e2"], [0, 6], seen=seen)
    assert "someone else has changed" in press(desk, "game-by-id", event, id, **stale)

    seen = hidden(desk.get(address("game-by-id", event, id)), "seen")
    press(desk, "game-by-id-remove", event, id, seen=seen)
    assert figures(event) == []
    assert "You had typed: 0 · 7" in press(desk, "game-by-id", event, id, **fixed)
    press(desk, "history-restore", event, event.log.get(action="game_removed").pk)
    assert Game.objects.values_list("date", "note").get() == (earlier, "At the <window>")
    assert "At the <window>" in read(desk, "desk", event)


def test_a_tables_game_has_its_own_address_and_keeps_its_note(desk):
    event = night(4)
    next_round(event)
    press(desk, "game", event, 1, 1, 1, **racks([0, 1, 2, 3], note="A tile fell"))
    page = desk.get(address("game-by-id", event, Game.objects.get().uuid))
    assert "Table 1, game 1" in text_of(page)
    press(desk, "game", event, 1, 1, 1, **racks([0, 1, 2, 4], seen=hidden(page, "seen")))
    assert (Game.objects.get().note, figures(event)[0][3]) == ("A tile fell", 7)


def test_a_night_takes_an_extra_game_between_its_own_players_only(desk):
    event = night(8)
    next_round(event, "rank")
    enter(event, [0, 1, 2, 3])
    assert "Saved: Extra game 1" in add(desk, event, ["e1", "e8"], [0, 10])
    assert figures(event)[0] == (1, "P01", 2, 16, 2)
    assert current_state(event).standings(after_round=1)[0].wins == 1
    for stranger in ("new:Dora", f"m{add_member('Emil').pk}"):
        assert "Please check the names" in add(desk, event, ["e1", stranger], [0, 10])
    assert Game.objects.count() == 2


def test_a_championship_takes_no_open_game(desk):
    event = night(4, kind="championship")
    assert "has to be played at a drawn table" in add(desk, event, ["e1", "e2"], [0, 5])


def test_the_cached_state_follows_every_change_to_a_long_event(event):
    def check():
        fresh = load_state(event)
        counting = [played.game for played in fresh.games if not played.voided]
        rows = standings(fresh.entrants(), [Stage(counting)], fresh.rules)
        assert figures(event) == [(r.rank, r.name, r.wins, r.points, r.games) for r in rows]

    for number in range(205):
        ref = add_game(event, {1 + number % 3: 0, 1 + (number + 1) % 3: "J" if number else 9})
        if number % 50 == 0:
            check()
    rulings.void_game(event, None, ref._replace(game=7), "Misdeal")
    check()
    rulings.take_back(event, None, event.rulings.get().pk)
    check()
    lifecycle.change_rules(event, None, PRESETS["tournament"])
    check()
    add_game(event, {1: 0, 2: 3}, DAY - datetime.timedelta(days=1))
    check()


def test_a_long_pad_shows_a_page_of_games_with_true_running_totals(desk):
    event = quick.start_quick_game(None, ["Ann", "Bert"], PRESETS["standard"])
    for number in range(1, 46):
        enter(event, [0, number])
    latest, first = read(desk, "desk", event), read(desk, "desk", event, page=3)
    assert latest.count("✎") == 20 and "26 ✎ +26 ★ (351)" in latest and "Points +1035" in latest
    assert first.count("✎") == 5 and "5 ✎ +5 ★ (15)" in first and "Points +1035" in first


def test_a_save_and_the_page_after_it_read_only_the_new_games_racks(desk, event):
    for number in range(1, 31):
        add_game(event, {1: 0, 2: number})
    read(desk, "desk", event)
    # A change that renews no version shows whether a game is read again.
    Rack.objects.filter(total=1).update(total=1001)
    with CaptureQueriesContext(connection) as queries:
        add(desk, event, ["e1", "e2"], [0, 35])
    assert figures(event)[0] == (1, "Ann", 31, 500, 31) and len(queries) < 45


def test_an_earlier_version_of_a_removed_game_comes_back_on_its_date(desk, event):
    ref, first, second = add_game(event, {1: 0, 2: 5}), game_of([0, 5]), game_of([0, 6])
    games.save_game(event, None, ref, second, fingerprint(first))
    games.remove_game(event, None, ref, fingerprint(second))
    press(desk, "history-restore", event, event.log.get(action="game_corrected").pk)
    assert (figures(event)[0], Game.objects.get().date) == ((1, "Ann", 1, 5, 1), DAY)

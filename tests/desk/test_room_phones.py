"""Phones that hold the room's code add games in open play."""

import datetime

import pytest
from django.test import Client

from rummitour.club.actions.members import edit_member
from rummitour.club.actions.preferences import update_club
from rummitour.club.models import Player
from rummitour.events.actions import games, lifecycle, room
from rummitour.events.actions.entries import can_be_removed
from rummitour.events.actions.game_writer import GameDetails
from rummitour.events.game_data import fingerprint
from rummitour.events.models import Game, TableReport
from tests.builders import DAY, add_game, figures, game_of, night, text_of
from tests.desk.acting import hidden, open_game, press

JSON = {"Accept": "application/json"}


@pytest.fixture
def event(db):
    return night(["Ann", "Bert", "Cleo"], kind="open", visibility="room")


def home(event):
    return f"/r/{event.room_key}/games/"


def send(event, players, typed, token="a", page="new/", **more):
    data = open_game(players, typed, token=token, **more)
    return Client().post(home(event) + page, data, headers=JSON).json()


def reports():
    return list(TableReport.objects.values_list("pk", flat=True))


def test_a_report_waits_and_keeps_its_date_when_the_desk_accepts_it(desk, client, event):
    day = DAY - datetime.timedelta(days=2)
    answer = send(event, ["e1", "new:Dora"], [0, 12], date=day)
    page = text_of(client.get(answer["next"]))
    assert "has arrived" in page and "Waiting for the desk" in page and figures(event) == []
    press(desk, "reports", event, report=reports())
    assert figures(event) == [(1, "Ann", 1, 12, 1), (2, "Dora", 0, -12, 1)]
    assert Game.objects.get().date == day


@pytest.mark.parametrize("at_once", [True, False])
def test_a_retry_counts_once_and_a_second_phone_is_asked(client, event, at_once):
    lifecycle.update_event(event, None, reports_count_at_once=at_once)
    assert all(send(event, ["e1", "new:Dora"], [0, 12])["arrived"] for _ in range(2))
    other = open_game(["new:dora", "e1"], [12, 0], token="b")
    asked = client.post(home(event) + "new/", other)
    assert "Game 1 has exactly this result" in text_of(asked)
    assert (len(reports()), Game.objects.count()) == (1, at_once)
    client.post(home(event) + "new/", other | {"confirmed": hidden(asked, "confirmed")})
    assert (len(reports()), Game.objects.count()) == (2, 2 * at_once)


def test_a_retry_is_recognised_after_the_event_has_finished(event):
    lifecycle.update_event(event, None, reports_count_at_once=True)
    send(event, ["e1", "e2"], [0, 12])
    lifecycle.finish(event, None)
    assert send(event, ["e1", "e2"], [0, 12])["arrived"]
    assert "is over" in send(event, ["e1", "new:Dora"], [0, 7], "b")["reason"]
    assert (Game.objects.count(), Player.objects.count()) == (1, 3)


def test_this_is_wrong_starts_from_the_game_and_only_the_desk_changes_it(desk, client, event):
    lifecycle.update_event(event, None, reports_count_at_once=True)
    add_game(event, {1: 0, 2: 41})
    assert 'value="41"' in client.get(home(event) + "1/").content.decode()
    assert send(event, ["e1", "e2"], [0, 14], page="1/")["arrived"]
    assert "Disputed" in text_of(client.get(home(event))) and figures(event)[0][3] == 41
    seen = hidden(desk.get(f"/desk/events/{event.slug}/reports/"), "seen")
    choice = {"round": "", "table": "", "game": 1, "seen": seen, "shown": reports()}
    press(desk, "reports-settle", event, chosen=reports()[0], **choice)
    assert (figures(event)[0][3], Game.objects.get().date) == (14, DAY)


def test_a_form_changed_after_back_is_a_dispute_and_not_a_second_game(client, event):
    send(event, ["e1", "e2"], [0, 41])
    send(event, ["e1", "e2"], [0, 14])
    assert set(TableReport.objects.values_list("number", flat=True)) == {1}
    assert "Disputed" in text_of(client.get(home(event)))


def test_only_the_current_code_of_an_open_event_works(client, event):
    old, drawn = home(event), night(4, visibility="room")
    room.renew_room_key(event, None)
    answer = client.post(old + "new/", open_game(["e1", "e2"], [0, 5]), headers=JSON)
    assert "cannot tell" in answer.json()["reason"]
    lifecycle.set_visibility(event, None, "private")
    assert [client.get(page).status_code for page in (old, home(event), home(drawn))] == [404] * 3
    assert reports() == []


def test_the_room_sees_public_names_and_no_held_result(client, event):
    update_club(short_public_names=True)
    edit_member(Player.objects.get(name="Ann"), "Ann Zwiebel", "", "", "")
    add_game(event, {1: 0, 2: 173})
    assert "173" in text_of(client.get(home(event)))
    lifecycle.hold_standings(event, None, True)
    for page in ("", "new/", "new/?like=1", "1/"):
        html = client.get(home(event) + page).content.decode()
        assert "Ann Z." in html and "Zwiebel" not in html, page
        assert '"173"' not in html and "173" not in text_of(client.get(home(event) + page)), page


def test_settling_a_dispute_keeps_a_date_that_the_desk_has_corrected(desk, event):
    ref, day = add_game(event, {1: 0, 2: 41}), DAY - datetime.timedelta(days=7)
    send(event, ["e1", "e2"], [0, 14], page="1/")
    stored = game_of({1: 0, 2: 41})
    games.save_game(event, None, ref, stored, fingerprint(stored), GameDetails(day))
    press(desk, "reports-settle", event, game=1, chosen=reports()[0], seen=fingerprint(stored))
    assert (figures(event)[0], Game.objects.get().date) == ((1, "Ann", 1, 14, 1), day)


def test_a_dispute_does_not_bring_back_a_removed_game_by_itself(event):
    lifecycle.update_event(event, None, reports_count_at_once=True)
    ref = add_game(event, {1: 0, 2: 41})
    games.remove_game(event, None, ref, fingerprint(game_of({1: 0, 2: 41})))
    assert send(event, ["e1", "e2"], [0, 14], page="1/")["arrived"]
    assert not Game.objects.exists() and TableReport.objects.get().date == DAY


def test_a_newcomer_whom_a_report_names_cannot_be_removed(desk, event):
    send(event, ["e1", "new:Dora"], [0, 12])
    assert [can_be_removed(each) for each in event.entries.all()] == [False, True, True, False]

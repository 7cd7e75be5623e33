"""Requests that arrive together: on SQLite at one server, on PostgreSQL at two."""

import threading
import uuid
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest
from django.db import connection
from django.urls import reverse

from rummitour.club.actions.staff import get_owner, issue_link
from rummitour.events.actions.room import table_keys
from rummitour.events.game_data import fingerprint
from rummitour.events.loading import load_state
from rummitour.events.models import Event
from rummitour.events.pending_reports import waiting_reports
from rummitour.events.round_state import GameRef
from tests.builders import enter, game_of, next_round, night
from tests.faults import steps

HEATS = range(6)
FIRST = GameRef(1, 1, 1)


@pytest.fixture
def servers(serve_database):
    first = serve_database()
    pair = first, serve_database() if connection.vendor == "postgresql" else first
    yield pair
    assert [server.stop() for server in pair] == ["", ""]


@pytest.fixture
def desks(servers):
    owner = servers[0].owner()
    return [owner.at(server) for server in servers]


def together(*requests):
    start = threading.Barrier(len(requests))

    def send(request):
        start.wait()
        return request()

    with ThreadPoolExecutor(len(requests)) as pool:
        answers = list(pool.map(send, requests))
    assert all(answer.status < 500 for answer in answers)
    return answers


def post_together(visitors, address, *forms):
    """With one form, both send it."""
    pairs = zip(visitors, forms if len(forms) > 1 else forms * 2, strict=True)
    return together(*(partial(visitor.post, address, form) for visitor, form in pairs))


def seated_night(desks, **fields):
    """An event that both servers hold in their caches, and two accounts of a game in it."""
    event = night(4, **fields)
    seats = next_round(event).tables[1].seats
    assert_all_agree(desks, event)
    accounts = ([0, 5, 6, 7], [9, 0, 11, "4 J"])
    return event, [game_of(dict(zip(seats, racks, strict=True))) for racks in accounts]


def assert_all_agree(desks, event):
    for desk in desks:
        steps.assert_standings_are_fresh(desk, event)


def test_of_two_saves_of_one_game_one_counts_and_the_other_is_told(desks):
    for heat in HEATS:
        event, games = seated_night(desks)
        correcting = heat % 2
        if correcting:
            enter(event, [1, 2, 3, 0])
        seen = fingerprint(steps.stored_games(event).get(FIRST))
        forms = [steps.game_form(game, seen) for game in games]
        answers = post_together(desks, steps.game_address(event, FIRST), *forms)

        assert sorted(answer.status for answer in answers) == [200, 302]
        won, lost = (0, 1) if answers[0].status == 302 else (1, 0)
        assert steps.stored_games(event) == {FIRST: games[won]}
        for hand in games[lost].hands:
            assert answers[lost].value(f"rack-{hand.player}") == str(hand.rack)
        assert answers[lost].value("seen") == fingerprint(games[won])
        assert steps.logged(event, "game_entered") == 1
        assert steps.logged(event, "game_corrected") == correcting
        assert_all_agree(desks, event)


def test_two_draws_make_one_round(desks):
    for _heat in HEATS:
        event = night(14)
        post_together(desks, reverse("round-draw", args=[event.slug, 1]), {"mode": "random"})
        [round] = load_state(event).rounds.values()
        assert sorted(round.table_of) == list(range(1, 15))
        assert steps.logged(event, "round_drawn") == 1
        for desk in desks:
            page = desk.get(reverse("seating", args=[event.slug, 1]))
            assert page.value("seen") == round.fingerprint


def test_a_save_against_a_finish_counts_or_is_refused(desks):
    for heat in HEATS:
        event, [game, _other] = seated_night(desks)
        # Without a game, finishing also takes the round away from under the save.
        if heat % 2:
            enter(event, [1, 2, 3, 0])
        ref = GameRef(1, 1, 1 + heat % 2)
        saved, _finished = together(
            partial(desks[0].post, steps.game_address(event, ref), steps.game_form(game)),
            partial(desks[1].post, reverse("finish", args=[event.slug]), {"despite_missing": ""}),
        )
        shown = (desks[0].get(saved.location) if saved.status == 302 else saved).text
        counted = ref in steps.stored_games(event)
        assert ("Saved:" in shown) == counted
        assert counted or "finished and locked" in shown or "Not saved" in shown
        assert event.log.latest("pk").action == "finished"
        assert_all_agree(desks, event)


def test_two_phones_count_a_game_once_and_a_difference_is_a_dispute(servers, desks):
    phones = [server.visitor() for server in servers]
    for heat in HEATS:
        at_once, differ = heat % 3 > 0, heat % 2
        event, games = seated_night(desks, visibility="room", reports_count_at_once=at_once)
        sent = [games[0], games[differ]]
        forms = [steps.game_form(game) | {"token": f"phone{n}"} for n, game in enumerate(sent)]
        address = reverse("table-report", args=[table_keys(event, 1)[1].secret, 1, 1])
        assert all(answer.location for answer in post_together(phones, address, *forms))

        stored = list(steps.stored_games(event).values())
        waiting = waiting_reports(load_state(event)).values()
        assert len(stored) == steps.logged(event, "game_entered") == at_once
        assert {*stored, *(game for w in waiting for game in w.versions.values())} == set(sent)
        assert any(each.disputed for each in waiting) == differ
        assert_all_agree(desks, event)


def test_a_form_sent_twice_counts_once(desks):
    for heat in HEATS:
        event, [game, second] = seated_night(desks, visibility="room")
        answers = post_together(desks, steps.game_address(event, FIRST), steps.game_form(game))
        assert all(answer.location for answer in answers)
        assert steps.logged(event, "game_entered") == 1

        address = reverse("table-report", args=[table_keys(event, 1)[1].secret, 1, 2])
        post_together(desks, address, steps.game_form(second) | {"token": "same"})
        assert event.reports.count() == 1

        penalty = {
            "uuid": uuid.uuid4(),
            "player": 1,
            "direction": -1,
            "points": 9,
            "reason": "Late",
        }
        form = {f"adjust-{name}": value for name, value in penalty.items()}
        post_together(desks, reverse("rulings", args=[event.slug]), form)
        assert event.rulings.count() == 1
        assert_all_agree(desks, event)

        form = {"uuid": uuid.uuid4(), "player-1": "Ada", "player-2": "Bruno", "rules": "standard"}
        one, other = post_together(desks, reverse("new-quick-game"), form)
        assert one.location == other.location

        name = f"Import {heat}"
        post_together(desks, *steps.import_form(desks[0], steps.rack_list(3, heat), name))
        assert Event.everything.get(name=name).games.count() == 3


def test_a_link_opened_twice_at_once_lets_one_in(servers):
    for _heat in HEATS:
        link = f"/sign-in/{issue_link(get_owner(), 'sign-in')}/"
        answers = together(*(partial(server.visitor().get, link) for server in servers))
        assert sorted(answer.status for answer in answers) == [302, 404]

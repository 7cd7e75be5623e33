"""Replaced codes, and a projector that outlives its sign-in."""

import pytest
from django.test import Client

from rummitour.events.actions import lifecycle, room
from rummitour.events.models import Event
from rummitour.public import projector
from tests.builders import text_of
from tests.open_play_samples import open_play
from tests.reports.reading import played

pytestmark = pytest.mark.django_db
HOME = "/events/club-night/"


def sign_out(client):
    assert client.post("/sign-out/").status_code == 302


def test_each_code_keeps_working_when_the_other_is_replaced(client):
    event, other = played(visibility="room"), Client()
    for phone in (client, other):
        phone.get(f"/r/{event.room_key}/")
        phone.get(f"/t/{event.table_keys.get().secret}/")
    room.renew_table_key(event, None, 1)
    assert client.get(HOME).status_code == 200
    other.get(f"/t/{event.table_keys.get().secret}/")
    room.renew_room_key(event, None)
    assert (client.get(HOME).status_code, other.get(HOME).status_code) == (404, 200)


def test_a_tables_secret_in_the_rooms_cookie_still_works(client):
    client.cookies["rummitour-room"] = played(visibility="room").table_keys.get().secret
    assert client.get(HOME).status_code == 200


@pytest.mark.parametrize("page", ["", "me/", "projector/", "add-game/", "standings.pdf"])
def test_a_closed_event_and_an_unknown_one_get_the_same_advice(client, page):
    played(visibility="private")
    closed, unknown = client.get(HOME + page), client.get(f"/events/other/{page}")
    assert (closed.status_code, closed.content) == (404, unknown.content)
    assert "scan the new code" in text_of(closed)


def test_a_projector_outlives_the_sign_in_and_opens_nothing_else(desk, owner):
    event, other = played(visibility="private"), played(name="Other", visibility="private")
    desk.get(HOME + "projector/")
    sign_out(desk)
    assert "+24" in text_of(desk.get(HOME + "projector/"))
    for page in (HOME, HOME + "games.json", f"/events/{other.slug}/projector/"):
        assert desk.get(page).status_code == 404
    lifecycle.hold_standings(event, None, True)
    assert "+24" not in text_of(desk.get(HOME + "projector/"))
    owner.is_active = False
    owner.save()
    assert desk.get(HOME + "projector/").status_code == 404


def test_the_rooms_secret_is_only_on_a_projector_where_staff_put_it(desk, client, monkeypatch):
    monkeypatch.setattr(projector, "room_address", lambda: "http://club.example")
    event = open_play(visibility="public")

    def code_for(reader):
        return reader.get(f"/events/{event.slug}/projector/").context["invitation"]

    secret, plain = f"http://club.example/r/{event.room_key}/", "/events/sample-open-play/me/"
    assert code_for(desk) == secret
    sign_out(desk)
    assert code_for(desk) == secret and code_for(client).endswith(plain)
    room.renew_room_key(event, None)
    assert Event.objects.get().room_key not in secret and code_for(desk).endswith(plain)

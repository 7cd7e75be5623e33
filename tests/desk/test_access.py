"""Walks the whole URL map. A new route is for organisers until it is listed here."""

import datetime
from unittest import mock

import pytest
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import HttpResponse
from django.test import Client
from django.utils import timezone

from rummitour.club.actions.staff import issue_link
from rummitour.club.models import Club, Role, User
from rummitour.events.models import Event
from rummitour.leagues.models import Season
from rummitour.web.access import AccessMiddleware
from tests import tour
from tests.builders import text_of

ALWAYS_OPEN = {
    *("health", "home", "club-home", "club-json", "club-logo", "language", "referee", "event-poll"),
    *("records", "ratings", "hall-of-fame", "league-player"),
    *("sign-in", "sign-in-link", "invitation", "room", "table", "table-report"),
}
WITH_THE_EVENT = {
    *("event", "event-player", "event-players", "event-me", "event-tables", "event-cross-table"),
    *("event-timer", "event-projector", "event-rules", "event-referee", "event-download"),
    *("event-rounds-json", "event-games-json"),
}
WITH_THE_SEASON = {"season", "season-records", "season-download"}
SCORER = {
    *("desk", "game", "reports", "reports-settle", "desk-standings", "desk-player"),
    *("desk-cross-table", "club", "password", "sign-out"),
}
OWNER = {"staff", "staff-remove", "backups", "backup-new", "backup-kept", "restore"}


@pytest.fixture
def club(db):
    built = tour.build()
    Event.objects.update(visibility="room")
    Season.objects.update(public=False)
    return built


def client_of(audience, club):
    client = Client()
    if audience == "table":
        client.get(tour.address_of(club, "table", ["secret"]))
    elif audience != "visitor":
        user = User.objects.get_or_create(username=audience, role=audience)[0]
        client.force_login(user, "django.contrib.auth.backends.ModelBackend")
    return client


def stamps():
    return Club.current().version, list(Event.everything.values_list("page_version", flat=True))


@pytest.mark.parametrize("audience", ["visitor", "table", "scorer", "organiser"])
def test_each_route_is_open_to_exactly_those_it_is_for(club, audience):
    everything = {name for name, _ in tour.routes()}
    allowed = {
        "visitor": ALWAYS_OPEN,
        "table": ALWAYS_OPEN | WITH_THE_EVENT,
        "scorer": ALWAYS_OPEN | WITH_THE_EVENT | WITH_THE_SEASON | SCORER,
        "organiser": everything - OWNER,
    }[audience]
    for name, parameters in tour.routes():
        page, before = tour.address_of(club, name, parameters), stamps()
        with transaction.atomic():
            client = client_of(audience, club)
            got, sent = client.get(page), client.post(page)
            if name in allowed:
                assert got.status_code != 403 and sent.status_code < 500, name
                assert not got.get("Location", "").startswith("/sign-in/"), name
                assert name not in WITH_THE_EVENT | WITH_THE_SEASON or got.status_code < 400, name
            elif name in WITH_THE_EVENT | WITH_THE_SEASON:
                assert (got.status_code, sent.status_code >= 400) == (404, True), name
            elif audience in Role.values:
                assert (got.status_code, sent.status_code) == (403, 403), name
            else:
                assert got.url.startswith("/sign-in/") and sent.url.startswith("/sign-in/"), name
            assert name in allowed or stamps() == before, name
            transaction.set_rollback(True)


def test_a_view_that_does_not_say_who_it_is_for_is_closed(rf, owner):
    request = rf.get("/")
    request.user = owner
    with pytest.raises(PermissionDenied):
        AccessMiddleware(HttpResponse).process_view(request, lambda request: None, (), {})


def test_every_write_needs_its_csrf_token(club, owner):
    client = Client(enforce_csrf_checks=True)
    client.force_login(owner, "django.contrib.auth.backends.ModelBackend")
    for route in tour.routes():
        assert client.post(tour.address_of(club, *route)).status_code == 403, route


def test_pages_allow_no_inline_code_and_send_no_path_as_referer(club, desk):
    for page in tour.pages(club, desk):
        response = desk.get(page)
        assert "script-src 'self';" in response["Content-Security-Policy"], page
        assert response["Referrer-Policy"] == "strict-origin", page


def test_only_the_owner_changes_the_club(club):
    assert client_of("organiser", club).post("/desk/settings/", {"name": "Mine"}).status_code == 403


def test_a_sign_in_link_works_once_and_expires(owner):
    secret, late = issue_link(owner, "sign-in"), issue_link(owner, "sign-in")
    assert "What are you playing?" in text_of(Client().get(f"/sign-in/{secret}/", follow=True))
    assert "no longer works" in text_of(Client().get(f"/sign-in/{secret}/"))
    in_an_hour = timezone.now() + datetime.timedelta(hours=1)
    with mock.patch("django.utils.timezone.now", return_value=in_an_hour):
        assert "no longer works" in text_of(Client().get(f"/sign-in/{late}/"))


def test_an_invited_scorer_chooses_a_password_and_can_be_removed(desk, client):
    invited = text_of(desk.post("/desk/staff/", {"name": "Sam", "role": "scorer"}))
    link = next(word for word in invited.split() if "/invitation/" in word)
    assert "too short" in text_of(client.post(link, {"password": "tile", "again": "tile"}))
    client.post(link, {"password": "red blue joker", "again": "red blue joker"})
    assert Client().get(link).status_code == 404

    again = Client()
    signed_in = again.post(
        "/sign-in/?next=//elsewhere.example/", {"username": " SAM", "password": "red blue joker"}
    )
    assert (signed_in.url, again.get("/desk/settings/").status_code) == ("/", 200)
    desk.post(f"/desk/staff/{User.objects.get(username='Sam').pk}/remove/")
    assert again.get("/desk/settings/").status_code == 302


def test_wrong_passwords_are_throttled_however_the_name_is_spelt(client, db):
    User.objects.create_user("Sam", password="red blue joker")
    for name in ("Sam", "sam", "SAM", "sAm", "saM"):
        client.post("/sign-in/", {"username": name, "password": "guess"})
    refused = client.post("/sign-in/", {"username": "Sam", "password": "red blue joker"})
    assert (refused.status_code, "five minutes" in text_of(refused)) == (429, True)

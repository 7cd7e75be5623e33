"""Signing in, invitations and wrong passwords."""

import datetime
from unittest import mock

from django.test import Client
from django.utils import timezone

from rummitour.club.actions.staff import issue_link
from rummitour.club.models import User
from tests.builders import text_of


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

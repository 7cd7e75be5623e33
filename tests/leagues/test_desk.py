import re

from django.test import Client
from django.urls import reverse

from rummitour.club.models import User
from rummitour.leagues.models import Season
from rummitour.leagues.queries import season_of
from tests.builders import text_of
from tests.leagues.helpers import league, member, played

SETTINGS = "/desk/seasons/spring/settings/"
BY_POINTS = {"method": "games", "first": "points", "placing_points": "10, 8"}


def test_a_scorer_may_open_none_of_it(db):
    reverse("seasons")  # The root URLconf registers the converter that these patterns use.
    from rummitour.desk.seasons.urls import urlpatterns

    scorer = Client()
    scorer.force_login(
        User.objects.create(username="s"), "django.contrib.auth.backends.ModelBackend"
    )
    for pattern in urlpatterns:
        address = reverse(pattern.name, args=[1] * len(pattern.pattern.converters))
        assert scorer.post(address).status_code == 403


def test_a_new_season_copies_the_settings_of_the_last(season, desk):
    desk.post(SETTINGS, BY_POINTS | {"best_nights": 8})
    desk.post("/desk/new-season/", {"name": "Autumn", "method": "placings"})
    rules = Season.objects.get(slug="autumn").rules
    assert (rules.method, rules.best_nights, rules.placing_points) == ("placings", 8, (10, 8))
    again = desk.post("/desk/new-season/", {"name": "autumn", "method": "games"})
    assert "already a season called" in text_of(again)


def test_settings_are_saved_only_as_previewed(season, desk):
    played(1, ["Ann", "Bob"], [0, 1], [0, 1], [50, 0], season=season)
    preview = desk.post(SETTINGS, BY_POINTS)
    assert "Bob 2 1 +1 Ann 1 2 −1" in text_of(preview)
    seen = re.search(r'name="save" value="([^"]*)"', preview.content.decode())[1]
    assert desk.post(SETTINGS, BY_POINTS | {"save": seen, "min_nights": 5}).status_code == 200
    season.refresh_from_db()
    assert league(season)[0][1] == "Ann"
    desk.post(SETTINGS, BY_POINTS | {"save": seen})
    season.refresh_from_db()
    assert league(season)[0][1] == "Bob"


def test_a_bad_setting_is_explained_beside_its_field(season, desk):
    form = desk.post(SETTINGS, BY_POINTS | {"placing_points": "10, x", "best_nights": 0}).context[
        "form"
    ]
    assert set(form.errors) == {"placing_points", "best_nights"}
    assert "“x” is not a whole number" in form.errors["placing_points"][0]


def test_nights_are_added_and_taken_out(season, desk):
    event = played(1, ["Ann", "Bob"], [0, 1])
    desk.post("/desk/seasons/spring/nights/", {"add": [event.pk, 999]})
    assert season_of(event) == season
    assert "has nights" in text_of(desk.post("/desk/seasons/spring/delete/", follow=True))
    desk.post("/desk/seasons/spring/nights/", {"remove": event.pk})
    desk.post("/desk/seasons/spring/delete/")
    assert not Season.objects.exists()


def test_an_event_is_put_in_a_season_and_out_of_the_ratings(season, desk):
    event = played(1, ["Ann", "Bob"], [0, 1])
    profile = reverse("member-profile", args=[member("Ann").pk])
    assert "Games won 1" in text_of(desk.get(profile))
    desk.post(reverse("event-season", args=[event.slug]), {"season": season.pk})
    assert season_of(event) == season
    assert "No games yet" in text_of(desk.get(profile))

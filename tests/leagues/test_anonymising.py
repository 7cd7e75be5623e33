import pytest
from django.apps import apps
from django.core import serializers
from django.urls import reverse

from rummitour.club.actions.members import add_member, edit_member
from rummitour.engine.mentions import replace_names
from rummitour.engine.rules import Rules
from rummitour.events.actions import rulings
from rummitour.events.actions.quick import start_quick_game
from rummitour.events.loading import current_state
from rummitour.events.models import LogEntry, Ruling, TieDecision
from rummitour.leagues.actions.anonymising import anonymise
from rummitour.leagues.actions.merging import merge_members
from rummitour.leagues.actions.seasons import close_season
from rummitour.leagues.ratings import club_ratings
from tests.builders import night, text_of
from tests.leagues.helpers import league, member, played


@pytest.mark.parametrize(
    "text, name, expected",
    [
        ("ZOE  muller's phone rang", "Zoë Müller", "X's phone rang"),
        ("Annabel and Joanna", "Anna", "Annabel and Joanna"),
        ("Anna Kok told Anna", "Anna", "Anna Kok told X"),
        ("田中さんが遅刻", "田中", "Xさんが遅刻"),
        ("Große: J. (Jo) left", "J. (Jo)", "Große: X left"),
    ],
)
def test_replacing_a_name(text, name, expected):
    assert replace_names(text, {name: "X"}, spare=["Anna Kok"]) == expected


def noted(event, reason):
    return LogEntry.objects.create(event=event, action="reopened", reason=reason)


def whole_database():
    models = [m for m in apps.get_models() if m._meta.app_label in ("club", "events", "leagues")]
    return serializers.serialize("xml", [row for m in models for row in m._base_manager.all()])


def test_the_name_goes_from_everywhere_and_no_figure_changes(season, client):
    event = played(
        1,
        ["Wilhelmina Quist", "Bob"],
        [0, 5],
        season=season,
        name="Wilhelmina Quist’s birthday",
        announcement="Cake from Wilhelmina!",
        visibility="public",
    )
    played(2, ["Wilhelmine Qwist", "Bob"], [9, 0], season=season)
    merge_members(member("Wilhelmina Quist"), member("Wilhelmine Qwist"), None)
    Ruling.objects.create(
        event=event, kind="adjustment", entry=event.entries.first(), reason="Mrs Quist was late"
    )
    TieDecision.objects.create(
        stage=event.stages.get(), players=[], chosen=[], reason="Qwist drew a 13"
    )
    noted(played(3, ["Bob", "Cy"]), "as QUIST, Wilhelmina said")
    quick = start_quick_game(None, ["wilhelmina quist", "Cy"], Rules())
    close_season(season)
    assert "Quist" in text_of(client.get("/seasons/spring/"))
    table, ratings, _cached = league(season), club_ratings(False).now, current_state(quick)

    assert anonymise(member("Wilhelmina Quist")).name == "Former member 1"

    stored = whole_database().lower()
    assert [word for word in ("wilhelmin", "quist", "qwist") if word in stored] == []
    assert [(r, w, p) for r, _n, w, p in league(season)] == [(r, w, p) for r, _n, w, p in table]
    assert club_ratings(False).now == ratings
    assert current_state(quick).names[1] == "Former member 1"
    assert "Quist" not in text_of(client.get("/seasons/spring/"))
    assert Ruling.objects.get().reason == "Mrs Former member 1 was late"


def test_other_peoples_names_stay(db):
    together = noted(played(1, ["Anna Berg", "Anna Kok"]), "Anna Kok, Anna Berg, Berg and Anna")
    without = noted(played(2, ["Anna Kok", "Bob"]), "Anna was late")
    anonymise(member("Anna Berg"))
    together.refresh_from_db(), without.refresh_from_db()
    assert together.reason == "Anna Kok, Former member 1, Former member 1 and […]"
    assert without.reason == "Anna was late"
    assert anonymise(member("Anna Kok")).name == "Former member 2"


def test_the_page_warns_of_backups_and_asks_for_a_tick(desk):
    address = reverse("member-anonymise", args=[add_member("Ann").pk])
    assert "Old backups keep the name" in text_of(desk.get(address))
    assert "Nothing has been changed" in text_of(desk.post(address))
    done = desk.post(address, {"understood": "on"}, follow=True)
    assert "now called Former member 1" in text_of(done)


def test_a_name_from_before_a_rename_goes_too(db):
    event = night(["Eva Winter", "Ben"])
    rulings.adjust(event, None, 1, "Eva Winter came late", points=-5)
    eva = member("Eva Winter")
    edit_member(eva, "Eva Sommer", "", "", "")
    anonymise(eva)
    assert event.rulings.get().reason == "Former member 1 came late"

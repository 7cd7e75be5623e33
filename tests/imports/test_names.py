"""Renamed, anonymised and like-named members stay who they are through an import."""

import re

import pytest

from rummitour.club.actions.members import add_member, edit_member
from rummitour.club.models import ForgottenName, MemberAlias, Player
from rummitour.events.models import Event, Game
from rummitour.leagues.actions.anonymising import anonymise
from tests.builders import figures, night, text_of
from tests.imports.helpers import command, confirm, send
from tests.leagues.test_anonymising import whole_database

pytestmark = pytest.mark.django_db
WEEK_1 = "Date,Zoë Quist,Olaf,Pia\n2026-01-05,0,7,12\n2026-01-05,9,0,3\n"
WEEK_2 = "Date,Zoë Quist,Olaf,Pia\n2026-01-12,0,21,4\n"


@pytest.fixture
def run(tmp_path):
    def run(text, name="import_results"):
        (tmp_path / "file.csv").write_text(text, "utf-8")
        options = ["--event=Night", "--season=League"] * (name == "import_results")
        return "".join(command(name, tmp_path / "file.csv", *options))

    return run


def rename(old, new):
    return edit_member(Player.objects.get(name=old), new, "", "", "")


@pytest.mark.parametrize("under_the_first_release", [False, True])
def test_an_old_spelling_still_finds_a_renamed_member(run, under_the_first_release):
    run(WEEK_1)
    rename("Zoë Quist", "Zoë Roos")
    if under_the_first_release:
        MemberAlias.objects.all().delete()
    assert "Zoë Quist is the member Zoë Roos" in run(WEEK_2)
    assert figures(Event.objects.first())[0][1] == "Zoë Roos"
    assert (Player.objects.count(), MemberAlias.objects.count()) == (3, 1)


def test_a_new_member_can_take_an_old_name_on_purpose(run):
    run(WEEK_1)
    rename("Zoë Quist", "Zoë Roos")
    newcomer = add_member("Zoë Quist")
    run(WEEK_1 + WEEK_2.partition("\n")[2])
    assert (Game.objects.count(), newcomer.entries.count()) == (3, 1)


@pytest.mark.parametrize("under_the_first_release", [False, True])
def test_an_anonymised_name_does_not_come_back_with_results(run, under_the_first_release):
    run(WEEK_1)
    anonymise(Player.objects.get(name="Zoë Quist"))
    if under_the_first_release:
        ForgottenName.objects.all().delete()
    said = run(WEEK_1 + WEEK_2.partition("\n")[2])
    assert "anonymised" in said and "quist" not in said.lower() + whole_database().lower()
    assert Game.objects.count() == 3 and figures(Event.objects.first())[0][1] == "Former member 1"


@pytest.mark.parametrize("written", ["Zoë Roos", "ZOE  quist", "Quist Zoë"])
def test_an_anonymised_name_does_not_come_back_with_a_list(run, desk, written):
    add_member("Zoë Quist")
    anonymise(rename("Zoë Quist", "Zoë Roos"))
    assert "Line 2 was left out" in run(f"Name\n{written}\nOlaf\n", "import_players")
    event = night(["Pia"])
    confirm(desk, send(desk, f"Name\n{written}\nOlaf\n", "import-entries", event.slug))
    assert [str(entry) for entry in event.entries.all()] == ["Pia", "Olaf"]
    assert not re.search("quist|roos", whole_database().lower())


def test_the_preview_can_say_that_an_anonymised_name_is_someone_new(desk):
    anonymise(add_member("Zoë Quist"))
    address = send(desk, WEEK_2)
    page = desk.get(address)
    assert "keep them as Former member 1" in text_of(page)
    [field] = set(re.findall(r'name="(who-\w+)"', page.content.decode()))
    confirm(desk, address, **{field: "Zoë Quist"})
    assert figures(Event.objects.get())[0][1] == "Zoë Quist"


def test_a_confirmed_spelling_is_not_asked_about_again(desk):
    add_member("Zoë Qvist")
    address = send(desk, WEEK_1)
    [field] = set(re.findall(r'name="(who-\w+)"', desk.get(address).content.decode()))
    confirm(desk, address, **{field: "Zoë Qvist"})
    page = desk.get(send(desk, WEEK_2))
    assert b'name="who-' not in page.content and "is the member Zoë Qvist" in text_of(page)


def test_namesakes_on_a_list_are_two_members_and_stay_two(run):
    heading = "Name,Member number,Year of birth\n"
    run(heading + "Jan Smit,17,1950\n", "import_players")
    both = heading + "Jan Smit,17,1950\nJan Smit,42,1980\n"
    assert "New members: 1." in run(both, "import_players")
    reordered = heading + "Jan Smit,42,1980\nJan Smit,17,1950\n"
    assert "New members: 0." in run(reordered, "import_players")
    run("Name,Club,Member number\nJan Smit,Tiles,42\n", "import_players")
    assert sorted(Player.objects.values_list("tag", "club")) == [("", ""), ("42", "Tiles")]

"""The commands import_results and import_players."""

import datetime
import random

import pytest
from django.core.management import CommandError

from rummitour.club.actions.members import add_member
from rummitour.club.models import Player
from rummitour.events.actions import lifecycle
from rummitour.events.loading import current_state
from rummitour.events.models import Event
from rummitour.events.qualifying import passed_over_at_cut
from rummitour.leagues.actions.seasons import close_season
from rummitour.leagues.queries import season_of
from tests.builders import figures, next_round
from tests.imports.helpers import CASES, command, imported, ranked

pytestmark = pytest.mark.django_db
NIGHT = CASES / "club-night.csv"
DATED = "date,Anna,Bob,Carl\n2025-01-31,5,-5,\n2025-01-31,-3,3,\n2025-02-14,,7,-7\n"


@pytest.fixture
def file(tmp_path):
    def write(text):
        (tmp_path / "file.csv").write_text(text, "utf-8")
        return tmp_path / "file.csv"

    return write


@pytest.mark.parametrize("name", ["club-night", "cup", "rulebook-4-games"])
@pytest.mark.parametrize(
    "rules",
    [[], ["--rules", "tournament", "--set", "carry=half"], ["--set", "games_per_round=9"]],
)
def test_an_imported_event_ranks_like_its_file_and_misses_nothing(name, rules):
    [event] = imported(CASES / f"{name}.csv", *rules)
    assert figures(event) == ranked(CASES / f"{name}.csv", *rules)
    assert event.finished and event.is_private and not current_state(event).missing
    assert event.log.first().action == "imported"


def test_a_crowd_without_rounds_or_tables(file):
    rng = random.Random(1)
    rows = [
        f"{game},P{player},{seat * 7}\n"
        for game in range(1, 301)
        for seat, player in enumerate(rng.sample(range(200), 4))
    ]
    path = file("game,player,rack\n" + "".join(rows))
    [event] = imported(path)
    assert figures(event) == ranked(path)
    assert len(current_state(event).rounds) < 60


def test_an_imported_event_can_be_played_on():
    [event] = imported(NIGHT)
    lifecycle.reopen(event, None)
    assert next_round(event).number == 4
    assert event.last_serial == 13


def test_a_final_has_its_qualifiers_and_wrongs_nobody(file):
    text = "stage,game,player,rack\nHeat,1,A,0\nHeat,1,B,5\nHeat,1,C,9\nFinal,1,B,0\nFinal,1,C,3\n"
    state = current_state(imported(file(text))[0])
    assert state.stage_names == ["Heat", "Final"]
    assert [state.names[player] for player in state.in_stage(2)] == ["B", "C"]
    assert not passed_over_at_cut(state, state.stage)


def test_each_date_is_an_event_in_the_season(file):
    events = imported(file(DATED), "--season", "Winter", "--public")
    assert [str(event.date) for event in events] == ["2025-01-31", "2025-02-14"]
    assert [row[1] for row in figures(events[1])] == ["Bob", "Carl"]
    assert all(event.is_public and season_of(event).name == "Winter" for event in events)
    assert season_of(events[0]).public and Player.objects.count() == 3


def test_several_dates_as_one_event(file):
    [event] = imported(file(DATED), "--one-event")
    assert figures(event) == ranked(file(DATED))


def test_the_date_option_settles_a_single_doubtful_date(file):
    path = file("date,Anna,Bob\n3/4/2025,5,-5\n")
    with pytest.raises(CommandError, match="two ways"):
        imported(path)
    assert imported(path, "--date", "2025-04-03")[0].date == datetime.date(2025, 4, 3)


def test_the_same_command_twice_stores_one_event():
    [event] = imported(NIGHT, "--season", "Winter")
    out, err = command("import_results", NIGHT, "--event", "Night", "--season", "winter")
    assert out == f"{event.slug}\n" and "already imported" in err
    assert Event.objects.count() == 1


@pytest.mark.parametrize(
    "other",
    [
        ["--event", "Other"],
        ["--rules", "points"],
        ["--date", "2020-01-01"],
        ["--season", "B"],
        ["--again"],
    ],
)
def test_the_same_file_in_another_way_is_stored_and_noticed(other):
    [event] = imported(NIGHT, "--season", "A")
    out, err = command("import_results", NIGHT, "--event", "Night", *other)
    assert out.strip() != event.slug and f"already imported as {event.slug}" in err
    assert (Event.objects.count(), Player.objects.count()) == (2, 13)


def test_a_spreadsheet_that_has_grown_adds_only_its_new_dates(file):
    before = imported(file(DATED))
    after = imported(file(DATED.replace(",", ";") + "2025-02-21;;7;-7\n"))
    assert after[:2] == before and Event.objects.count() == 3


def test_a_corrected_date_names_the_event_that_it_would_double(file):
    first, second = imported(file(DATED))
    err = command("import_results", file(DATED.replace("7,-7", "8,-8")), "--event", "Night")[1]
    assert f"stored as {second.slug} (" in err and f"stored as {first.slug} (" not in err


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        (DATED + "2025-03-01,1,-2,\n", [], "line 5"),
        (DATED, ["--rules", "lowest-rack"], "rack_total"),
        (DATED, ["--date", "2025-02-30"], "--date"),
        (DATED, ["--event", " "], "A name needs"),
    ],
)
def test_a_refusal_stores_nothing(file, text, options, message):
    with pytest.raises(CommandError, match=message):
        imported(file(text), "--season", "Winter", *options)
    assert not Event.everything.exists() and not Player.objects.exists()


def test_a_refusal_at_the_last_step_stores_nothing(file):
    close_season(season_of(imported(NIGHT, "--season", "Winter")[0]))
    with pytest.raises(CommandError, match="closed"):
        imported(file(DATED), "--season", "Winter")
    assert (Event.everything.count(), Player.objects.count()) == (1, 13)


def test_members_are_found_in_any_spelling_and_through_a_merge(file):
    anna = add_member("Anna Berg", club="Tiles")
    Player.objects.filter(pk=add_member("A. Berg").pk).update(merged_into=anna)
    [event] = imported(file(",ANNA  berg,A. Berg,Bob\n1,5,,-5\n2,,3,-3\n"))
    assert figures(event)[0] == (1, "Anna Berg", 2, 8, 2)
    assert event.entries.get(player=anna).club == "Tiles"
    with pytest.raises(CommandError, match=r"line 2: .* count as one member"):
        imported(file(",Anna Berg,A. Berg\n1,5,-5\n"))


def test_a_member_list_adds_and_updates_but_never_blanks(file):
    add_member("Anna", club="Tiles", category="Senior")
    path = file("name;club;category\nanna;Jokers;\nBob;;Junior\n")
    assert "New members: 1. Already members: 1. Updated: 1." in command("import_players", path)[0]
    assert "New members: 0. Already members: 2. Updated: 0." in command("import_players", path)[0]
    stored = Player.objects.order_by("name").values_list("name", "club", "category")
    assert list(stored) == [("Anna", "Jokers", "Senior"), ("Bob", "", "Junior")]

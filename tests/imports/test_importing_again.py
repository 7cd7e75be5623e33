"""A game counts once, however often and in whatever form it is imported."""

import datetime
import random
from collections import Counter

import pytest
from django.core.management import CommandError

from rummitour.club.actions.members import add_member
from rummitour.club.models import Player
from rummitour.engine.rules import PRESETS, Rules
from rummitour.events.actions import lifecycle, rulings
from rummitour.events.actions.quick import start_quick_game
from rummitour.events.kinds import EventKind
from rummitour.events.loading import current_state
from rummitour.events.models import Event
from rummitour.events.round_state import GameRef
from rummitour.imports.event_file.reading import read_event_file
from rummitour.imports.event_file.with_season import export_event
from rummitour.imports.undo import last_undoable_import, undo_import
from rummitour.leagues.actions.anonymising import anonymise
from rummitour.leagues.actions.seasons import (
    add_night,
    close_season,
    season_named,
    set_season_and_rated,
)
from rummitour.leagues.queries import season_of
from rummitour.wording.refusals import Declined
from tests.builders import add_game, enter, figures, next_round, night
from tests.imports.helpers import CASES, command, ranked

pytestmark = pytest.mark.django_db
NAMES = ["Ina", "Olaf", "Pia", "Ruud", "Sven"]
JAN_5, JAN_12, JAN_19 = (datetime.date(2026, 1, day) for day in (5, 12, 19))
A, B, C, D, E = (
    dict(zip(NAMES, racks, strict=False))
    for racks in [(0, 7, 12), (9, 0, 3), (14, 21, 0), (0, 30, 4), (2, 0, 40)]
)


def sheet(*nights, cells="racks", names=NAMES):
    """A pad from (date, games) pairs. A game maps names to racks, and a date may be None."""
    playing = [name for name in names if any(name in g for _date, games in nights for g in games)]
    dated = nights[0][0] is not None
    rows = [["Date"] * dated + playing]
    for date, games in nights:
        for game in games:
            written = {
                "racks": game,
                "scores": {name: -rack or sum(game.values()) for name, rack in game.items()},
                "wins": {name: int(rack == 0) for name, rack in game.items()},
            }[cells]
            rows.append([date] * dated + [written.get(name, "") for name in playing])
    return "".join(",".join(map(str, row)) + "\n" for row in rows)


@pytest.fixture
def run(tmp_path):
    def run(*nights, options=(), cells="racks", season="League", **layout):
        (tmp_path / "sheet.csv").write_text(sheet(*nights, cells=cells, **layout))
        chosen = ["--event=Night", f"--season={season}", f"--cells={cells}", "--rows=games"]
        return command("import_results", tmp_path / "sheet.csv", *chosen, *options)[1]

    return run


def key(game, winners_only=False):
    return tuple(sorted((name, rack == 0 if winners_only else rack) for name, rack in game.items()))


def stored(dated=True, winners_only=False):
    """Every game that counts, in the form of `expected`."""
    found = Counter()
    for state in map(current_state, Event.objects.all()):
        for played in state.games:
            racks = {
                state.names[s.player]: 0 if s.won else -(s.tile_points or 1)
                for s in state.scores(played)
            }
            found[state.date_of(played) if dated else None, key(racks, winners_only)] += 1
    return found


def expected(*nights, dated=True, winners_only=False):
    return Counter(
        (date if dated else None, key(game, winners_only)) for date, gs in nights for game in gs
    )


def undo():
    undo_import(last_undoable_import(), None)


@pytest.mark.parametrize("first", ["racks", "scores", "wins"])
@pytest.mark.parametrize("second", ["racks", "scores", "wins"])
def test_a_game_is_the_same_in_any_form_and_order_of_players(run, first, second):
    run((JAN_5, [A, B, C]), cells=first)
    said = run((JAN_5, [C, A, B]), cells=second, names=NAMES[::-1])
    assert "0 games were imported. 3 games were skipped" in said
    assert stored().total() == 3


@pytest.mark.parametrize("grown", [[A | {"Pia": 13}, B, C], [A, B | {"Ina": 19}, C]])
def test_a_short_pad_that_was_corrected_as_it_grew_is_recognised(run, grown):
    run((None, [A, B]))
    assert "--replace" in run((None, grown))
    assert stored(dated=False) == expected((None, [A, B, C]), dated=False)
    run((None, grown), options=["--replace"])
    assert stored(dated=False) == expected((None, grown), dated=False)


@pytest.mark.parametrize("cells", ["racks", "scores", "wins"])
@pytest.mark.parametrize("newest_first", [False, True])
def test_a_growing_pad_without_dates_adds_only_its_new_games(run, cells, newest_first):
    games = [A, B, C, D, E, A]
    for size, date in [(3, JAN_5), (4, JAN_12), (6, JAN_19)]:
        pad = games[:size][:: -1 if newest_first else 1]
        run((None, pad), cells=cells, options=[f"--date={date}"])
    nights = (JAN_5, [A, B, C]), (JAN_12, [D]), (JAN_19, [E, A])
    assert stored(winners_only=True) == expected(*nights, winners_only=True)


@pytest.mark.parametrize("dated", [True, False])
@pytest.mark.parametrize("week_2", [[A, D, E], [D, B, E], [D, E, C]])
def test_two_honest_games_may_have_equal_racks(run, dated, week_2):
    run((JAN_5 if dated else None, [A, B, C]))
    run((JAN_12 if dated else None, week_2))
    assert stored(dated=False) == expected((None, [A, B, C, *week_2]))


def test_a_doubt_is_reported_with_the_option_that_settles_it(run):
    run((JAN_5, [A]))
    assert "If they are other games, add --if-unsure new" in run((JAN_12, [A]))
    assert stored() == expected((JAN_5, [A]))
    run((JAN_12, [A]), options=["--if-unsure=new"])
    assert stored() == expected((JAN_5, [A]), (JAN_12, [A]))
    run((JAN_12, [A]), options=["--again"])
    assert stored().total() == 3


def test_a_changed_night_is_reported_and_left_until_replace_is_given(run):
    run((JAN_5, [A, B, C]), options=["--public"])
    event = Event.objects.get()
    said = run((JAN_12, [A, D, C]))
    assert "Changed lines: 3." in said and "and the file 2026-01-12" in said
    assert stored() == expected((JAN_5, [A, B, C]))

    run((JAN_12, [A, D, C]), options=["--replace", "--event=Other"], season="")
    assert stored() == expected((JAN_12, [A, D, C]))
    after = Event.everything.get()
    assert (after.slug, after.name, after.is_public) == (event.slug, "Night", True)
    assert season_of(after).name == "League"
    assert after.log.filter(action__in=["game_corrected", "settings_changed"]).count() == 2
    undo()
    assert stored() == expected((JAN_5, [A, B, C]))


@pytest.mark.parametrize("date", [JAN_5, None])
def test_a_name_that_was_corrected_in_the_sheet_is_no_new_night(run, date):
    slip = [{n.replace("Pia", "Ruud"): rack for n, rack in game.items()} for game in (A, B, C)]
    run((date, slip))
    assert "3 games differ" in run((date, [A, B, C]))
    run((date, [A, B, C]), options=["--replace"])
    assert sorted(row[1] for row in figures(Event.objects.get())) == ["Ina", "Olaf", "Pia"]
    undo()
    assert stored(dated=False) == expected((None, slip))


def on_screen(kind):
    if kind == "quick":
        event = start_quick_game(None, NAMES[:3], Rules())
        lifecycle.update_event(event, None, date=JAN_5)
    else:
        event = night(NAMES[:3], date=JAN_5, kind=kind)
    if kind in (EventKind.CLUB, EventKind.CHAMPIONSHIP):
        next_round(event)
    for game in (A, B, C):
        racks = dict(enumerate(game.values(), 1))
        add_game(event, racks, JAN_5) if kind == EventKind.OPEN else enter(event, racks)
    set_season_and_rated(event, None, season_named("League"), True)
    return event


@pytest.mark.parametrize("kind", EventKind.values)
@pytest.mark.parametrize("date", [JAN_5, JAN_12, None])
def test_games_entered_on_screen_are_recognised_and_can_be_corrected(run, kind, date):
    event = on_screen(kind)
    assert "3 games were skipped" in run((date, [A, B, C]), cells="scores")
    run((date, [A, D, C]), options=["--replace"])
    assert stored() == expected((date or JAN_5, [A, D, C]))
    assert Event.everything.get() == event
    undo()
    assert stored() == expected((JAN_5, [A, B, C]))


def test_tiles_and_their_total_are_the_same_rack(run):
    event = night(NAMES[:3], "tournament", date=JAN_5)
    next_round(event)
    enter(event, ["out", "3 4", "J 2"])
    add_night(season_named("League"), event, None)
    assert "1 game was skipped" in run((JAN_5, [{"Ina": 0, "Olaf": 7, "Pia": 52}]))


def test_a_voided_game_stays_voided(run):
    event = on_screen(EventKind.CLUB)
    rulings.void_game(event, None, GameRef(1, 1, 2), "A tile was missing")
    for games in ([A, B, C], [A, C]):
        assert "0 games were imported" in run((JAN_5, games), options=["--replace"])
    assert [played.voided for played in current_state(event).games] == [False, True, False]


def test_an_undo_never_discards_a_later_change(run):
    run((JAN_5, [A, B, C]))
    run((JAN_5, [A, D, C]), options=["--replace"])
    event = Event.objects.get()
    lifecycle.reopen(event, None)
    enter(event, [0, 1, 2])
    with pytest.raises(Declined) as refusal:
        undo()
    assert "changed since" in refusal.value.sentence and stored().total() == 4


def test_anonymising_ends_the_undo(run):
    run((JAN_5, [A, B, C]))
    assert last_undoable_import()
    anonymise(Player.objects.get(name="Ina"))
    assert last_undoable_import() is None


def test_a_sheet_that_overlaps_with_last_weeks_adds_its_own_night(run):
    more = [{name: rack * 2 for name, rack in game.items()} for game in (A, B, C)]
    run((JAN_5, [A, B, C, D, E]))
    run((JAN_12, [D, E, *more]), options=["--replace"])
    assert stored() == expected((JAN_5, [A, B, C, D, E]), (JAN_12, more))


def test_an_event_of_several_days_is_recognised(run):
    for last_day in ([C], [C], [C, D]):
        run((JAN_5, [A, B]), (JAN_12, last_day), options=["--one-event"], cells="wins")
    assert (Event.objects.count(), stored().total()) == (1, 4)


def test_a_repeat_outside_a_season_finds_its_own_event_among_copies(run):
    for _twice in range(2):
        for options in (["--event=Other"], [f"--date={JAN_5}"], [f"--date={JAN_12}"]):
            run((None, [A, B]), options=options, season="")
    assert Event.objects.count() == 3


def test_open_play_is_one_event_that_grows(run):
    newcomer = {"Ina": 0, "Sven": 8}
    run((JAN_5, [A, B]), (JAN_12, [C]), options=["--open-play"], season="")
    said = run(
        (JAN_5, [A, B]), (JAN_12, [C, D]), (JAN_19, [newcomer]), options=["--open-play"], season=""
    )
    assert "2 games were imported. 3 games were skipped" in said and "members (1): Sven" in said
    event = Event.objects.get()
    assert event.kind == EventKind.OPEN and not event.rounds.exists()
    assert stored() == expected((JAN_5, [A, B]), (JAN_12, [C, D]), (JAN_19, [newcomer]))


def test_a_championship_is_corrected_and_played_on_in_its_stages(tmp_path):
    lines, path = (CASES / "cup.csv").read_text().splitlines(), tmp_path / "cup.csv"
    first_stage = [line for line in lines if line.split(",")[0] == lines[1].split(",")[0]]
    swapped = [line.replace("P03", "P99") for line in lines]
    for rows in ([lines[0], *first_stage], lines, swapped):
        path.write_text("\n".join(rows))
        command("import_results", path, "--event=Cup", "--season=Cups", "--replace")
        assert figures(Event.objects.get()) == ranked(path)
    assert read_event_file(export_event(Event.objects.get())).rack_count == len(lines) - 1


def test_next_weeks_sheet_gets_last_weeks_rules_and_reading(tmp_path):
    def week(text, *options):
        (tmp_path / "week.csv").write_text(text)
        options = ("--event=Night", "--season=League", *options)
        slug, said = command("import_results", tmp_path / "week.csv", *options)
        return Event.objects.get(slug=slug.strip()), said

    week("Ina,Olaf\n12,0\n0,5\n", "--rules=tournament", "--cells=won", "--public")
    event, said = week("Ina,Olaf\n20,0\n7,0\n0,9\n")
    assert event.rules == PRESETS["tournament"] and "joker=50" in said
    assert figures(event)[0] == (1, "Ina", 2, 18, 3)
    assert event.is_private and "add --public" in said
    assert week("Ina,Olaf\n0,31\n0,17\n", "--rules=standard")[0].rules == Rules()


def test_a_closed_season_is_not_corrected(run):
    run((JAN_5, [A, B, C]))
    close_season(season_named("League"))
    assert "3 games were skipped" in run((JAN_5, [A, B, C]))
    with pytest.raises(CommandError, match="closed"):
        run((JAN_5, [A, D, C]), options=["--replace"])


@pytest.mark.parametrize(
    "seed", [0, 1, *(pytest.param(n, marks=pytest.mark.fuzz) for n in range(2, 6))]
)
def test_no_order_of_changes_doubles_or_loses_a_game(run, seed):
    """The stored games always equal the sheet's, or after an undo the sheet's before."""
    rng = random.Random(seed)
    dated, open_play = seed % 3 > 0, seed in (3, 4)
    for name in NAMES:
        add_member(name)

    def game():
        winner, *losers = rng.sample(NAMES, rng.choice([3, 3, 4]))
        return {winner: 0} | {name: rng.randint(1, 60) for name in losers}

    days = [JAN_5 + datetime.timedelta(days) for days in rng.sample(range(60), 30)]
    nights, history = [(days.pop(), [game() for _ in range(4)])], []
    for _step in range(9):
        index = rng.randrange(len(nights))
        date, games = nights[index]
        spot = rng.randrange(len(games))
        step = rng.choice(["same", "grow", "grow", "add", "date", "fix", "swap", "drop", "undo"])
        if step == "undo" and len(history) > 1:
            undo()
            history.pop()
            nights = history[-1]
        else:
            refigured = {name: rack and rack + 1 for name, rack in games[spot].items()}
            changed = {
                "add": (date, [*games, game()]),
                "date": (days.pop() if dated else date, games),
                "fix": (date, [*games[:spot], refigured, *games[spot + 1 :]]),
                "swap": (date, [*games[:spot], game(), *games[spot + 1 :]]),
                "drop": (date, games[:spot] + games[spot + (len(games) > 3) :]),
            }.get(step, (date, games))
            nights = [*nights[:index], changed, *nights[index + 1 :]]
            if step == "grow":
                nights.append((days.pop(), [game() for _ in range(rng.randint(3, 5))]))
            options = ["--replace", "--accept-dates", *["--open-play"] * open_play]
            options += [] if dated else [f"--date={JAN_5 + datetime.timedelta(len(history))}"]
            before = last_undoable_import()
            run(
                *[(date if dated else None, games) for date, games in nights],
                options=options,
                cells=rng.choice(["racks", "scores"]),
                names=rng.sample(NAMES, len(NAMES)),
            )
            if last_undoable_import() != before:
                history.append(nights)
        assert stored(dated) == expected(*nights, dated=dated), step
    assert Player.objects.count() == len(NAMES)
    for event in Event.objects.all():
        read_event_file(export_event(event))


def test_our_own_workbook_reads_back_without_naming_a_sheet(tmp_path):
    path = tmp_path / "cup.xlsx"
    command("import_results", CASES / "cup.csv", "--event=Cup")
    command("export_event", "cup", "--format=xlsx", f"--output={path}")
    assert command("standings", path, "--format=csv")[0].splitlines()[1].startswith("1,P03,4,")

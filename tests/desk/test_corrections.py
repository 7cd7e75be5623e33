"""Correcting who played. Every correction here is also undone, to exactly what was before."""

import uuid

import pytest

from rummitour.club.actions.members import add_member
from rummitour.engine.rules import PRESETS
from rummitour.events.actions import entries, games, lifecycle, quick, rulings, stages
from rummitour.events.game_data import to_json
from rummitour.events.loading import current_state
from rummitour.events.models import Entry, Game, Qualifier, Rack, Ruling, Seat, Stage
from rummitour.events.round_state import GameRef
from rummitour.imports.event_file.reading import read_event_file
from rummitour.imports.event_file.with_season import export_event
from tests.builders import add_game, enter, figures, game_of, next_round, night, play_round, text_of
from tests.desk.acting import address, hidden, press, racks, read


@pytest.fixture
def event(db):
    """P01 wins 6 and then 15 at table 1, and P05 wins 60 at table 2. A later round is played."""
    event = night(8)
    next_round(event, "rank")
    enter(event, [0, 1, 2, 3])
    enter(event, [0, 4, 5, 6])
    enter(event, [0, 10, 20, 30], table=2)
    next_round(event, "random")
    play_round(event)
    return event


def correct(desk, event, player, kind, **fields):
    data = {f"{kind}-{name}": value for name, value in {"token": uuid.uuid4(), **fields}.items()}
    page = f"{address('corrections', event)}?player={player}"
    return text_of(desk.post(page, data, follow=True))


def round_one(event):
    rows = current_state(event).standings(after_round=1)
    return {row.name: (row.points, row.games) for row in rows}


def stored():
    tables = [
        Rack.objects.values_list("game", "position", "entry", "total"),
        Seat.objects.values_list("round", "table", "position", "entry", "left"),
        Qualifier.objects.values_list("stage", "entry", "declined"),
        Ruling.objects.values_list("pk", "entry"),
        Entry.objects.exclude(status="expected").values_list("pk", "player", "name", "status"),
    ]
    return [set(rows) for rows in tables]


@pytest.fixture
def then_undo(desk):
    """Call it before the correction. What it returns checks the pages, undoes and compares."""

    def remember(event):
        before = stored(), figures(event)

        def undo():
            for page in ("desk", "history", "desk-standings", "desk-cross-table", "players"):
                read(desk, page, event)
            read_event_file(export_event(event))
            made = event.log.exclude(correction=None).get()
            for _ in range(2):
                press(desk, "correction-undo", event, made.pk)
            assert (stored(), figures(event)) == before
            assert read(desk, "history", event).count("was undone:") == 1

        return undo

    return remember


def test_one_game_goes_to_a_player_from_another_table(desk, event, then_undo):
    undo, second = then_undo(event), Game.objects.get(table__round__number=1, number=2)
    said = correct(desk, event, 1, "replace", right="e5", where=second.uuid)
    assert "Round 1, table 1, game 2: P05 played, not P01." in said
    assert (round_one(event)["P01"], round_one(event)["P05"]) == ((6, 1), (75, 2))
    undo()


def test_a_game_that_has_a_stand_in_can_still_be_corrected_and_undone(desk, event):
    second = Game.objects.get(table__round__number=1, number=2)
    correct(desk, event, 1, "replace", name="Zoe", where=second.uuid)
    seen = hidden(desk.get(address("game", event, 1, 1, 2)), "seen")
    press(desk, "game", event, 1, 1, 2, **racks({9: 0, 2: 4, 3: 5, 4: 7}, seen=seen))
    assert round_one(event)["Zoe"] == (16, 1) and 9 not in current_state(event).to_seat
    press(desk, "correction-undo", event, event.log.get(action="player_replaced").pk)
    assert round_one(event)["P01"] == (22, 2) and "Zoe" not in round_one(event)


def test_a_table_goes_to_a_member_who_was_not_entered(desk, event, then_undo):
    undo = then_undo(event)
    correct(desk, event, 1, "replace", right=f"m{add_member('Zoe').pk}", where="round-1")
    assert (round_one(event)["P01"], round_one(event)["Zoe"]) == ((0, 0), (21, 2))
    assert 9 in current_state(event).table(1, 1).seats
    undo()


def test_the_whole_event_goes_to_a_newcomer(desk, event, then_undo):
    undo, before = then_undo(event), figures(event)
    said = correct(desk, event, 1, "replace", name="Zoe", where="event")
    assert "The whole event: Zoe played, not P01." in said
    assert figures(event) == [(r, "Zoe" if n == "P01" else n, *rest) for r, n, *rest in before]
    undo()


def test_two_players_are_exchanged_once_however_often_the_form_is_sent(desk, event, then_undo):
    undo, token = then_undo(event), uuid.uuid4()
    for _ in range(2):
        correct(desk, event, 1, "exchange", other=5, round=1, token=token)
    assert (round_one(event)["P01"], round_one(event)["P05"]) == ((60, 1), (21, 2))
    assert sorted(current_state(event).table(1, 2).seats) == [1, 6, 7, 8]
    undo()


def test_two_spellings_are_joined_with_their_games_and_rulings(desk, then_undo):
    event = night(["Anna", "Ana", "Bert"], kind="open")
    add_game(event, {1: 0, 3: 5})
    add_game(event, {2: 0, 3: 7})
    rulings.adjust(event, None, 2, "Late", points=-1)
    undo = then_undo(event)
    assert "Ana and Anna are one player" in correct(desk, event, 2, "join", other=1)
    assert figures(event) == [(1, "Anna", 2, 11, 2), (2, "Bert", 0, -12, 2)]
    assert "?" not in read(desk, "history", event)
    undo()


def test_two_entries_that_both_had_a_seat_in_a_round_are_joined(desk, then_undo):
    event = night(8)
    next_round(event, "rank")
    enter(event, [0, 1, 2, 3])
    enter(event, [0, 10, 20, 30], table=2)
    undo = then_undo(event)
    correct(desk, event, 5, "join", other=1)
    assert figures(event)[0] == (1, "P01", 2, 66, 2)
    undo()


def test_a_quick_games_names_are_joined_and_come_back(desk, then_undo):
    event = quick.start_quick_game(None, ["Gran", "Kim"], PRESETS["standard"])
    enter(event, [0, 4])
    quick.join_quick_game(event, None, "Granny")
    press(desk, "game", event, 1, 1, 2, **racks({3: 0, 2: 6}))
    undo = then_undo(event)
    correct(desk, event, 3, "join", other=1)
    assert figures(event)[0] == (1, "Gran", 2, 10, 2)
    undo()


def test_a_finalists_table_goes_to_the_one_who_really_sat_there(desk, then_undo):
    event = night(5, stages=[Stage(rounds=1), Stage(rounds=1, places=2)], table_size=5)
    next_round(event, "rank")
    enter(event, [0, 1, 2, 3, 4])
    stages.make_cut(event, None, 2)
    next_round(event)
    enter(event, [9, 0])
    undo = then_undo(event)
    correct(desk, event, 2, "replace", right="e3", where="round-2")
    assert [row[1] for row in figures(event)[:3]] == ["P03", "P01", "P02"]
    undo()


@pytest.mark.parametrize(
    ("kind", "fields", "refusal"),
    [
        ("replace", {"right": "e2", "where": "event"}, "both played in this game"),
        ("replace", {"right": "e5", "where": "round-1"}, "exchange them instead"),
        ("replace", {"name": "p01", "where": "event"}, "two different players"),
        ("replace", {"where": "event"}, "Either choose a player"),
        ("exchange", {"other": 2, "round": 1}, "different tables"),
        ("join", {"other": 2}, "valid choice"),
    ],
)
def test_what_cannot_be_true_is_refused(desk, event, kind, fields, refusal):
    before = stored()
    assert refusal in correct(desk, event, 1, kind, **fields) and stored() == before


def test_an_undo_that_a_later_change_has_overtaken_changes_nothing(desk, event):
    correct(desk, event, 1, "exchange", other=5, round=1)
    first = event.log.get(action="players_exchanged")
    correct(desk, event, 5, "exchange", other=6, round=1)
    before = stored()
    assert "cannot be undone" in press(desk, "correction-undo", event, first.pk)
    lifecycle.finish(event, None)
    assert "finished and locked" in press(desk, "correction-undo", event, first.pk)
    assert stored() == before


def undo_latest(desk, event):
    return press(desk, "correction-undo", event, event.log.exclude(correction=None).first().pk)


def test_an_undo_does_not_give_the_right_members_later_games_to_the_wrong_one(desk):
    event = night(["Ann", "Bert"], kind="open")
    add_game(event, {1: 0, 2: 5})
    correct(desk, event, 1, "replace", name="Zoe", where="event")
    add_game(event, {1: 0, 2: 7})
    assert "cannot be undone" in undo_latest(desk, event)
    assert figures(event)[0] == (1, "Zoe", 2, 12, 2)


@pytest.mark.parametrize("reported", [False, True])
def test_an_exchange_is_not_half_undone_after_its_table_has_played_on(desk, event, reported):
    correct(desk, event, 1, "exchange", other=5, round=1)
    game = game_of({5: 0, 2: 7, 3: 8, 4: 9})
    if reported:
        table = Game.objects.get(table__round__number=1, number=2).table
        event.reports.create(table=table, number=3, result=to_json(game))
    else:
        games.save_game(event, None, GameRef(1, 1, 3), game)
    before = stored()
    assert ("are waiting" if reported else "cannot be undone") in undo_latest(desk, event)
    assert stored() == before


def test_an_undo_leaves_someone_checked_in_who_has_played_since(desk):
    event = night(4)
    next_round(event, "rank")
    enter(event, [0, 1, 2, 3])
    correct(desk, event, 1, "replace", name="Zoe", where="round-1")
    next_round(event)
    play_round(event)
    undo_latest(desk, event)
    assert round_one(event)["P01"] == (6, 1) and 5 in current_state(event).to_seat
    read_event_file(export_event(event))


def test_an_extra_game_checks_in_its_players_without_putting_them_in_the_draw(db):
    event = night(3)
    entries.leave(event, None, 3)
    add_game(event, {3: 0, 1: 4})
    assert event.entries.get(serial=3).status == Entry.Status.LEFT


def test_the_chair_of_a_leaver_is_played_on_by_the_one_who_really_sat_there(desk, then_undo):
    event = night(4)
    next_round(event, "rank")
    entries.leave(event, None, 1)
    entries.enter_members(event, None, [add_member("Zoe")])
    undo = then_undo(event)
    correct(desk, event, 1, "replace", right="e5", where="round-1")
    assert sorted(current_state(event).table(1, 1).playing) == [2, 3, 4, 5]
    undo()


@pytest.mark.parametrize("withdrawn", [1, 2])
def test_joining_does_not_pass_on_a_withdrawal(desk, withdrawn):
    event = night(["Anna", "Ana", "Bert"])
    rulings.withdraw_or_disqualify(event, None, withdrawn, Ruling.Kind.WITHDRAWAL, "Twice")
    assert "Take that ruling back first" in correct(desk, event, 2, "join", other=1)
    assert event.entries.count() == 3


@pytest.mark.parametrize("where", ["round-2", "event"])
def test_a_finalist_who_had_declined_is_in_the_final_once_they_get_its_games(desk, where):
    event = night(6, stages=[Stage(rounds=1), Stage(rounds=1, places=3)], table_size=3)
    next_round(event, "rank")
    enter(event, [0, 1, 20])
    enter(event, [0, 10, 30], table=2)
    stages.make_cut(event, None, 2)
    stages.decline_seat(event, None, 2)
    next_round(event)
    enter(event, {1: 9, 4: 0})
    correct(desk, event, 4, "replace", right="e2", where=where)
    assert sorted(current_state(event).in_stage(2)) == [1, 2]

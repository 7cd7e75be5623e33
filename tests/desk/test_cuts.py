import pytest

from rummitour.events.actions import games
from rummitour.events.game_data import fingerprint
from rummitour.events.loading import current_state
from rummitour.events.models import Stage
from rummitour.events.qualifying import decision_stands
from tests.builders import (
    enter,
    game_of,
    next_round,
    night,
    play_round,
)
from tests.desk.acting import press, racks, read, tables
from tests.desk.championships import (
    cut,
    qualifying,
    semi_finals,
    started_final,
)


def correct(event, table, new_racks):
    played = current_state(event).table(1, table).games[1]
    game = game_of(dict(zip(sorted(played.players), new_racks, strict=True)))
    games.save_game(event, None, played.ref, game, fingerprint(played.game))


def stands(event):
    state = current_state(event)
    return [decision_stands(state, state.stages[2], each) for each in state.decisions[2]]


@pytest.mark.parametrize("carry", ["none", "all"])
def test_a_semi_finalist_who_played_no_game_is_not_proposed_for_the_final(desk, carry):
    event = semi_finals(desk, [f"carry={carry}"])
    press(desk, "game", event, 2, 1, 1, **racks({3: 0, 4: 30, 6: 40}))
    enter(event, [0, 20, 30, 40], table=2)
    said = read(desk, "cut", event, 3)
    assert "4 players go through" in said and "P01" not in said


@pytest.mark.parametrize("after_the_cut", [False, True])
@pytest.mark.parametrize(
    ("table", "corrected", "still_stands"),
    [
        (1, (0, 1, 5, 49), True),
        (2, (0, 4, 6, 8), False),  # They are no longer level.
        (2, (0, 5, 5, 8), False),  # A third player is level with them.
        (2, (0, 5, 2, 8), False),  # Both are out.
        (1, (0, 9, 5, 50), False),  # Both are through.
    ],
)
def test_a_correction_can_overtake_a_decision(desk, after_the_cut, table, corrected, still_stands):
    event = qualifying((0, 5, 6, 8))
    press(desk, "cut-tie", event, 2, players=[3, 6], chosen=[6], method="lot")
    if after_the_cut:
        cut(desk, event)
    correct(event, table, corrected)
    said = read(desk, "cut", event, 2)
    assert ("were level at the cut" in said, "Out of date" in said) == (
        still_stands,
        not still_stands,
    )
    if after_the_cut:
        assert ("were level at the cut" in read(desk, "desk-standings", event)) == still_stands


def test_a_decision_still_stands_after_someone_declines(desk):
    event = qualifying((0, 5, 5, 8))
    press(desk, "cut-tie", event, 2, players=[3, 6, 7], chosen=[6], method="lot")
    cut(desk, event)
    press(desk, "cut-change", event, 2, decline=1)
    press(desk, "cut-tie", event, 2, players=[3, 7], chosen=[7], method="lot")
    assert stands(event) == [True, True]
    press(desk, "cut", event, 2, fill="", through=[7])
    assert stands(event) == [True, True]


@pytest.mark.parametrize("announced", [False, True])
def test_a_replacement_gets_a_chair_after_the_draw_was_repeated(desk, announced):
    event = qualifying()
    cut(desk, event)
    press(desk, "cut-change", event, 2, decline=5)
    press(desk, "round-draw", event, 2, again="")
    if announced:
        press(desk, "round-announce", event, 2)
    press(desk, "cut", event, 2, fill="", through=[3])
    assert sorted(tables(event)[0]) == [1, 2, 3, 6]


def test_a_replacement_for_whom_no_chair_is_free_is_offered_a_new_draw(desk):
    event = qualifying(places=5)
    cut(desk, event)
    press(desk, "cut-change", event, 2, decline=5)
    press(desk, "round-draw", event, 2, again="")
    assert "Without a seat: P07. Draw again" in press(desk, "cut", event, 2, fill="", through=[7])


def test_a_swap_does_not_seat_someone_who_has_declined(desk):
    event = started_final(desk)
    press(desk, "cut-change", event, 2, decline=5)
    press(desk, "round-swap", event, 2, swap=[1, 2])
    assert 5 not in current_state(event).round.tables[1].playing


def test_finish_names_what_has_not_been_played(desk):
    event = qualifying()
    for step in (lambda: None, lambda: cut(desk, event)):
        step()
        said = read(desk, "finish", event)
        assert "Not played yet: Final." in said and "All results are in" not in said
    press(desk, "round-announce", event, 2)
    play_round(event)
    assert "All results are in" in read(desk, "finish", event)

    event = night(4, stages=[Stage(rounds=5)])
    next_round(event)
    play_round(event)
    press(desk, "round-draw", event, 2)
    said = read(desk, "finish", event)
    assert "4 planned rounds have not" in said and "All results are in" not in said


def test_a_decision_for_one_of_two_free_seats_stands_before_they_are_filled(desk):
    event = qualifying((0, 2, 6, 6))
    cut(desk, event)
    press(desk, "cut-change", event, 2, decline=1)
    press(desk, "cut-change", event, 2, decline=5)
    press(desk, "cut-tie", event, 2, players=[7, 8], chosen=[8], method="lot")
    assert stands(event) == [True]

from rummitour.events.loading import current_state
from rummitour.imports.event_file.reading import read_event_file
from rummitour.imports.event_file.with_season import export_event, import_event
from tests.builders import (
    enter,
    figures,
    next_round,
    night,
    play_round,
)
from tests.desk.acting import press, read, tables
from tests.desk.championships import (
    duels,
    rule_out,
)


def test_a_leavers_opponent_is_offered_a_walkover_at_once_and_on_the_desk(desk):
    event = duels()
    assert "P01 has no opponent at table 1" in press(desk, "players", event, leave=2)
    assert "Give a walkover or another seat" in read(desk, "desk", event)
    for _click in range(2):
        press(desk, "round-reseat", event, 1, walkover=1)
    assert figures(event)[0] == (1, "P01", 1, 10, 0)
    assert current_state(event).missing == [(1, 2, 1)]
    assert read(desk, "history", event).count("P01 got a walkover at table 1") == 1


def test_a_withdrawal_leads_to_the_same_offer(desk):
    assert "Give a walkover" in rule_out(desk, duels(), 2, "withdrawal")


def test_nobody_gets_a_walkover_while_their_opponent_is_here(desk):
    event = duels()
    assert "look again" in press(desk, "round-reseat", event, 1, walkover=1)
    assert not current_state(event).round.sitting_out


def test_the_player_who_sits_out_can_step_in(desk):
    event = duels(5)
    assert "Play against P05" in press(desk, "players", event, leave=2)
    press(desk, "round-reseat", event, 1, join=1, player=5)
    round = current_state(event).round
    assert (round.tables[1].playing, round.sitting_out) == ([1, 5], [])


def test_two_stranded_players_can_play_each_other(desk):
    event = duels()
    press(desk, "players", event, leave=2)
    assert "Move to table 2" in press(desk, "players", event, leave=4)
    press(desk, "round-reseat", event, 1, join=2, player=1)
    assert [t.playing for t in current_state(event).round.tables.values()] == [[3, 1]]


def test_a_table_that_has_played_is_closed_instead(desk):
    event = duels(games=3)
    enter(event, [0, 9])
    said = press(desk, "players", event, leave=2)
    assert "plays no more games" in said and "Give a walkover" not in said
    assert "has a result already" in press(desk, "round-reseat", event, 1, walkover=1)


def test_a_walkover_at_the_only_table_survives_finishing_and_the_event_file(desk):
    event = duels(2)
    press(desk, "players", event, leave=2)
    press(desk, "round-reseat", event, 1, walkover=1)
    press(desk, "finish", event)
    assert figures(event)[0] == (1, "P01", 1, 10, 0)
    received = import_event(None, read_event_file(export_event(event)), replace=True).event
    assert figures(received)[0] == (1, "P01", 1, 10, 0)


def test_a_bye_that_scored_is_paired_by_its_rank(desk):
    event = duels(7)
    for table, rack in enumerate([20, 5, 4], 1):
        enter(event, [0, rack], table)
    assert "2 P07" in read(desk, "desk-standings", event)
    press(desk, "round-draw", event, 2, mode="swiss")
    assert [1, 7] in map(sorted, tables(event))


def test_five_players_meet_once_each_in_five_swiss_rounds(desk):
    event = night(5)
    press(desk, "format", event, format="duels")
    met = set()
    for number in range(5):
        next_round(event, seed=number)
        met.update(map(frozenset, tables(event)))
        play_round(event, number)
    assert len(met) == 10

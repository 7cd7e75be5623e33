"""Games without a table in the event file."""

import json

import pytest

from rummitour.engine.refusal import Refusal
from rummitour.events.actions import reports
from rummitour.events.loading import current_state
from rummitour.events.round_state import GameRef
from rummitour.imports.event_file.with_season import export_event
from rummitour.wording.refusals import explain
from tests.builders import DAY, add_game, figures
from tests.imports.helpers import document_of
from tests.imports.test_event_file import OPEN_PLAY_FILE, _set, elsewhere, take
from tests.open_play_samples import LATER, eventful_open_play, open_play

pytestmark = pytest.mark.django_db


def games_of(event):
    games = current_state(event).games
    return [(g.ref, g.game, g.id, g.date, g.entered_at, g.note, g.voided) for g in games]


def test_open_play_arrives_whole_and_can_be_played_on():
    with elsewhere():
        event = eventful_open_play()
        event.rulings.filter(kind="adjustment").update(date=LATER)
        data, before = export_event(event), (document_of(event), figures(event), games_of(event))
    event = take(data).event
    assert (document_of(event), figures(event), games_of(event)) == before
    assert event.rulings.get(kind="adjustment").date == LATER
    assert not take(data).new
    assert reports.accept_reports(event, None, [event.reports.get().pk]) == 1
    assert current_state(event).open_games[6].date == LATER
    # Game 7 was removed, and its number is not used again.
    assert add_game(event, {1: 0, 2: 3}) == GameRef.open(8)


def test_a_file_with_another_open_game_is_not_taken_for_the_same_event():
    event = open_play()
    data = export_event(event)
    add_game(event, {1: 0, 2: 3})
    copy = take(data)
    assert copy.is_copy and len(games_of(copy.event)) == 3


def test_a_hand_written_file_may_leave_out_the_dates_and_the_last_number():
    document = json.loads(OPEN_PLAY_FILE.read_bytes())
    del document["event"]["last_game_number"], document["open_games"][1]["date"], document["rounds"]
    state = current_state(take(document).event)
    assert (state.open_games[2].date, state.event.last_game_number) == (DAY, 7)


@pytest.mark.parametrize(
    ("path", "value", "message"),
    [
        (("open_games", 1, "number"), 1, "open_games[1].number: This is given twice"),
        (("open_games", 0, "hands", 1, "player"), 9, "open_games[0].hands[1].player: No player"),
        (("open_games", 0, "note"), "x" * 201, "open_games[0].note: This must be text"),
        (("rulings", 0, "slot"), [None, None, 9], "rulings[0].slot: There is no such game"),
        (("reports", 0, "slot"), [1, None, 9], "reports[0].slot: This must be three numbers"),
        (("reports", 0, "slot"), [None, None, 10**8], "reports[0].slot: This must be a whole"),
        (("log", 0, "data"), {"date": "soon"}, "log[0].data.date: This must be a date"),
        (("event", "kind"), "championship", "open_games[0]: In this event, every game"),
        (("event", "kind"), "club", "open_games[0].date: Only in open play"),
        (("stages",), [{}, {}], "stages: Open play has one stage"),
    ],
)
def test_a_fault_is_refused_by_place(path, value, message):
    document = json.loads(OPEN_PLAY_FILE.read_bytes())
    _set(document, path, value)
    with pytest.raises(Refusal) as refused:
        take(document)
    assert explain(refused.value).startswith(message)

"""Back, a second click or an ended sign-in neither doubles nor loses anything."""

import uuid

import pytest

from rummitour.club.actions.members import add_member
from rummitour.events.actions.entries import enter_members
from rummitour.events.actions.games import save_game
from rummitour.events.actions.reseating import join_table
from rummitour.events.loading import current_state
from rummitour.events.models import Event
from tests.builders import DAY, enter, figures, game_of, next_round, night, text_of
from tests.desk.acting import address, hidden, press, racks

DETAILS = {"name": "Tuesday", "date": DAY, "rules": "standard"}
NIGHT = "/desk/new/club-night/"


@pytest.fixture
def choices(db):
    players = [add_member(name).pk for name in "ABCDE"]
    return DETAILS | {"players": players, "rounds": 3, "table_size": 4, "start": "winner"}


@pytest.mark.parametrize("page", ["club-night", "championship", "open-play", "quick-game"])
def test_the_same_choices_in_a_reloaded_form_lead_to_the_same_event(desk, choices, page):
    sent = choices | {"format": "final", "player-1": "Ann", "player-2": "Bert"}
    answers = [desk.post(f"/desk/new/{page}/", sent | {"uuid": uuid.uuid4()}) for _ in range(2)]
    assert answers[0].url == answers[1].url and Event.objects.count() == 1


@pytest.mark.parametrize("reloaded", [True, False])
@pytest.mark.parametrize(("answer", "sizes"), [("instead", [4]), ("another", [4, 5])])
def test_other_choices_after_back_get_a_question(desk, choices, reloaded, answer, sizes):
    id = uuid.uuid4()
    desk.post(NIGHT, choices | {"uuid": id})
    fewer = choices | {"players": choices["players"][:4], "uuid": uuid.uuid4() if reloaded else id}
    asked = desk.post(NIGHT, fewer)
    assert "has been started already" in text_of(asked) and Event.objects.count() == 1
    answered = fewer | {"uuid": hidden(asked, "uuid"), answer: Event.objects.get().pk}
    for _ in range(2):
        desk.post(NIGHT, answered)
    assert [event.entries.count() for event in Event.objects.all()] == sizes


def test_a_night_that_has_a_result_is_never_replaced(desk, choices):
    event = night(4, name="Tuesday")
    next_round(event)
    enter(event, [0, 1, 2, 3])
    asked = desk.post(NIGHT, choices | {"instead": event.pk})
    assert "Replace it" not in text_of(asked) and list(Event.objects.all()) == [event]


def test_a_save_after_the_sign_in_has_ended_says_that_it_was_not_saved(client, db):
    event = night(4)
    next_round(event)
    answer = client.post(address("game", event, 1, 1, 1), racks([0, 1, 2, 3]), follow=True)
    assert "Not saved: your sign-in had ended" in text_of(answer)


def with_latecomer(games_before):
    event = night(3, settings=["games_per_round=3"])
    next_round(event)
    for number in games_before:
        table = current_state(event).round.tables[1]
        save_game(event, None, table.ref(number), game_of([0, number, 9]))
    enter_members(event, None, [add_member("Late")])
    join_table(event, None, 1, 4, 1)
    return event


def test_a_latecomer_is_not_asked_for_in_a_game_from_before_they_came(desk):
    event = with_latecomer([2])
    forms = [desk.get(address("game", event, 1, 1, game)).context["form"] for game in (1, 3)]
    assert [sorted(form["playing"].value()) for form in forms] == [[1, 2, 3], [1, 2, 3, 4]]


def test_a_latecomers_empty_box_gets_one_question_and_never_counts_as_zero(desk):
    event = with_latecomer([])
    sent = racks([0, 5, 9, ""])
    asked = desk.post(address("game", event, 1, 1, 1), sent)
    assert "Late came late. If they did not play" in text_of(asked)
    press(desk, "game", event, 1, 1, 1, **sent, confirmed=hidden(asked, "confirmed"))
    assert (figures(event)[0], figures(event)[-1]) == (
        (1, "P01", 1, 14, 1),
        (None, "Late", 0, 0, 0),
    )

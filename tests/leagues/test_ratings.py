import pytest

from rummitour.engine.ratings import Rater
from rummitour.engine.rules import Rules
from rummitour.events.actions.quick import start_quick_game
from rummitour.events.loading import current_state
from rummitour.leagues import event_summaries, ratings
from rummitour.leagues.ratings import club_ratings, order_by_rating
from tests.builders import enter, night
from tests.leagues.helpers import correct, played

pytestmark = pytest.mark.django_db
THREE = ["Ann", "Bob", "Cy"]


def test_a_correction_replays_from_its_night_and_equals_a_rebuild(monkeypatch):
    events = [played(day, THREE, [0, 5, 9]) for day in (1, 2, 3, 4)]
    before = club_ratings(public=False).now
    replayed, after = [], Rater.after
    monkeypatch.setattr(Rater, "after", lambda *args: replayed.append(1) or after(*args))
    correct(events[2], [9, 5, 0])
    now = club_ratings(public=False).now
    assert len(replayed) == 2
    event_summaries.clear_cache()
    ratings.clear_cache()
    assert club_ratings(public=False).now == now != before


def test_unrated_events_and_quick_games_stay_out():
    played(1, THREE, [0, 5, 9], rated=False)
    enter(start_quick_game(None, THREE, Rules()), [0, 5, 9])
    assert club_ratings(public=False).now == {}


def test_seeding_puts_the_unrated_in_the_middle():
    played(1, ["Ann", "Bob"], [9, 0])
    assert order_by_rating(current_state(night(["Ann", "New", "Newer", "Bob"]))) == [4, 2, 3, 1]

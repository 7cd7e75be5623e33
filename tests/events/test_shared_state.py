"""Threads share an event's cached state, so nothing may change it."""

import gc
from copy import copy
from dataclasses import FrozenInstanceError

import pytest

from rummitour.events.actions import lifecycle, rulings
from rummitour.events.loading import current_state, event_by_slug, page_key_of
from rummitour.events.models import Event
from rummitour.leagues import event_summaries
from tests.builders import enter, next_round, night


def test_every_row_of_a_cached_state_is_read_only(db):
    event = night()
    rulings.adjust(event, None, 1, "Late", points=-5)
    state = current_state(event)
    entry = state.entries[1]
    for row in (state.event, state.event.club, entry, entry.player, state.stage, *state.rulings):
        with pytest.raises(FrozenInstanceError):
            row.pk = 99
        for write in (row.save, row.delete):
            with pytest.raises(FrozenInstanceError):
                write()
    own = copy(entry)
    own.club = "North"
    assert (own.club, entry.club) == ("North", "")


def test_an_action_leaves_the_cached_event_that_it_is_given_as_it_was(db):
    event = night(name="Before")
    shared = current_state(event).event
    lifecycle.update_event(shared, None, name="After")
    assert (shared.name, current_state(event).event.name) == ("Before", "After")


def test_each_page_gets_an_event_of_its_own(db):
    slug = night(name="Before").slug
    event_by_slug(slug).name = "Changed in one request"
    assert event_by_slug(slug).name == "Before"


def test_the_polls_quick_query_agrees_with_the_model(db):
    slugs = [night(name=name).slug for name in ("One", "Two")]
    keys = [Event.objects.get(slug=slug).page_key for slug in slugs]
    assert [page_key_of(slug) for slug in [*slugs, "any"]] == [*keys, None]


def test_a_long_history_is_loaded_with_garbage_collection_on(desk, monkeypatch):
    monkeypatch.setattr(event_summaries, "_BATCH", 1)
    monkeypatch.setattr(gc, "disable", lambda: pytest.fail("This affects every thread."))
    for _ in range(3):
        event = night()
        next_round(event)
        enter(event, [0, 1, 2, 3])
    assert b"P01" in desk.get("/desk/ratings/").content

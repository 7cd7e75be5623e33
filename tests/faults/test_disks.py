"""A disk that fills up, and a folder that turns read-only, under a running server."""

from contextlib import contextmanager

import psutil
import pytest
from django.urls import reverse

from rummitour.events.actions.room import table_keys
from rummitour.events.loading import load_state
from rummitour.events.models import Event
from rummitour.events.round_state import GameRef
from tests.builders import enter, game_of, next_round, night
from tests.faults import steps
from tests.servers import bound_by_permissions, database_of_the_test

pytestmark = pytest.mark.sqlite
can_fill_the_disk = pytest.mark.skipif(
    not hasattr(psutil, "RLIMIT_FSIZE"), reason="this system cannot limit a running process's files"
)
NOT_SAVED = "This was not saved: the disk is full, or the data folder cannot be written to."
SECOND = GameRef(1, 1, 2)


@contextmanager
def full_disk(server):
    process = psutil.Process(server.process.pid)
    usual = process.rlimit(psutil.RLIMIT_FSIZE)
    process.rlimit(psutil.RLIMIT_FSIZE, (0, usual[1]))
    yield
    process.rlimit(psutil.RLIMIT_FSIZE, usual)


@contextmanager
def read_only(folder):
    modes = {path: path.stat().st_mode for path in [folder, *folder.iterdir()]}
    for path, mode in modes.items():
        path.chmod(mode & ~0o222)
    try:
        yield
    finally:
        for path, mode in modes.items():
            if path.exists():
                path.chmod(mode)


@pytest.fixture
def event(transactional_db):
    event = night(4, visibility="room")
    next_round(event)
    enter(event, [0, 5, 6, 7])
    return event


@pytest.fixture
def game(event):
    seats = load_state(event).table(1, 1).seats
    return game_of(dict(zip(seats, [0, "3 7 J", 41, 17], strict=True)))


def assert_refused_with_the_racks_kept(answer, game, reason=NOT_SAVED):
    assert reason in answer.text
    for hand in game.hands:
        assert answer.value(f"rack-{hand.player}") == str(hand.rack)


@can_fill_the_disk
def test_a_full_disk_keeps_a_typed_game_until_there_is_room(serve_database, event, game):
    server, before = serve_database(), steps.stored_games(event)
    owner, address = server.owner(), steps.game_address(event, SECOND)
    phone = reverse("table-report", args=[table_keys(event, 1)[1].secret, 1, 2])
    with full_disk(server):
        assert_refused_with_the_racks_kept(owner.post(address, steps.game_form(game)), game)
        report = server.visitor().post(phone, steps.game_form(game))
        assert_refused_with_the_racks_kept(report, game)
        assert steps.stored_games(event) == before
        steps.assert_standings_are_fresh(owner, event)
        assert owner.get(reverse("desk", args=[event.slug])).status == 200

    assert owner.post(address, steps.game_form(game)).location
    assert steps.stored_games(event) == before | {SECOND: game}
    assert "The database refused a write" in server.stop()


@can_fill_the_disk
def test_a_full_disk_is_explained_wherever_something_is_stored(serve_database, event):
    server = serve_database()
    owner, cells = server.owner(), steps.rack_list(3)
    preview, form = steps.import_form(owner, cells, "Last spring")
    with full_disk(server):
        drawn = owner.post(reverse("round-draw", args=[event.slug, 2]))
        assert NOT_SAVED in owner.get(drawn.location).text

        started = owner.post(
            reverse("new-quick-game"), {"player-1": "Ada", "player-2": "Bruno", "rules": "standard"}
        )
        assert NOT_SAVED in started.text
        assert started.value("player-2") == "Bruno"

        pasted = owner.post(reverse("import-results"), {"cells": cells})
        assert NOT_SAVED in pasted.text
        assert cells in pasted.content.decode()

        imported = owner.post(preview, form)
        assert NOT_SAVED in imported.text
        assert imported.value("name") == "Last spring"

        backup = owner.post(reverse("backup-new"))
        assert "No backup could be made" in owner.get(backup.location).text

    assert list(Event.everything.all()) == [event]
    assert list(load_state(event).rounds) == [1]
    assert owner.post(preview, form).location
    assert Event.objects.get(name="Last spring").games.count() == 3


def test_a_read_only_folder_keeps_a_typed_game_until_it_is_mended(
    serve_database, event, game, tmp_path
):
    # Files that are open stay writable, so the server under test must not have been used yet.
    earlier = serve_database()
    owner = earlier.owner()
    earlier.stop()
    server = serve_database(program=bound_by_permissions(tmp_path))
    owner, address = owner.at(server), steps.game_address(event, SECOND)
    before = steps.stored_games(event)
    with read_only(database_of_the_test()[0]):
        steps.assert_standings_are_fresh(owner, event)
        refused = owner.post(address, steps.game_form(game))
        assert_refused_with_the_racks_kept(refused, game, "the data folder is read-only")
        assert steps.stored_games(event) == before

    assert "close and start Rummitour" in refused.text
    assert "The database refused a write" in server.stop()
    assert owner.at(serve_database()).post(address, steps.game_form(game)).location
    assert steps.stored_games(event) == before | {SECOND: game}

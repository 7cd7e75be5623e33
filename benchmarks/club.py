"""A club in a temporary folder, and sample games and events to fill it with."""

import atexit
import datetime
import os
import random
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

import django

from rummitour.engine.games import Game, Hand
from rummitour.engine.racks import Rack

if TYPE_CHECKING:
    from rummitour.events.models import Event


def set_up_django() -> None:
    """Point Django at a temporary folder. Call this first, to keep the real club untouched."""
    if "RUMMITOUR_BENCHMARK" not in os.environ:
        folder = tempfile.mkdtemp(prefix="rummitour-benchmark-")
        atexit.register(shutil.rmtree, folder, ignore_errors=True)
        os.environ.update(RUMMITOUR_BENCHMARK="1", RUMMITOUR_DATA_DIR=folder, DATABASE_URL="")
    os.environ["DJANGO_SETTINGS_MODULE"] = "rummitour.settings"
    django.setup()


@contextmanager
def fresh_club() -> Iterator[None]:
    """Empty the club. Import models only inside the block. A server started there shares it."""
    set_up_django()
    from django.core.management import call_command

    from rummitour.server.database import prepare_database

    prepare_database()
    call_command("flush", interactive=False, verbosity=0)
    yield


def random_game(players: list[int], rng: random.Random) -> Game:
    out = rng.choice(players)
    return Game(tuple(Hand(p, Rack(0 if p == out else rng.randint(1, 80))) for p in players))


def championship(players: int, rounds_played: int = 4, games: int = 3) -> "Event":
    """Play a championship, and announce one more round. Call this inside `fresh_club`."""
    from django.db import transaction

    from rummitour.club.actions.members import find_or_add_members
    from rummitour.club.models import Player
    from rummitour.engine.rules import PRESETS
    from rummitour.events.actions import entries, lifecycle, rounds
    from rummitour.events.actions.games import save_game
    from rummitour.events.loading import current_state
    from rummitour.events.models import Stage

    rng = random.Random(players)
    event = lifecycle.create_event(
        None,
        f"Open of {players}",
        datetime.date(2026, 5, 1),
        PRESETS["tournament"],
        [Stage(rounds=rounds_played + 1, games_per_round=games), Stage(name="Final")],
        kind="championship",
        visibility="public",
        reports_count_at_once=True,
    )
    people = (Player(name=f"Player {n}", club=f"Club {n % 20}") for n in range(players))
    entries.enter_members(event, None, find_or_add_members(people))
    for number in range(1, rounds_played + 2):
        state = current_state(event)
        with transaction.atomic():
            for ref in state.missing:
                seats = state.table_of(ref).seats
                save_game(event, None, ref, random_game(seats, rng))
        rounds.draw(event, None, number, "random", seed=number)
        rounds.announce(event, None, number)
    return event

"""Measures a save and the page after it, in an event of 2,000 games against one of 20."""

import datetime
import random
from collections.abc import Callable, Iterator
from statistics import median
from typing import TYPE_CHECKING

from benchmarks.client import Browser, racks_of, serving, timed
from benchmarks.club import fresh_club, random_game
from benchmarks.measure import Figure

if TYPE_CHECKING:
    from rummitour.events.models import Event

_SIZES = (20, 2000)
_SAVES = 15
_FIRST_DAY = datetime.date(2026, 1, 1)
_SEATS = [1, 2, 3, 4]
# The address of the form for a game's number, and the fields that are sent to it.
_Form = Callable[[int], tuple[str, dict[str, object]]]


def run() -> Iterator[Figure]:
    with fresh_club():
        kinds = {
            "a quick game": ([_quick_game(size) for size in _SIZES], _quick_form),
            "open play": ([_open_play(size) for size in _SIZES], _open_form),
        }
        with serving() as server:
            desk = Browser(server.port)
            desk.request(server.sign_in)
            for kind, (events, form) in kinds.items():
                # The two events take turns, so that a busy moment affects both alike.
                turns = [
                    [
                        _save(desk, event, form, size + n)
                        for event, size in zip(events, _SIZES, strict=True)
                    ]
                    for n in range(1, _SAVES + 1)
                ]
                for index, step in enumerate(["saving game 2,000", "the page after it"]):
                    short, long = (median(turn[at][index] for turn in turns) for at in (0, 1))
                    against = f"{long / short:.2f} × with 20 games"
                    measured = f"{long * 1000:.0f} ms"
                    yield Figure(f"{kind}: {step}", measured, against, "2 ×", long <= 2 * short)


def _save(desk: Browser, event: "Event", form: _Form, number: int) -> tuple[float, float]:
    home, (page, fields) = f"/desk/events/{event.slug}/", form(number)
    desk.request(home + page)
    return timed(desk, home + page, fields), timed(desk, home)


def _quick_form(number: int) -> tuple[str, dict[str, object]]:
    return f"rounds/1/tables/1/games/{number}/", _racks(number)


def _open_form(number: int) -> tuple[str, dict[str, object]]:
    seats = {f"who-{seat}": f"e{seat}" for seat in _SEATS}
    fields = {"company": list(seats.values()), "date": _FIRST_DAY + datetime.timedelta(number % 99)}
    return "games/new/", _racks(number) | seats | fields


def _racks(number: int) -> dict[str, object]:
    # The form would ask about a result that it already has.
    return racks_of(_SEATS) | {"rack-2": number % 100 + 1}


def _quick_game(size: int) -> "Event":
    from django.db import transaction

    from rummitour.engine.rules import PRESETS
    from rummitour.events.actions.games import save_game
    from rummitour.events.actions.quick import start_quick_game
    from rummitour.events.round_state import GameRef

    rng = random.Random(size)
    event = start_quick_game(None, [f"Player {size}-{n}" for n in _SEATS], PRESETS["standard"])
    with transaction.atomic():
        for number in range(1, size + 1):
            save_game(event, None, GameRef(1, 1, number), random_game(_SEATS, rng))
    return event


def _open_play(size: int) -> "Event":
    """Make an event in which 20 members play ten games a day."""
    from django.db import transaction

    from rummitour.club.actions.members import find_or_add_members
    from rummitour.club.models import Player
    from rummitour.engine.rules import PRESETS
    from rummitour.events.actions.entries import enter_members
    from rummitour.events.actions.game_writer import GameDetails
    from rummitour.events.actions.lifecycle import create_event
    from rummitour.events.actions.open_games import save_open_game

    rng = random.Random(size)
    event = create_event(None, f"Open play {size}", _FIRST_DAY, PRESETS["standard"], kind="open")
    enter_members(event, None, find_or_add_members(Player(name=f"Member {n}") for n in range(20)))
    with transaction.atomic():
        for number in range(size):
            players = rng.sample(range(1, 21), 4)
            details = GameDetails(_FIRST_DAY + datetime.timedelta(number // 10))
            people = {player: player for player in players}
            save_open_game(event, None, people, random_game(players, rng), details)
    return event

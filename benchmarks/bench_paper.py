"""Measures the PDFs of a championship of 200, and their effect on the server's memory."""

import datetime
import random
import subprocess
import sys
from collections.abc import Callable, Iterator
from functools import partial
from typing import TYPE_CHECKING

import psutil

from benchmarks.club import fresh_club
from benchmarks.measure import Figure, seconds

if TYPE_CHECKING:
    from rummitour.events.models import Event

PLAYERS, ROUNDS = 200, 4
MAX_SECONDS = 1.0
MAX_MEGABYTES = 10
_ONE_WORD = "import typst; typst.compile(b'word', ignore_system_fonts=True)"


def run() -> Iterator[Figure]:
    with fresh_club():
        works = _pdf_makers(_championship())
        baseline = seconds(partial(subprocess.run, [sys.executable, "-c", _ONE_WORD], check=True))
        before = _megabytes()
        for name, work in works.items():
            took = seconds(work)
            against = f"{took / baseline:.1f} × a one-word PDF in a new process"
            yield Figure(name, f"{took:.2f} s", against, "1 s", took <= MAX_SECONDS)
        after = _megabytes()
        yield Figure(
            "the server's memory after those 10 PDFs",
            f"{after - before:+.1f} MB",
            f"{after / before:.2f} × before",
            f"at most +{MAX_MEGABYTES} MB",
            after - before <= MAX_MEGABYTES,
        )


def _pdf_makers(event: "Event") -> dict[str, Callable[[], bytes]]:
    """Return a function for each PDF, which makes it from the database without any cache."""
    from rummitour.events.loading import load_state
    from rummitour.reports.documents import EVENT_DOCUMENTS, Outlet, files_at

    keys = event.table_keys.all()
    codes = {key.number: f"http://192.168.1.20:8000/t/{key.secret}/" for key in keys}

    def pdf(name: str, *options: object) -> bytes:
        document = files_at(Outlet.DESK, EVENT_DOCUMENTS)[name, "pdf"]
        return document.render("pdf", load_state(event), *options)

    return {
        f"standings of {PLAYERS} players as PDF": partial(pdf, "standings"),
        f"{len(codes)} score sheets with QR codes as PDF": partial(
            pdf, "score-sheets", ROUNDS, codes
        ),
    }


def _championship() -> "Event":
    from rummitour.club.actions.members import find_or_add_members
    from rummitour.club.models import Player
    from rummitour.engine.games import Game, Hand
    from rummitour.engine.racks import Rack
    from rummitour.engine.rules import rules_from
    from rummitour.events.actions import entries, games, lifecycle, rounds
    from rummitour.events.loading import load_state

    rng, rules = random.Random(1), rules_from("tournament", ["games_per_round=3"])
    day = datetime.date(2026, 3, 5)
    event = lifecycle.create_event(None, "Sample championship", day, rules, kind="championship")
    players = (Player(name=f"Sample Player {number}") for number in range(1, PLAYERS + 1))
    entries.enter_members(event, None, find_or_add_members(players))
    for number in range(1, ROUNDS + 1):
        rounds.draw(event, None, number, "random", seed=number)
        rounds.announce(event, None, number)
        for table in load_state(event).rounds[number].tables.values():
            for game in table.missing:
                totals = [0, *(rng.randint(1, 60) for _ in table.seats[1:])]
                rng.shuffle(totals)
                hands = tuple(map(Hand, table.seats, map(Rack, totals)))
                games.save_game(event, None, table.ref(game), Game(hands))
    return event


def _megabytes() -> float:
    return psutil.Process().memory_info().rss / 1024**2

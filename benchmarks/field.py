"""A large championship, and the real server on loopback to serve it."""

import datetime
import http.client
import random
import re
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from http.cookies import SimpleCookie
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import urlencode

from benchmarks.bench_engine import random_game

if TYPE_CHECKING:
    from rummitour.events.models import Event

LOOPBACK = "127.0.0.1"
_MANAGE = Path(__file__).parent.parent / "manage.py"


def championship(players: int, rounds_played: int = 4, games: int = 3) -> "Event":
    """With one more round announced, of which no game is entered. Call inside `fresh_club`."""
    from django.db import transaction

    from rummitour.club.actions.members import find_or_add_members
    from rummitour.club.models import Player
    from rummitour.engine.rules import PRESETS
    from rummitour.events.actions import entries, lifecycle, rounds
    from rummitour.events.actions.games import save_game
    from rummitour.events.loading import current_state
    from rummitour.events.models import Stage

    dice = random.Random(players)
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
            for slot in state.missing:
                seats = state.table_of(slot).seats
                save_game(event, None, slot, random_game(seats, dice))
        rounds.draw(event, None, number, "random", seed=number)
        rounds.announce(event, None, number)
    return event


class Browser:
    """One kept-alive connection, with cookies."""

    def __init__(self, port: int) -> None:
        self.connection = http.client.HTTPConnection(LOOPBACK, port, timeout=30)
        self.cookies = SimpleCookie()

    def ask(self, path: str, form: dict[str, object] | None = None, packed: bool = True) -> bytes:
        cookies = "; ".join(f"{name}={each.coded_value}" for name, each in self.cookies.items())
        headers = {"Cookie": cookies, "Accept-Encoding": "gzip" if packed else "identity"}
        if form is not None:
            headers["X-CSRFToken"] = self.cookies["rummitour-csrf"].value
            headers["Content-Type"] = "application/x-www-form-urlencoded"
        body = None if form is None else urlencode(form, doseq=True)
        self.connection.request("GET" if form is None else "POST", path, body, headers)
        response = self.connection.getresponse()
        content = response.read()
        # A form that is not followed by a redirect came back unsaved.
        if response.status >= 400 or (form is not None and response.status != 302):
            raise RuntimeError(f"{path} answered {response.status}")
        for cookie in response.headers.get_all("Set-Cookie", []):
            self.cookies.load(cookie)
        if response.will_close:
            self.connection.close()
        return content


class Server:
    def __init__(self, process: "subprocess.Popen[str]") -> None:
        self.process = process
        printed = (
            re.match(r"http://[\d.]+:(\d+)(/sign-in/\S+)", line) for line in process.stdout or ()
        )
        link = next(filter(None, printed))
        self.port, self.sign_in = int(link[1]), link[2]


@contextmanager
def serving() -> Iterator[Server]:
    command = [sys.executable, str(_MANAGE), "serve", "--port", "0", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as process:
        try:
            yield Server(process)
        finally:
            process.terminate()


def racks_of(seats: list[int], game: int = 1) -> dict[str, object]:
    """A game form's fields, in which the first seat goes out."""
    return {"playing": seats, **{f"rack-{player}": 7 * n * game for n, player in enumerate(seats)}}


def timed(browser: Browser, path: str, form: dict[str, object] | None = None) -> float:
    start = time.perf_counter()
    browser.ask(path, form)
    return time.perf_counter() - start

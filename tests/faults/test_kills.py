"""The server is killed while it holds the database's write lock, over and over."""

import http.client
import itertools
import random
import sqlite3
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress

import psutil
import pytest
from django.db import connection
from django.db.models import Count
from django.urls import reverse

from rummitour.events.game_data import fingerprint
from rummitour.events.loading import load_state
from rummitour.events.models import Event, Rack
from rummitour.events.round_state import GameRef
from tests.builders import game_of, next_round, night
from tests.faults import steps
from tests.servers import CHECKOUT

KILLS = 50
RESTARTER = (sys.executable, "-m", "tests.faults.restarter")


class Work:
    """`send` makes one write and is acknowledged. `count` checks and counts the stored ones."""

    longest_write = 0.01

    def __init__(self):
        self.done = self.cut_short = 0

    def keep_sending(self, owner):
        with suppress(ConnectionError, http.client.HTTPException):
            while True:
                self.send(owner)
                self.done += 1

    def check(self):
        """The last write may have been stored without its answer getting out."""
        stored = self.count()
        assert stored in (self.done, self.done + 1)
        self.cut_short += stored == self.done
        self.done = stored


class Saves(Work):
    """Enters a game, corrects it, and goes on to the next."""

    def __init__(self):
        super().__init__()
        self.event = night(4, name="Saves")
        self.seats = next_round(self.event).tables[1].seats

    def write(self, number):
        racks = [0, number % 100 + 1, "2 13", "5 J"]
        return GameRef(1, 1, number // 2 + 1), game_of(dict(zip(self.seats, racks, strict=True)))

    def send(self, owner):
        ref, game = self.write(self.done)
        seen = fingerprint(self.write(self.done - 1)[1]) if self.done % 2 else ""
        assert owner.post(steps.game_address(self.event, ref), steps.game_form(game, seen)).location

    def count(self):
        writes = sum(steps.logged(self.event, what) for what in ("game_entered", "game_corrected"))
        assert steps.stored_games(self.event) == dict(map(self.write, range(writes)))
        return writes


class Draws(Work):
    """Draws the same round again, which first removes the draw before."""

    def __init__(self):
        super().__init__()
        self.event = night(24, name="Draws")

    def send(self, owner):
        address = reverse("round-draw", args=[self.event.slug, 1])
        assert owner.post(address, {"mode": "random", "again": ""}).location

    def count(self):
        draws, round = steps.logged(self.event, "round_drawn"), load_state(self.event).draft
        assert bool(draws) == bool(round)
        if round:
            assert sorted(round.table_of) == list(range(1, 25))
            assert [len(table.seats) for table in round.tables.values()] == [4] * 6
        return draws


class Imports(Work):
    games = 30
    longest_write = 0.05

    def send(self, owner):
        cells = steps.rack_list(self.games, mark=self.done)
        assert owner.post(*steps.import_form(owner, cells, f"Import {self.done}")).location

    def count(self):
        events = Event.everything.filter(name__startswith="Import").order_by("pk")
        stored = list(events.annotate(racks=Count("games__racks")).values_list("name", "racks"))
        assert stored == [(f"Import {n}", self.games * 4) for n in range(len(stored))]
        return len(stored)


def someone_is_writing():
    with closing(sqlite3.connect(connection.settings_dict["NAME"], timeout=0)) as probe:
        try:
            probe.execute("BEGIN IMMEDIATE")
        except sqlite3.OperationalError:
            return True
    return False


def kill_during(work, server, owner, rng):
    # With no connection of ours left open, it is the next server that has to recover.
    connection.close()
    [serving] = psutil.Process(server.process.pid).children()
    enough = work.done + rng.randint(0, 2)
    with ThreadPoolExecutor(1) as pool:
        sending = pool.submit(work.keep_sending, owner)
        try:
            while not (sending.done() or (work.done >= enough and someone_is_writing())):
                time.sleep(0.001)
            time.sleep(rng.choice([0, rng.uniform(0, work.longest_write)]))
            assert not sending.done(), sending.result()
        finally:
            serving.kill()
    sending.result()


def assert_intact():
    with connection.cursor() as cursor:
        assert cursor.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        assert cursor.execute("PRAGMA foreign_key_check").fetchall() == []
    assert set(Rack.objects.values("game").annotate(n=Count("pk")).values_list("n")) <= {(4,)}


@pytest.mark.sqlite
@pytest.mark.skipif(sys.platform != "linux", reason="restarts the server by forking")
def test_kills_lose_nothing_acknowledged_and_leave_nothing_half_written(serve_database):
    rng, works = random.Random(1), [Saves(), Draws(), Imports()]
    server = serve_database(program=RESTARTER, cwd=CHECKOUT)
    owner = server.owner()
    for work in itertools.islice(itertools.cycle(works), KILLS):
        kill_during(work, server, owner, rng)
        server.await_another_start()
        owner = owner.at(server)
        assert_intact()
        work.check()

    assert all(work.done for work in works)
    assert any(work.cut_short for work in works), "no kill came in the middle of a write"
    steps.assert_standings_are_fresh(owner, works[0].event)
    assert server.stop() == ""

"""Measures a full hall: 500 phones poll and refresh their pages while 50 tables save in 2 s."""

import gzip
import random
import re
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from statistics import median

import psutil

from benchmarks.client import Browser, racks_of, serving, timed
from benchmarks.club import championship, fresh_club
from benchmarks.measure import Figure

_PHONES, _PLAYERS, _POLL_EVERY = 500, 200, 5
_SAVES_FROM, _SAVES_WITHIN, _SECONDS = 11, 2, 25
_VERSION = re.compile(r'data-version="(\w+)"')


def run() -> Iterator[Figure]:
    with fresh_club():
        from rummitour.events.loading import current_state

        event = championship(_PLAYERS)
        round, before = current_state(event).rounds[5], event.games.count()
        with serving() as server:
            hall = _Hall(server.port, f"/events/{event.slug}/")
            tables = [
                hall.table(f"/t/{key.secret}/rounds/5/games/1/", round.tables[key.number].seats)
                for key in event.table_keys.all()
            ]
            health = median(timed(Browser(server.port), "/health") for _ in range(100))
            hall.began = time.monotonic()
            with ThreadPoolExecutor(_PHONES + len(tables)) as pool:
                phones = [pool.submit(hall.phone, number) for number in range(_PHONES)]
                saves = [pool.submit(table) for table in tables]
                memory = []
                while hall.now() < _SECONDS:
                    memory.append(psutil.Process(server.process.pid).memory_info().rss / 1e6)
                    time.sleep(0.2)
        errors = sum(bool(each.exception()) for some in (phones, saves) for each in some)
        times = sorted(each.result() for each in saves if not each.exception())
        stored = event.games.count() - before
        version = current_state(event).event.page_key
        current = sum(not each.exception() and each.result() == version for each in phones)

    slow = times[int(len(times) * 0.95)]
    yield Figure(
        "a hall: 500 phones, 50 tables saving within 2 s",
        f"{errors} errors; {stored} of 50 games stored; {current} phones up to date",
        "",
        "no error, nothing lost or doubled",
        (errors, stored, current) == (0, len(tables), _PHONES),
    )
    against = f"{slow / health:.0f} × /health when idle"
    yield Figure("95% of those saves", f"{slow * 1000:.0f} ms", against, "500 ms", slow <= 0.5)
    peak = max(memory)
    against = f"{peak / memory[0]:.1f} × before"
    yield Figure(
        "the server's memory through that", f"{peak:.0f} MB", against, "200 MB", peak < 200
    )


class _Hall:
    def __init__(self, port: int, base: str) -> None:
        self.port, self.base, self.began = port, base, 0.0
        self.rng = random.Random(1)

    def now(self) -> float:
        return time.monotonic() - self.began

    def wait_until(self, moment: float) -> None:
        time.sleep(max(moment - self.now(), 0))

    def phone(self, number: int) -> str:
        """Poll a player's page or the standings like a phone, and return the last version seen."""
        page = self.base + (f"players/{number % _PLAYERS + 1}/" if number % 5 else "")
        browser, version = Browser(self.port), ""
        for second in range(0, _SECONDS, _POLL_EVERY):
            self.wait_until(second + _POLL_EVERY * number / _PHONES)
            if browser.request(f"{self.base}poll/?stamp={version}"):
                version = _VERSION.findall(
                    gzip.decompress(browser.request(page))[:6000].decode(errors="ignore")
                )[0]
        return version

    def table(self, page: str, seats: list[int]) -> Callable[[], float]:
        browser, moment = Browser(self.port), _SAVES_FROM + self.rng.uniform(0, _SAVES_WITHIN)
        browser.request(page)

        def save() -> float:
            self.wait_until(moment)
            return timed(browser, page, racks_of(seats))

        return save

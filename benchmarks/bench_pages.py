"""Measures pages and saves through the real server, against /health on the same connection."""

import re
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from typing import TYPE_CHECKING

from benchmarks.client import Browser, Server, racks_of, serving, timed
from benchmarks.club import championship, fresh_club
from benchmarks.measure import Figure

if TYPE_CHECKING:
    from rummitour.events.models import Event

_DESK_PAGES = (
    *("", "players/", "standings/", "standings/1/", "cross-table/", "history/", "rules/", "more/"),
    *("rounds/5/", "rounds/5/by-hand/", "rounds/5/reseat/", "rounds/5/tables/50/games/1/"),
    *("seating/", "format/", "stages/2/", "rulings/", "finish/", "share/", "print/", "reports/"),
)


def run() -> Iterator[Figure]:
    with fresh_club():
        event, large = championship(200), championship(1000)
        start = time.perf_counter()
        with serving() as server:
            desk = Browser(server.port)
            desk.request(server.sign_in)
            desk.request("/")
            started = time.perf_counter() - start
            health = median(timed(desk, "/health") for _ in range(200))

            def figure(work: str, taken: float, target: float) -> Figure:
                against = f"{taken / health:.0f} × /health"
                shown, wanted = (f"{value * 1000:,.0f} ms" for value in (taken, target))
                return Figure(work, shown, against, wanted, taken <= target)

            yield figure("a second start, to the first page", started, 2)
            yield from _unchanged(server, event)
            yield _first_page(server, event)
            desk.request(f"/desk/events/{event.slug}/")
            visitor, saves = Browser(server.port), _saves(desk, event)
            saved, seen = zip(
                *((next(saves), timed(visitor, f"/events/{event.slug}/")) for _ in range(7)),
                strict=True,
            )
            yield figure("a save at the desk, 200 players", median(saved), 0.1)
            yield figure("public standings after a result, 200 players", median(seen), 0.3)
            pages = {
                page: median(
                    _after(saves, desk, f"/desk/events/{event.slug}/{page}") for _ in range(5)
                )
                for page in _DESK_PAGES
            }
            slowest = max(pages, key=pages.__getitem__)
            work = f"slowest of {len(pages)} desk pages after a result, 200 players (/{slowest})"
            yield figure(work, pages[slowest], 0.3)
            saves = _saves(desk, large)
            taken = median(_after(saves, visitor, f"/events/{large.slug}/") for _ in range(5))
            yield figure("public standings after a result, 1,000 players", taken, 1)


def _saves(desk: Browser, event: "Event") -> Iterator[float]:
    """Open the form of each missing game in turn, save it, and yield the time of the save."""
    from rummitour.events.loading import current_state

    state = current_state(event)
    for ref in state.missing:
        page = f"/desk/events/{event.slug}/rounds/{ref.round}/tables/{ref.table}/games/{ref.game}/"
        desk.request(page)
        yield timed(desk, page, racks_of(state.table_of(ref).seats, ref.game))


def _after(saves: Iterator[float], browser: Browser, page: str) -> float:
    next(saves)
    return timed(browser, page)


def _unchanged(server: Server, event: "Event") -> Iterator[Figure]:
    phone, base = Browser(server.port), f"/events/{event.slug}/"
    for work, path, target in (
        ("public standings of 200 players, unchanged", base, 2),
        ("an unchanged poll", f"{base}poll/?stamp={event.page_key}", 1.5),
    ):
        # The two requests take turns, so that a busy moment affects both alike.
        pairs = [(timed(phone, path), timed(phone, "/health")) for _ in range(500)]
        taken, health = map(median, zip(*pairs, strict=True))
        ratio = taken / health
        yield Figure(
            work, f"{taken * 1000:.2f} ms", f"{ratio:.2f} × /health", f"{target} ×", ratio <= target
        )


def _first_page(server: Server, event: "Event") -> Figure:
    """Add up the sizes of a page, its stylesheets, its icon, its scripts and their imports."""
    phone, page = Browser(server.port), f"/events/{event.slug}/"
    html = phone.request(page, packed=False).decode()
    files, waiting = {}, re.findall(r'"(/static/[^"]+)"', html)
    for path in waiting:
        if path not in files:
            files[path] = phone.request(path)
            imports = re.findall(r'from "\./([^"]+)"', phone.request(path, packed=False).decode())
            waiting += [Path(path).with_name(name).as_posix() for name in imports]
    packed = len(phone.request(page))
    total = packed + sum(map(len, files.values()))
    work = "a phone's first page (standings of 200), with its files"
    return Figure(
        work,
        f"{total / 1000:.0f} kB",
        f"{total / packed:.1f} × the page alone",
        "100 kB",
        total < 100_000,
    )

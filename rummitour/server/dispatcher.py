"""Separate thread pools for kinds of request, so that a hall of readers never holds up a save.

This replaces waitress's single pool through its private `_dispatcher` argument, which is why
requirements.txt pins waitress to one minor version.
"""

from functools import lru_cache
from typing import Any

from django.urls import Resolver404, resolve
from waitress.task import ThreadedTaskDispatcher

from rummitour.web.access import ANYONE

# Python runs one thread at a time, so more threads for pages would only slow the saves.
_THREADS = {"writes": 8, "staff": 6, "downloads": 5, "pages": 2, "lightweight": 2}
# These views are open to anyone, but staff pass through them or they cost almost nothing.
_POOL_BY_URL_NAME = {
    "home": "staff",
    "sign-in": "staff",
    "sign-in-link": "staff",
    "event-poll": "lightweight",
    "health": "lightweight",
}


@lru_cache(maxsize=1024)
def pool_for(method: str, path: str) -> str:
    if method not in ("GET", "HEAD"):
        return "writes"
    try:
        match = resolve(path)
    except Resolver404:
        return "lightweight"  # Static files are not in the URL map.
    if getattr(match.func, "audience", None) != ANYONE:
        return "staff"
    if path.endswith((".pdf", ".xlsx")):
        return "downloads"
    return _POOL_BY_URL_NAME.get(match.url_name or "", "pages")


class Dispatcher:
    """Hands each request to the pool that `pool_for` names."""

    def __init__(self) -> None:
        # Load the URL map here, so that the thread that accepts requests never waits for it.
        pool_for("GET", "/")
        self._pools = {name: ThreadedTaskDispatcher() for name in _THREADS}
        for name, pool in self._pools.items():
            pool.set_thread_count(_THREADS[name])

    def add_task(self, channel: Any) -> None:
        request = channel.requests[0]
        # A request that could not be parsed has neither a method nor a path.
        method, path = getattr(request, "command", "GET"), getattr(request, "path", "/")
        self._pools[pool_for(method, path)].add_task(channel)

    def shutdown(self) -> None:
        for pool in self._pools.values():
            pool.shutdown()

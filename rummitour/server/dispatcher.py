"""Which thread answers which request, so that a hall full of readers never holds up a save."""

import time
from collections import deque
from typing import Any

from waitress.task import ThreadedTaskDispatcher

_THREADS = {"writes": 8, "desk": 6, "downloads": 5, "pages": 2, "trifles": 2}
# Tables' writes that begin this close together are a rush.
_RUSH_WRITES, _RUSH_SECONDS = 2, 0.5
# Pages give way only for the start of a rush, so that a long one starves nobody.
_MOST_SECONDS_GIVING_WAY = 2.5


def queue_for(method: str, path: str) -> str:
    if method not in ("GET", "HEAD"):
        return "writes"
    if path == "/" or path.startswith(("/desk/", "/sign-in/")):
        return "desk"
    if path == "/health" or path.startswith("/static/") or path.endswith("/poll/"):
        return "trifles"
    return "downloads" if path.endswith((".pdf", ".xlsx")) else "pages"


class Rush:
    """Python runs one thread at a time, so drawing pages slows every save. When the tables all
    report at once, those pages would be out of date as soon as they were drawn anyway."""

    def __init__(self) -> None:
        self._writes: deque[float] = deque(maxlen=_RUSH_WRITES)
        self._began = 0.0

    def note_write(self, now: float) -> None:
        if not self._is_on(now):
            self._began = now
        self._writes.append(now)

    def holds_pages(self, now: float) -> bool:
        return self._is_on(now) and now - self._began < _MOST_SECONDS_GIVING_WAY

    def _is_on(self, now: float) -> bool:
        return len(self._writes) == _RUSH_WRITES and now - self._writes[0] < _RUSH_SECONDS


class Queues:
    """Stands in for waitress's one queue."""

    def __init__(self) -> None:
        self._rush = Rush()
        self._queues = {name: ThreadedTaskDispatcher() for name in _THREADS}
        for name, queue in self._queues.items():
            queue.set_thread_count(_THREADS[name])

    def add_task(self, channel: Any) -> None:
        request = channel.requests[0]
        # A request that could not be parsed has neither.
        name = queue_for(getattr(request, "command", "GET"), getattr(request, "path", "/"))
        if name == "writes" and request.path.startswith("/t/") and "preview" not in request.query:
            self._rush.note_write(time.monotonic())
        task: Any = _Page(channel, self._rush) if name == "pages" else channel
        self._queues[name].add_task(task)

    def shutdown(self) -> None:
        for queue in self._queues.values():
            queue.shutdown()


class _Page:
    def __init__(self, channel: Any, rush: Rush) -> None:
        self._channel, self._rush, self.cancel = channel, rush, channel.cancel

    def service(self) -> None:
        while self._rush.holds_pages(time.monotonic()):
            time.sleep(0.02)
        self._channel.service()

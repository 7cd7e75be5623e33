"""Which thread answers which request, so that a hall full of readers never holds up a save."""

import threading
from typing import Any

from waitress.task import ThreadedTaskDispatcher

_THREADS = {"writes": 8, "desk": 6, "downloads": 5, "pages": 2, "trifles": 2}
# Long enough for a burst of saves to pass; short enough that an import starves nobody.
_MOST_SECONDS_GIVING_WAY = 0.3


def queue_for(method: str, path: str) -> str:
    if method not in ("GET", "HEAD"):
        return "writes"
    if path == "/" or path.startswith(("/desk/", "/sign-in/")):
        return "desk"
    if path == "/health" or path.startswith("/static/") or path.endswith("/poll/"):
        return "trifles"
    return "downloads" if path.endswith((".pdf", ".xlsx")) else "pages"


class Queues:
    """Stands in for waitress's one queue. Python runs one thread at a time, so pages also wait
    while something is being saved."""

    def __init__(self) -> None:
        self._queues = {name: ThreadedTaskDispatcher() for name in _THREADS}
        for name, queue in self._queues.items():
            queue.set_thread_count(_THREADS[name])
        self.writing = 0
        self.quiet = threading.Condition()

    def add_task(self, channel: Any) -> None:
        request = channel.requests[0]
        # A request that could not be parsed has neither.
        name = queue_for(getattr(request, "command", "GET"), getattr(request, "path", "/"))
        task: Any = _Task(self, name, channel)
        self._queues[name].add_task(task)

    def shutdown(self) -> None:
        for queue in self._queues.values():
            queue.shutdown()


class _Task:
    def __init__(self, queues: Queues, name: str, channel: Any) -> None:
        self._queues, self._name, self._channel = queues, name, channel
        self.cancel = channel.cancel

    def service(self) -> None:
        queues = self._queues
        if self._name == "pages" and queues.writing:
            with queues.quiet:
                queues.quiet.wait_for(lambda: not queues.writing, _MOST_SECONDS_GIVING_WAY)
        if self._name != "writes":
            self._channel.service()
            return
        with queues.quiet:
            queues.writing += 1
        try:
            self._channel.service()
        finally:
            with queues.quiet:
                queues.writing -= 1
                queues.quiet.notify_all()

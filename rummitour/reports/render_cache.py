"""Slow files are made once for each version, one at a time, with only a few threads waiting."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager

_LONGEST_WAIT_SECONDS = 30
_SHELF_BYTES = 32 * 1024**2


class Busy(Exception):
    """Enough requests are waiting already."""


class RenderLimiter:
    """One thread works while the others wait, `threads` in all."""

    def __init__(self, threads: int) -> None:
        self._places = threading.Semaphore(threads)
        self._bench = threading.Lock()

    @contextmanager
    def turn(self) -> Iterator[None]:
        if not self._places.acquire(blocking=False):
            raise Busy
        try:
            if not self._bench.acquire(timeout=_LONGEST_WAIT_SECONDS):
                raise Busy
            try:
                yield
            finally:
                self._bench.release()
        finally:
            self._places.release()


class FileCache:
    """The latest file for each key, up to `room` bytes in all.

    Unlike `Memo`, it never makes a thread wait outside a lane.
    """

    def __init__(self, room: int) -> None:
        self._room = room
        self._files: OrderedDict[Hashable, tuple[Hashable, bytes]] = OrderedDict()
        self._lock = threading.Lock()

    def get(
        self, key: Hashable, version: Hashable, make: Callable[[], bytes], lane: RenderLimiter
    ) -> bytes:
        if (file := self._find(key, version)) is None:
            with lane.turn():
                if (file := self._find(key, version)) is None:
                    file = make()
                    self._keep(key, version, file)
        return file

    def _find(self, key: Hashable, version: Hashable) -> bytes | None:
        with self._lock:
            if (held := self._files.get(key)) and held[0] == version:
                self._files.move_to_end(key)
                return held[1]
            return None

    def _keep(self, key: Hashable, version: Hashable, file: bytes) -> None:
        with self._lock:
            self._files.pop(key, None)
            self._files[key] = (version, file)
            while sum(len(kept) for _, kept in self._files.values()) > self._room:
                self._files.popitem(last=False)


shelf = FileCache(_SHELF_BYTES)
# Fewer than the server has for each. The desk never queues behind visitors.
visitors_lane = RenderLimiter(threads=3)
staff_lane = RenderLimiter(threads=3)

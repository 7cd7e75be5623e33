"""An in-memory cache whose values are valid for one version of the data.

Every write gives the data a new version, so nothing ever has to be removed from a cache.
"""

import itertools
import threading
from collections.abc import Callable, Hashable
from typing import Generic, NamedTuple, TypeVar

from cachetools import LRUCache, cached
from django.db import connection

T = TypeVar("T")

# A counter that orders requests and computations, because a clock can give two the same time.
_sequence = itertools.count(1)


class _Computed(NamedTuple, Generic[T]):
    version: object
    started: int
    value: T


class _Entry(Generic[T]):
    def __init__(self) -> None:
        self.lock = threading.RLock()
        self.latest: _Computed[T] | None = None


class VersionedCache(Generic[T]):
    """Keeps the latest value for each of `size` keys. Threads that miss together compute once."""

    def __init__(self, size: int) -> None:
        self._entry: Callable[[Hashable], _Entry[T]] = cached(
            LRUCache(size), lock=threading.Lock()
        )(lambda key: _Entry())

    def get(self, key: Hashable, version: object, compute: Callable[[], T]) -> T:
        """Return the value for exactly this version, and compute it if it is not cached."""
        return self._get(key, version, compute, accept_newer=False)

    def get_or_newer(self, key: Hashable, version: object, read: Callable[[], T]) -> T:
        """Like `get`, but also accept a value that another thread began to read after this call.

        Use it where `read` loads the current data from the database. During a burst of saves,
        the waiting threads then share one read instead of making one each.
        """
        # What a transaction reads may be rolled back, so other threads must not take it as newer.
        return self._get(key, version, read, accept_newer=not connection.in_atomic_block)

    def peek(self, key: Hashable) -> T | None:
        """Return the value that is cached for this key, whatever its version."""
        latest = self._entry(key).latest
        return latest.value if latest else None

    def _get(
        self, key: Hashable, version: object, compute: Callable[[], T], accept_newer: bool
    ) -> T:
        asked, entry = next(_sequence), self._entry(key)
        if (latest := entry.latest) and latest.version == version:
            return latest.value
        with entry.lock:
            latest = entry.latest
            if latest and (latest.version == version or (accept_newer and latest.started > asked)):
                return latest.value
            entry.latest = _Computed(version, next(_sequence) if accept_newer else 0, compute())
            return entry.latest.value

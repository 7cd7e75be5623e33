"""Stamps, and the cache that they key. Every write renews a stamp, so nothing is ever purged."""

import itertools
import secrets
import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from django.db import connection, transaction

T = TypeVar("T")
_tickets = itertools.count(1)


def new_stamp() -> str:
    return secrets.token_hex(8)


def new_secret() -> str:
    return secrets.token_urlsafe(16)


@dataclass
class _Slot(Generic[T]):
    lock: threading.RLock = field(default_factory=threading.RLock)
    # The stamp asked for, the ticket at which the work began, and the result.
    held: tuple[object, int, T] | None = None


class Memo(Generic[T]):
    """The latest value for each of `size` keys, computed once however many threads ask."""

    def __init__(self, size: int) -> None:
        self._size = size
        self._slots: OrderedDict[Hashable, _Slot[T]] = OrderedDict()
        self._lock = threading.Lock()

    def get(self, key: Hashable, stamp: object, compute: Callable[[], T]) -> T:
        """The value for exactly this stamp."""
        return self._get(key, stamp, compute, or_newer=False)

    def at_least(self, key: Hashable, stamp: object, read: Callable[[], T]) -> T:
        """For a `read` of the database as it is now: one begun after we asked will do too.

        In a burst of saves, that spares each waiting thread a read of its own.
        """
        return self._get(key, stamp, read, or_newer=not connection.in_atomic_block)

    def _get(self, key: Hashable, stamp: object, compute: Callable[[], T], or_newer: bool) -> T:
        asked = next(_tickets)
        with self._lock:
            slot = self._slots.get(key) or self._slots.setdefault(key, _Slot())
            self._slots.move_to_end(key)
            if len(self._slots) > self._size:
                self._slots.popitem(last=False)
        if (held := slot.held) and held[0] == stamp:
            return held[2]
        with slot.lock:
            if (held := slot.held) and (held[0] == stamp or (or_newer and held[1] > asked)):
                return held[2]
            # What is read inside a transaction may be rolled back, so it is never "newer".
            began = next(_tickets) if or_newer else 0
            value = compute()
            slot.held = (stamp, began, value)
            return value


@contextmanager
def consistent_read() -> Iterator[None]:
    """All queries inside see one moment, and keep no writer waiting."""
    if connection.in_atomic_block:
        yield
    elif connection.vendor == "sqlite":
        # Django's atomic() would take the write lock. A savepoint defers it, and nests.
        with connection.cursor() as cursor:
            cursor.execute("SAVEPOINT consistent_read")
            try:
                yield
            finally:
                cursor.execute("RELEASE consistent_read")
    else:
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
            yield

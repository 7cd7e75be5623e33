"""Reading several tables as they were at one moment."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection, transaction


@contextmanager
def snapshot_read() -> Iterator[None]:
    """Make all queries in the block see the same data, without making any writer wait."""
    if connection.in_atomic_block:
        yield
    elif connection.vendor == "sqlite":
        # Django's atomic() would take the write lock. A savepoint does not, and it can be nested.
        with connection.cursor() as cursor:
            cursor.execute("SAVEPOINT snapshot_read")
            try:
                yield
            finally:
                cursor.execute("RELEASE snapshot_read")
    else:
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
            yield

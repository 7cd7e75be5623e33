"""Locking the club for a write."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction

from rummitour.club.models import Club
from rummitour.club.tokens import new_version


def lock_club() -> Club:
    """Lock the club's row until the current transaction ends, and return it.

    To avoid a deadlock, take this lock before any event's lock, never after.
    """
    return Club.objects.select_for_update(no_key=True).get_or_create(pk=Club.ONLY)[0]


@contextmanager
def lock_and_save_club() -> Iterator[Club]:
    """Run the block in a transaction with the club locked, then save it with a new version."""
    with transaction.atomic():
        club = lock_club()
        yield club
        club.version = new_version()
        club.save()

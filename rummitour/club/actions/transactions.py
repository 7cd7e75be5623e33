from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction

from rummitour.club.models import Club
from rummitour.club.tokens import new_version


def lock_club() -> Club:
    """Inside a transaction. Take this lock before an event's, never after."""
    return Club.objects.select_for_update(no_key=True).get_or_create(pk=Club.ONLY)[0]


@contextmanager
def lock_and_save_club() -> Iterator[Club]:
    """Lock the club, and save it with a new version."""
    with transaction.atomic():
        club = lock_club()
        yield club
        club.version = new_version()
        club.save()

"""Locking many events and renewing their cache versions, after a change to their members."""

from collections.abc import Iterable

from django.db.models import QuerySet

from rummitour.club.tokens import new_version
from rummitour.events.models import Event


def lock_events(events: QuerySet[Event]) -> list[Event]:
    """Lock the events in a fixed order, to avoid deadlocks. Take the club's lock first."""
    chosen = Event.everything.filter(pk__in=events.values("pk"))
    return list(chosen.select_for_update(no_key=True).order_by("pk"))


def renew_versions(events: Iterable[Event]) -> None:
    versions = [
        Event(pk=event.pk, results_version=new_version(), page_version=new_version())
        for event in events
    ]
    Event.everything.bulk_update(versions, ["results_version", "page_version"], batch_size=200)

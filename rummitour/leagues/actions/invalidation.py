"""For a change to members that reaches into many events, finished ones included."""

from collections.abc import Iterable

from django.db.models import QuerySet

from rummitour.club.tokens import new_version
from rummitour.events.models import Event


def lock_events(events: QuerySet[Event]) -> list[Event]:
    """Under the club's lock, and always in one order."""
    chosen = Event.everything.filter(pk__in=events.values("pk"))
    return list(chosen.select_for_update(no_key=True).order_by("pk"))


def renew_versions(events: Iterable[Event]) -> None:
    versions = [
        Event(pk=event.pk, results_version=new_version(), page_version=new_version())
        for event in events
    ]
    Event.everything.bulk_update(versions, ["results_version", "page_version"], batch_size=200)

"""For a change to members that reaches into many events, finished ones included."""

from collections.abc import Iterable

from django.db.models import QuerySet

from rummitour.club.stamps import new_stamp
from rummitour.events.models import Event


def lock_events(events: QuerySet[Event]) -> list[Event]:
    """Under the club's lock, and always in one order."""
    chosen = Event.everything.filter(pk__in=events.values("pk"))
    return list(chosen.select_for_update(no_key=True).order_by("pk"))


def renew_stamps(events: Iterable[Event]) -> None:
    stamps = [Event(pk=event.pk, stamp=new_stamp(), live_stamp=new_stamp()) for event in events]
    Event.everything.bulk_update(stamps, ["stamp", "live_stamp"], batch_size=200)

"""Actions for the round clock, the announcement, calls for the referee and the QR codes."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.utils import timezone

from rummitour.club.models import User
from rummitour.club.tokens import new_secret
from rummitour.events.actions.transactions import EventChange, lock_event
from rummitour.events.log_actions import LogAction
from rummitour.events.models import Event, TableKey


@contextmanager
def _lock_for_room_change(
    event: Event, by: User | None, even_if_finished: bool = False
) -> Iterator[EventChange]:
    with lock_event(event, by, even_if_finished=even_if_finished) as change:
        change.affects_results = False
        yield change


def seconds_left(event: Event) -> int:
    if event.clock_ends_at:
        return max(math.ceil((event.clock_ends_at - timezone.now()).total_seconds()), 0)
    return (
        event.clock_minutes * 60 if event.clock_seconds_left is None else event.clock_seconds_left
    )


def start_clock(event: Event, by: User | None, minutes: int | None = None) -> None:
    """Start or resume the clock. `minutes` applies only to a clock that has not been started."""
    with _lock_for_room_change(event, by) as change:
        locked = change.event
        if locked.clock_ends_at is None:
            if minutes and locked.clock_seconds_left is None:
                locked.clock_minutes = minutes
            locked.clock_ends_at = timezone.now() + timedelta(seconds=seconds_left(locked))
            locked.clock_seconds_left = None


def pause_clock(event: Event, by: User | None) -> None:
    with _lock_for_room_change(event, by) as change:
        if change.event.clock_ends_at:
            change.event.clock_seconds_left = seconds_left(change.event)
            change.event.clock_ends_at = None


def add_time(event: Event, by: User | None, minutes: int) -> None:
    with _lock_for_room_change(event, by) as change:
        locked = change.event
        if locked.clock_ends_at:
            from_when = max(locked.clock_ends_at, timezone.now())
            locked.clock_ends_at = from_when + timedelta(minutes=minutes)
        else:
            locked.clock_seconds_left = seconds_left(locked) + minutes * 60


def reset_clock(event: Event, by: User | None) -> None:
    with _lock_for_room_change(event, by) as change:
        change.event.clock_ends_at = change.event.clock_seconds_left = None


def set_announcement(event: Event, by: User | None, text: str) -> None:
    with _lock_for_room_change(event, by, even_if_finished=True) as change:
        change.event.announcement = text


def set_calling(event: Event, by: User | None, table: int, calling: bool) -> None:
    with _lock_for_room_change(event, by):
        keys = TableKey.objects.filter(event=event, number=table)
        if calling:
            keys.filter(calling_since=None).update(calling_since=timezone.now())
        else:
            keys.update(calling_since=None)


def renew_table_key(event: Event, by: User | None, table: int) -> None:
    with _lock_for_room_change(event, by, even_if_finished=True) as change:
        TableKey.objects.filter(event=event, number=table).update(secret=new_secret())
        change.log(LogAction.TABLE_CODE_REVOKED, table=table)


def renew_room_key(event: Event, by: User | None) -> None:
    with _lock_for_room_change(event, by, even_if_finished=True) as change:
        change.event.room_key = new_secret()
        change.log(LogAction.ROOM_CODE_REVOKED)


def table_keys(event: Event, count: int) -> dict[int, TableKey]:
    """Return the table keys by number, and create any that are missing up to `count`.

    This lets the codes be printed before the first draw.
    """
    keys = {key.number: key for key in event.table_keys.all()}
    if lacking := [number for number in range(1, count + 1) if number not in keys]:
        with _lock_for_room_change(event, None, even_if_finished=True):
            new = (TableKey(event=event, number=number) for number in lacking)
            TableKey.objects.bulk_create(new, ignore_conflicts=True)
        return table_keys(event, 0)
    return keys


def note_printed_address(event: Event, address: str) -> None:
    """Remember the address in the printed codes, to warn if the laptop's address changes."""
    if event.printed_address != address:
        with _lock_for_room_change(event, None, even_if_finished=True) as change:
            change.event.printed_address = address

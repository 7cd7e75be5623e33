"""The one way in for writes: lock the event, check, write, log, renew the stamps."""

import datetime
import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import dataclass
from typing import Any, TypeVar

from django.db import connection, transaction
from django.utils.translation import gettext as _

from rummitour.club.models import User
from rummitour.club.stamps import new_stamp
from rummitour.events.loading import current_state, load_state
from rummitour.events.models import Event, LogEntry
from rummitour.events.state import EventState
from rummitour.wording.refusals import Declined

T = TypeVar("T")
_writer = threading.Lock()


@dataclass
class Change:
    """`event` is the locked row, saved on the way out. Clear `moves_results` to keep its caches."""

    event: Event
    by: User | None
    moves_results: bool = True

    def log(self, action: str, reason: str = "", **data: Any) -> None:
        LogEntry.objects.create(
            event=self.event, user=self.by, action=action, data=data, reason=reason
        )


@contextmanager
def changing(event: Event, by: User | None, *, even_if_finished: bool = False) -> Iterator[Change]:
    """Inside, never use `state_of`: it would cache what may yet be rolled back."""
    with _our_turn(), transaction.atomic():
        locked = Event.everything.select_for_update(no_key=True).get(pk=event.pk)
        if not even_if_finished:
            _refuse_if_finished(locked)
        before = dict(vars(locked))
        change = Change(locked, by)
        yield change
        locked.live_stamp = new_stamp()
        if change.moves_results:
            locked.stamp = new_stamp()
        fields = [field.attname for field in Event._meta.concrete_fields]
        locked.save(update_fields=[name for name in fields if vars(locked)[name] != before[name]])
    vars(event).update({name: vars(locked)[name] for name in fields})


@contextmanager
def preparing(
    event: Event, by: User | None, prepare: Callable[[EventState], T]
) -> Iterator[tuple[Change, EventState, T]]:
    """Do slow work before taking the lock, and again under it only if the event has moved."""
    state = current_state(event)
    _refuse_if_finished(state.event)
    prepared = prepare(state)
    with changing(event, by) as change:
        if change.event.stamp != state.event.stamp:
            state = load_state(event)
            prepared = prepare(state)
        yield change, state, prepared


@contextmanager
def deciding(event: Event, by: User | None) -> Iterator[tuple[Change, EventState]]:
    """For an action that needs to know the whole event as it stands under the lock."""
    with preparing(event, by, lambda state: None) as (change, state, _nothing):
        yield change, state


def differences(row: object, fields: Mapping[str, object]) -> list[list[object]]:
    """For the log: each changing field with its old and new value. A name's are left out."""
    return [
        [name, *((None, None) if name == "name" else map(_plain, (getattr(row, name), new)))]
        for name, new in fields.items()
        if getattr(row, name) != new
    ]


def _plain(value: object) -> object:
    return value.isoformat() if isinstance(value, datetime.date) else value


def _refuse_if_finished(event: Event) -> None:
    if event.finished:
        raise Declined(_("This event is finished and locked. Reopen it first."))


def _our_turn() -> AbstractContextManager[object]:
    """SQLite makes waiting writers nap and retry; a lock hands over at once.

    Inside a transaction we hold the database already, and waiting here could deadlock.
    """
    return (
        _writer
        if connection.vendor == "sqlite" and not connection.in_atomic_block
        else nullcontext()
    )

"""Undoing an import of results.

`ResultsImport.undo` lists the events that the import `created`, those that it `joined` to a season,
and the `aliases` that it added. For each event that it `updated`, it has the rows that it added,
the earlier values of those that it changed or deleted, and a digest of the rows that it left.
"""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.db import models
from django.utils.translation import gettext as _

from rummitour.club.actions.transactions import lock_and_save_club
from rummitour.club.models import MemberAlias, User
from rummitour.club.tokens import new_version
from rummitour.events.actions.lifecycle import set_discarded
from rummitour.events.actions.transactions import lock_event
from rummitour.events.log_actions import LogAction
from rummitour.events.models import (
    Entry,
    Event,
    Game,
    Qualifier,
    Rack,
    Round,
    Ruling,
    Seat,
    Stage,
    Table,
)
from rummitour.leagues.actions.seasons import remove_night
from rummitour.leagues.models import ResultsImport
from rummitour.wording.refusals import Declined

# The models that an import changes, parents first, each with its lookup to the event.
_MODELS: dict[type[models.Model], str] = {
    Entry: "event",
    Stage: "event",
    Qualifier: "stage__event",
    Round: "event",
    Table: "round__event",
    Seat: "round__event",
    Game: "event",
    Rack: "game__event",
    Ruling: "event",
}
_BATCH = 500
IMPORTS_KEPT_FOR_UNDO = 10


@contextmanager
def record_changes(event: Event) -> Iterator[dict[str, Any]]:
    """Fill the yielded dictionary with what is needed to undo the block's changes to the event."""
    record: dict[str, Any] = {
        "event": event.pk,
        "date": event.date,
        "source_digest": event.source_digest,
    }
    before = {model: {row[0]: row for row in _rows(model, event)} for model in _MODELS}
    yield record
    record |= {"digest": _digest(event), "added": {}, "earlier": {}}
    for model, earlier in before.items():
        added = record["added"][model._meta.label] = []
        for row in _rows(model, event):
            if row[0] not in earlier:
                added.append(row[0])
            elif earlier[row[0]] == row:
                del earlier[row[0]]
        columns = _columns(model)
        record["earlier"][model._meta.label] = [
            dict(zip(columns, row, strict=True)) for row in earlier.values()
        ]


def last_undoable_import() -> ResultsImport | None:
    """Return the import that can be undone. Imports are undone from the latest backwards."""
    return ResultsImport.objects.filter(undo__isnull=False).defer("undo").first()


def events_of(record: ResultsImport) -> list[Event]:
    """Return the events that the import created or changed, oldest first."""
    undo = record.undo or {"created": [record.event_id], "joined": [], "updated": []}
    ids = {*undo["created"], *undo["joined"], *(update["event"] for update in undo["updated"])}
    return [event for event in Event.objects.order_by("date", "pk") if event.pk in ids]


def undo_import(record: ResultsImport, by: User | None) -> None:
    """Put the import's new events in the bin, and the events that it changed back as they were."""
    with lock_and_save_club():
        latest = last_undoable_import()
        if not ResultsImport.objects.filter(pk=record.pk).exists():
            return
        if latest != record or latest is None:
            raise Declined(_("Only the latest import can be undone."))
        undo: Any = latest.undo
        for event in Event.everything.filter(pk__in=undo["joined"]):
            remove_night(event, by)
        for update in undo["updated"]:
            if updated := Event.everything.filter(pk=update["event"]).first():
                _restore(updated, by, update)
        for event in Event.everything.filter(pk__in=undo["created"]):
            set_discarded(event, by, True)
        MemberAlias.objects.filter(key__in=undo["aliases"]).delete()
        latest.delete()


def _restore(event: Event, by: User | None, update: dict[str, Any]) -> None:
    with lock_event(event, by, even_if_finished=True) as change:
        if _digest(change.event) != update["digest"]:
            sentence = _(
                "%(event)s has been changed since the import, so the import cannot be undone. "
                "The event’s history can bring back single results."
            )
            raise Declined(sentence % {"event": event.name})
        for model in reversed(_MODELS):
            added = update["added"][model._meta.label]
            for start in range(0, len(added), _BATCH):
                model._base_manager.filter(pk__in=added[start : start + _BATCH]).delete()
        for model in _MODELS:
            earlier = [model(**values) for values in update["earlier"][model._meta.label]]
            present = {row[0] for row in _rows(model, event)} if earlier else set()
            for row in earlier:
                if isinstance(row, Game):
                    row.version = new_version()
                if row.pk in present:
                    row.save()
            model._base_manager.bulk_create(row for row in earlier if row.pk not in present)
        change.event.date = Event._meta.get_field("date").to_python(update["date"])
        change.event.source_digest = update["source_digest"]
        change.log(LogAction.IMPORT_UNDONE)


def _columns(model: type[models.Model]) -> list[str]:
    # A cache version is left out, because an undo renews it.
    return [field.attname for field in model._meta.concrete_fields if field.name != "version"]


def _rows(model: type[models.Model], event: Event) -> Iterator[tuple[Any, ...]]:
    rows = model._base_manager.filter(**{_MODELS[model]: event.pk}).order_by("pk")
    return rows.values_list(*_columns(model)).iterator()


def _digest(event: Event) -> str:
    digest = hashlib.sha256(str(event.date).encode())
    for model in _MODELS:
        for row in _rows(model, event):
            digest.update(ascii(row).encode())
    return digest.hexdigest()

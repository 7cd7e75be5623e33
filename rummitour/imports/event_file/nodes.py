"""A JSON value that knows its place in the file, so that every refusal can name it."""

import datetime
import json
import re
import uuid
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NoReturn

from django.db import models
from django.utils.translation import gettext as _

from rummitour.engine.refusal import Refusal
from rummitour.wording.refusals import Declined, explain

# Well inside what both databases hold, with room to count on.
LARGEST = 1_000_000_000
_LARGEST_SMALL = 32_767
_LONGEST_TEXT = 10_000
_DEEPEST = 10
# PostgreSQL stores no NUL, and half a surrogate pair is no text at all.
_NOT_TEXT = re.compile("[\0\ud800-\udfff]")
_REQUIRED: Any = object()


def parse(data: bytes) -> "Node":
    try:
        return Node(json.loads(data, object_pairs_hook=_object))
    except json.JSONDecodeError as error:
        sentence = _(
            "This is not an event file, or it is damaged or cut short here. "
            "Export the event again, as JSON."
        )
        raise Declined(sentence).at(line=error.lineno, column=error.colno) from None
    except UnicodeDecodeError as error:
        sentence = _("This is not an event file, or it was not saved as UTF-8.")
        raise Declined(sentence).at(line=data.count(b"\n", 0, error.start) + 1) from None
    except (ValueError, RecursionError):
        raise not_an_event_file() from None


def not_an_event_file() -> Declined:
    return Declined(_("This is not a Rummitour event file. Export the event again, as JSON."))


class _Twice:
    """Stands for the values of a key that an object has twice."""


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in pairs:
        found[key] = _Twice if key in found else value
    return found


class Node:
    __slots__ = ("_key", "_parent", "value")

    def __init__(self, value: Any, parent: "Node | None" = None, key: str | int = "") -> None:
        self.value, self._parent, self._key = value, parent, key

    @property
    def path(self) -> str:
        """Such as rounds[0].tables[2].seats."""
        if self._parent is None:
            return ""
        step = f"[{self._key}]" if isinstance(self._key, int) else f".{self._key[:50]}"
        return (self._parent.path + step).removeprefix(".")

    def refuse(self, sentence: str) -> NoReturn:
        raise Declined(f"{self.path}: {sentence}" if self.path else sentence)

    @contextmanager
    def checking(self) -> Iterator[None]:
        """Give the engine's refusals this place."""
        try:
            yield
        except Refusal as refusal:
            self.refuse(explain(refusal))

    def only(self, *keys: str) -> "Node":
        """A misspelt key must not pass for one that was left out."""
        for key in self.keys():
            if key not in keys:
                sentence = _("This key is unknown. Known here: %(keys)s.")
                Node(None, self, key).refuse(sentence % {"keys": ", ".join(keys)})
        return self

    def keys(self) -> Collection[str]:
        if not isinstance(self.value, dict):
            self.refuse(_("This must be an object, in { }."))
        return self.value.keys()

    def get(self, key: str, default: Any = _REQUIRED) -> "Node":
        child = Node(self.value[key] if key in self.keys() else default, self, key)
        if child.value is _REQUIRED:
            child.refuse(_("This is missing."))
        if child.value is _Twice:
            child.refuse(_("This is given twice."))
        return child

    def each(self) -> list["Node"]:
        if not isinstance(self.value, list):
            self.refuse(_("This must be a list, in [ ]."))
        return [Node(value, self, index) for index, value in enumerate(self.value)]

    def number(self, least: int = 1, most: int = LARGEST) -> int:
        # Some programs write every number with a point.
        if type(self.value) is float and self.value.is_integer():
            self.value = int(self.value)
        if type(self.value) is not int or not least <= self.value <= most:
            sentence = _("This must be a whole number from %(least)d to %(most)d.")
            self.refuse(sentence % {"least": least, "most": most})
        return self.value

    def flag(self) -> bool:
        if not isinstance(self.value, bool):
            self.refuse(_("This must be true or false."))
        return self.value

    def text(self, most: int = _LONGEST_TEXT) -> str:
        if (
            not isinstance(self.value, str)
            or len(self.value) > most
            or _NOT_TEXT.search(self.value)
        ):
            sentence = _("This must be text in quotation marks, of at most %(most)d characters.")
            self.refuse(sentence % {"most": most})
        return self.value

    def choice(self, choices: Collection[str]) -> str:
        if not isinstance(self.value, str) or self.value not in choices:
            self.refuse(_("This must be one of: %(choices)s.") % {"choices": ", ".join(choices)})
        return self.value

    def id(self) -> uuid.UUID:
        """A new one, where the file gives none."""
        try:
            return uuid.uuid4() if self.value is None else uuid.UUID(self.text())
        except ValueError:
            self.refuse(_("This must be a UUID."))

    def day(self) -> datetime.date:
        try:
            return datetime.date.fromisoformat(self.text())
        except ValueError:
            self.refuse(_("This must be a date such as 2026-03-31."))

    def moment(self) -> datetime.datetime:
        try:
            moment = datetime.datetime.fromisoformat(self.text())
        except ValueError:
            moment = None
        if moment is None or moment.tzinfo is None or not 1900 <= moment.year < 9999:
            self.refuse(_("This must be a time such as 2026-03-31T20:15:00+00:00."))
        return moment

    def plain(self, depth: int = 0) -> Any:
        """Any JSON that both databases can store."""
        if depth > _DEEPEST:
            self.refuse(_("This is nested too deeply."))
        if isinstance(self.value, dict):
            return {Node(k, self, "…").text(): self.get(k).plain(depth + 1) for k in self.value}
        if isinstance(self.value, list):
            return [item.plain(depth + 1) for item in self.each()]
        if self.value is None or isinstance(self.value, bool):
            return self.value
        return self.text() if isinstance(self.value, str) else self.number(-(2**31), 2**31)

    def fields(self, model: type[models.Model], names: Sequence[str]) -> dict[str, Any]:
        """These fields of `model`, checked. One that has a default may be left out."""
        values = {}
        for name in names:
            field: Any = model._meta.get_field(name)
            if name in self.keys() or not (field.has_default() or field.blank or field.null):
                values[name] = self.get(name)._as(field)
        return values

    def _as(self, field: Any) -> object:
        if self.value is None and field.null:
            return None
        if field.choices:
            return self.choice([value for value, _label in field.choices])
        if isinstance(field, models.BooleanField):
            return self.flag()
        if isinstance(field, models.DateTimeField):
            return self.moment()
        if isinstance(field, models.DateField):
            return self.day()
        if isinstance(field, models.IntegerField):
            kind = field.get_internal_type()
            most = _LARGEST_SMALL if "Small" in kind else LARGEST
            return self.number(*_RANGES.get(field.name, (0 if "Positive" in kind else -most, most)))
        return self.text(field.max_length or _LONGEST_TEXT)


_RANGES = {
    "seed": (0, 2**31 - 1),
    "table_size": (2, 6),
    "games_per_round": (1, 1000),
    "rounds": (1, 500_000),
    **dict.fromkeys(["club_best", "clock_minutes", "stage_number"], (1, _LARGEST_SMALL)),
    **dict.fromkeys(["serial", "table_limit", "pinned_table", "places", "tier"], (1, LARGEST)),
}

"""The preview's choices on how a file is read, and the questions that the reader asks."""

import hashlib
import re
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from typing import Any, Generic, Protocol, TypeVar

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from rummitour.engine.refusal import Refusal
from rummitour.formats.reading import Column, Layout, ReadOptions, Role, Shape
from rummitour.wording.refusals import explain

_ROLES = {
    Role.DATE: gettext_lazy("Date"),
    Role.STAGE: gettext_lazy("Stage"),
    Role.ROUND: gettext_lazy("Round"),
    Role.TABLE: gettext_lazy("Table"),
    Role.GAME: gettext_lazy("Game"),
    Role.PLAYER: gettext_lazy("Player"),
    Role.FIRST_NAME: gettext_lazy("First name"),
    Role.MIDDLE_NAME: gettext_lazy("Middle name"),
    Role.LAST_NAME: gettext_lazy("Last name"),
    Role.CLUB: gettext_lazy("Club"),
    Role.CATEGORY: gettext_lazy("Category"),
    Role.RACK: gettext_lazy("Rack"),
    Role.SCORE: gettext_lazy("Score"),
    Role.OPENED: gettext_lazy("Opened"),
    Role.WINNER: gettext_lazy("Winner"),
    Role.IGNORE: gettext_lazy("Left out"),
}
_CELLS = {
    "scores": gettext_lazy("Scores, with a minus sign for each loser"),
    "racks": gettext_lazy("Racks: what each player had left"),
    "wins": gettext_lazy("Wins: 1 for the winner, 0 for the others"),
}
_DATE_ORDERS = {
    "dmy": gettext_lazy("Day first: 3/4 is 3 April"),
    "mdy": gettext_lazy("Month first: 3/4 is 4 March"),
}
_ENCODINGS = {
    "utf-8": "UTF-8",
    "utf-16": "UTF-16",
    "windows-1252": gettext_lazy("Western European"),
    "windows-1250": gettext_lazy("Central European"),
    "windows-1251": gettext_lazy("Cyrillic"),
    "windows-1255": gettext_lazy("Hebrew"),
}
_OPTIONS = ("sheet", "cells", "date_order", "encoding")
_MOST_COLUMNS = 60
_COMMAND_LINE_OPTION = re.compile(r" ?\(--[a-z-]+\)")


class Read(Protocol):
    @property
    def layout(self) -> Layout: ...
    @property
    def notes(self) -> Sequence[Refusal]: ...


T = TypeVar("T", bound=Read)


def short_digest(*parts: object) -> str:
    return hashlib.sha256(ascii(parts).encode()).hexdigest()[:12]


def worded(refusal: Refusal) -> list[str]:
    """A line for each fault, without the options that only the commands have."""
    return _COMMAND_LINE_OPTION.sub("", explain(refusal)).split("\n")


class Reading(Generic[T]):
    """A file read as the form says. Either `result` is set, or `refusal` is."""

    def __init__(
        self,
        data: QueryDict,
        read: Callable[[ReadOptions], T],
        layout_of: Callable[[ReadOptions], Layout],
    ) -> None:
        self.options = _options(data)
        self.result: T | None = None
        self.refusal: Refusal | None = None
        self.layout: Layout | None = None
        try:
            self.result = read(self.options)
            self.layout = self.result.layout
        except Refusal as refusal:
            self.refusal = refusal
            with suppress(Refusal):
                self.layout = layout_of(self.options)
        self.form = forms.Form(initial={name: getattr(self.options, name) for name in _OPTIONS})
        self._add_options()
        self.columns = self._add_columns(self.layout) if self.layout else []

    @property
    def faults(self) -> list[str]:
        return worded(self.refusal) if self.refusal else []

    @property
    def notes(self) -> list[str]:
        return [worded(note)[0] for note in self.result.notes] if self.result else []

    @property
    def asked(self) -> str:
        """The option that would settle the refusal."""
        return str(self.refusal.values.get("option", "")) if self.refusal else ""

    @property
    def question(self) -> forms.BoundField | None:
        return self.form[self.asked] if self.asked in self.form.fields else None

    @property
    def other_options(self) -> list[forms.BoundField]:
        return [self.form[n] for n in _OPTIONS if n in self.form.fields and n != self.asked]

    @property
    def guessed_encoding(self) -> str:
        if not (self.layout and self.layout.encodings) or self.options.encoding:
            return ""
        return str(_ENCODINGS.get(self.layout.encoding or "", self.layout.encoding))

    @property
    def is_adjusted(self) -> bool:
        return self.options != ReadOptions()

    def _add_options(self) -> None:
        layout = self.layout
        sheets = layout.sheets if layout else ()
        if self.refusal and self.asked == "sheet":
            sheets = self.refusal.values["choices"]
        if len(sheets) > 1 or self.asked == "sheet":
            self._add("sheet", _("Which sheet?"), {name: name for name in sheets})
        if layout and layout.shape is not Shape.MEMBERS:
            self._add("cells", _("What are the numbers?"), _CELLS)
            if self.asked == "date_order" or any(c.role is Role.DATE for c in layout.columns):
                self._add("date_order", _("How are dates written?"), _DATE_ORDERS)
        if self.asked == "encoding" or (layout and layout.encoding):
            self._add("encoding", _("Alphabet, if names look wrong"), _ENCODINGS)

    def _add(self, name: str, label: str, choices: dict[str, Any]) -> None:
        asked = name == self.asked
        self.form.fields[name] = forms.ChoiceField(
            label=label,
            choices=choices if asked else {"": _("Automatic"), **choices},
            required=False,
            widget=forms.RadioSelect if asked else forms.Select,
        )

    def _add_columns(self, layout: Layout) -> list[tuple[Column, forms.BoundField, bool]]:
        """Each with its field, and whether it is the one in doubt."""
        doubted = self.refusal.values.get("index") if self.refusal else None
        chosen: Collection[int] = self.options.columns
        rows = []
        for position, column in enumerate(layout.columns):
            if position >= _MOST_COLUMNS and column.index not in (doubted, *chosen):
                continue
            # Left blank, a column stays free to change with the choices for the others.
            found = _("%(role)s (automatic)") % {"role": _ROLES[column.role]}
            first = _("Automatic") if column.index in (doubted, *chosen) else found
            name = f"{_column_prefix(self.options.sheet)}{column.index}"
            self.form.fields[name] = forms.ChoiceField(
                choices={"": first, **{role.value: _ROLES[role] for role in layout.roles}},
                initial=self.options.columns.get(column.index),
                required=False,
            )
            rows.append((column, self.form[name], column.index == doubted))
        return rows


def _column_prefix(sheet: str | None) -> str:
    """The choices for one sheet's columns mean nothing on another."""
    return f"column-{short_digest(sheet)}-" if sheet else "column-"


def _options(data: QueryDict) -> ReadOptions:
    sheet = data.get("sheet") or None
    pattern = re.compile(_column_prefix(sheet) + "([0-9]{1,5})")
    return ReadOptions(
        cells=data.get("cells") or None,
        date_order=data.get("date_order") or None,
        encoding=data.get("encoding") or None,
        sheet=sheet,
        columns={
            int(match[1]): str(role)
            for key, role in data.items()
            if role and (match := pattern.fullmatch(key))
        },
    )

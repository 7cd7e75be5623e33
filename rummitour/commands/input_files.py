"""Reading a spreadsheet named on the command line, and the options for that."""

import datetime
from argparse import ArgumentParser
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from django.utils.translation import gettext as _

from rummitour.backups.files import refuse_read_errors
from rummitour.engine.refusal import Refusal
from rummitour.formats.reading import CHOICES, READING_OPTIONS, Layout, Reading, ReadOptions
from rummitour.formats.results import Results, readings_of
from rummitour.formats.sheets.limits import MAX_FILE_BYTES, check_size
from rummitour.wording.readings import describe
from rummitour.wording.refusals import Declined, explain

_HELP = {
    "cells": "what the numbers are",
    "rows": "whether each game stands alone or is added to those before",
    "players_in": "whether each player has a column or a row",
    "blank": "what the one blank means in a game in which nobody has 0",
    "date_order": "day first, month first or year first",
}


def read_file(path: str) -> bytes:
    file = Path(path)
    with refuse_read_errors(path):
        check_size(file.stat().st_size)
        with file.open("rb") as stream:
            data = stream.read(MAX_FILE_BYTES + 1)  # A pipe has no size to ask for.
    check_size(len(data))
    return data


def add_reading_arguments(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("for a file that can be read in several ways")
    for name, choices in CHOICES.items():
        group.add_argument(_flag(name), choices=choices, help=_HELP[name])
    group.add_argument("--accept-dates", action="store_true", help="even far-off or future ones")
    group.add_argument("--encoding", metavar="NAME", help="such as utf-8 or windows-1250")
    group.add_argument("--sheet", metavar="NAME", help="which sheet of a workbook, or * for all")


def reading_options(options: dict[str, Any]) -> ReadOptions:
    chosen = {name: options[name] for name in (*CHOICES, "accept_dates", "encoding", "sheet")}
    with suppress(ValueError):
        chosen["date"] = datetime.date.fromisoformat(options.get("date") or "")
    return ReadOptions(today=datetime.datetime.now().astimezone().date(), **chosen)


@contextmanager
def naming_options() -> Iterator[None]:
    """Add the command-line options that would settle a refusal. It also works as a decorator."""
    try:
        yield
    except Refusal as refusal:
        if "option" not in refusal.values:
            raise
        lines = [explain_with_options(refusal)]
        if refusal.code == "which_reading":
            lines += map(_with_flags, readings_of(refusal))
        raise Declined("\n".join(lines)) from None


def explain_with_options(refusal: Refusal) -> str:
    option, choices = refusal.values.get("option"), refusal.values.get("choices", ())
    if option in (None, "columns") or refusal.code == "which_reading":
        return explain(refusal)
    value = "|".join(choices) if option in CHOICES else "" if option == "accept_dates" else "NAME"
    hint = f"{_flag(option)} {value}".strip()
    if refusal.code == "which_sheet":
        hint += ', --sheet "*"'
    return f"{explain(refusal)} ({hint})"


def results_remarks(results: Results, options: ReadOptions) -> list[str]:
    """Return the lines that say how a results file was read, and how else it could be."""
    used, *others = results.readings
    remarks = [describe(used)]
    if others:
        remarks += [
            _("The file can also be read in another way. If that is meant, add the options:")
        ]
        remarks += [_with_flags(other, used) for other in others]
    return remarks + reading_remarks(results.layout, results.notes, options)


def _with_flags(reading: Reading, used: Reading | None = None) -> str:
    """Return the options that select a reading, without those that it shares with the used one."""
    flags = [
        f"{_flag(name)} {value}"
        for name in READING_OPTIONS
        if (value := getattr(reading.options, name))
        and not (used and value == getattr(used.options, name))
    ]
    return f"  {' '.join(flags)}: {describe(reading)}"


def _flag(option: object) -> str:
    return f"--{option}".replace("_", "-")


def reading_remarks(layout: Layout, notes: Iterable[Refusal], options: ReadOptions) -> list[str]:
    """Return the lines that tell the user what was guessed about the file."""
    remarks = [explain_with_options(note) for note in notes]
    if layout.encodings and not options.encoding:
        sentence = _("Read as %(encoding)s. If names look wrong, try --encoding with: %(others)s.")
        others = ", ".join(name for name in layout.encodings if name != layout.encoding)
        remarks.insert(0, sentence % {"encoding": layout.encoding, "others": others})
    return remarks

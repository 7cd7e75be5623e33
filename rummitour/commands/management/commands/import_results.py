import datetime
import gc
import re
from argparse import ArgumentParser
from dataclasses import replace
from typing import Any

from django.utils.translation import gettext as _

from rummitour.commands.base import PlainCommand, add_rules_arguments, rules_of
from rummitour.commands.input_files import (
    add_reading_arguments,
    read_file,
    reading_options,
    reading_remarks,
)
from rummitour.commands.progress import TerminalProgress
from rummitour.engine.rules import Rules
from rummitour.formats.reading import ReadOptions
from rummitour.formats.results import Results, read_results
from rummitour.imports.nights import nights_of, on_the_same_dates
from rummitour.imports.results import ImportedNight, ImportOptions, import_nights
from rummitour.leagues.queries import find_season
from rummitour.server.database import prepare_database
from rummitour.wording.refusals import Declined


class Command(PlainCommand):
    help = "Store a results file as a finished event, or one for each date, and print the slugs."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE", help="a rack list or a score pad")
        parser.add_argument("--event", required=True, metavar="NAME")
        parser.add_argument("--date", metavar="YYYY-MM-DD", help="default: the file's, or today")
        parser.add_argument("--season", default="", metavar="NAME", help="found, or else made")
        parser.add_argument("--public", action="store_true", help="anyone may see the standings")
        parser.add_argument("--one-event", action="store_true", help="even for several dates")
        parser.add_argument("--again", action="store_true", help="even if it is stored already")
        parser.add_argument(
            "--replace", action="store_true", help="bin earlier imports of its dates"
        )
        add_rules_arguments(parser)
        add_reading_arguments(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        # The games hold no cycles, and looking for some takes a fifth of a large file's time.
        gc.disable()
        try:
            self._import(options)
        finally:
            gc.enable()

    def _import(self, options: dict[str, Any]) -> None:
        date = None if options["date"] is None else _date(options["date"])
        wanted = ImportOptions(
            options["event"],
            rules_of(options),
            date,
            options["season"],
            options["public"],
            options["replace"],
        )
        reading = reading_options(options)
        results = _read(read_file(options["file"]), wanted.rules, reading, date)
        for remark in reading_remarks(results.layout, results.notes, reading):
            self._say(remark)
        prepare_database()
        nights = nights_of(results, options["one_event"])
        if date and len(nights) > 1:
            self._say(_("The file has several dates, and each event keeps its own."))
        elif date:
            nights = [replace(nights[0], date=None)]
        progress = TerminalProgress(sum(night.rack_count for night in nights))
        starts_a_season = wanted.season and not find_season(wanted.season)
        outcomes = import_nights(None, nights, wanted, progress, options["again"])
        if starts_a_season:
            self._say(_("A new season was started: %(name)s.") % {"name": wanted.season})
        for outcome in outcomes:
            self._report_duplicate(outcome)
        for other in on_the_same_dates([n for n, o in zip(nights, outcomes, strict=True) if o.new]):
            sentence = _(
                "Other games were imported for the same date, as %(slug)s. If this file corrects "
                "them, put that event in the bin, or both will count."
            )
            self._say(sentence % {"slug": other.slug})
        for outcome in outcomes:
            self.stdout.write(outcome.event.slug)

    def _report_duplicate(self, outcome: ImportedNight) -> None:
        if not outcome.new:
            sentence = _(
                "These games were already imported as %(slug)s, so they were not stored again. "
                "For a second copy, add --again."
            )
            self._say(sentence % {"slug": outcome.event.slug})
        elif outcome.duplicate:
            sentence = _("The same games were already imported as %(slug)s. Both events count.")
            self._say(sentence % {"slug": outcome.duplicate.slug})

    def _say(self, line: str) -> None:
        self.stderr.write(line, style_func=str)


def _read(data: bytes, rules: Rules, reading: ReadOptions, date: datetime.date | None) -> Results:
    if date:
        # One date that --date replaces need not be understood.
        results = read_results(data, rules, replace(reading, exact_dates=False))
        if len({game.date for game in results.games}) == 1:
            return results
    return read_results(data, rules, reading)


def _date(text: str) -> datetime.date:
    try:
        if re.fullmatch(r"[0-9]{4}-[0-9]{2}-[0-9]{2}", text):
            return datetime.date.fromisoformat(text)
    except ValueError:
        pass
    sentence = _("--date: “%(text)s” is not a date. Write it as YYYY-MM-DD, such as 2026-03-31.")
    raise Declined(sentence % {"text": text})

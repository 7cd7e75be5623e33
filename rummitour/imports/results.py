"""Importing results as events in a season, all or nothing, for the command and the browser."""

import datetime
from collections.abc import Sequence
from dataclasses import dataclass

from django.db import transaction

from rummitour.club.actions.members import checked_name
from rummitour.club.actions.transactions import lock_club
from rummitour.club.bulk import ProgressCallback, no_progress
from rummitour.club.models import User
from rummitour.engine.rules import Rules
from rummitour.events.actions.lifecycle import set_discarded, set_visibility
from rummitour.events.models import Event
from rummitour.imports.nights import Night, imported_before, on_the_same_dates
from rummitour.imports.write_night import import_night, members_for
from rummitour.leagues.actions.seasons import add_night, season_named
from rummitour.leagues.models import Season
from rummitour.leagues.queries import season_of


@dataclass(frozen=True)
class ImportOptions:
    """How to import a results file.

    `date` is used where the file has none, and overrules the date of a single night.
    With `replace`, other games that were imported for the file's dates go to the bin.
    """

    name: str
    rules: Rules
    date: datetime.date | None = None
    season: str = ""
    public: bool = False
    replace: bool = False


@dataclass(frozen=True)
class ImportedNight:
    """The event of a night, new or found. `duplicate` is another event with the same games."""

    event: Event
    new: bool = True
    duplicate: Event | None = None


def import_nights(
    by: User | None,
    nights: Sequence[Night],
    options: ImportOptions,
    progress: ProgressCallback = no_progress,
    again: bool = False,
) -> list[ImportedNight]:
    """Store the nights. Unless `again` is set, skip those imported before in the same way."""
    name = checked_name(options.name)
    for night in nights:
        # Refuses a ranking that these games cannot give.
        night.standings(options.rules)
    with transaction.atomic():
        today = lock_club().today()
        season = season_named(options.season, options.public) if options.season else None
        members = members_for(nights)
        for other in on_the_same_dates(nights, options.date) if options.replace else ():
            if season_of(other) in (None, season):
                set_discarded(other, by, True)
        outcomes = []
        for night, duplicates in zip(nights, imported_before(nights), strict=True):
            date = (
                (options.date or night.date) if len(nights) == 1 else (night.date or options.date)
            )
            same = (e for e in duplicates if _is_same_import(e, name, options.rules, date, season))
            if not again and (event := next(same, None)):
                outcomes.append(ImportedNight(event, new=False))
                if options.public:
                    set_visibility(event, by, Event.Visibility.PUBLIC)
            else:
                event = import_night(
                    by, night, members, name, date or today, options.rules, options.public, progress
                )
                outcomes.append(ImportedNight(event, duplicate=next(iter(duplicates), None)))
            if season:
                add_night(season, event, by)
    return outcomes


def _is_same_import(
    event: Event, name: str, rules: Rules, date: datetime.date | None, season: Season | None
) -> bool:
    # Under whatever name, one night must not count twice in a league.
    if season and date == event.date and season_of(event) == season:
        return True
    if (event.name, event.rules) != (name, rules) or date not in (None, event.date):
        return False
    return season is None or season_of(event) in (None, season)

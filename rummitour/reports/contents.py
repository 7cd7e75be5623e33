"""Builds the content of the documents that are made of standings, and reads their options."""

from dataclasses import replace

from django.http import Http404, QueryDict
from django.utils.translation import gettext as _

from rummitour.events.models import Event
from rummitour.events.round_state import RoundState
from rummitour.events.state import EventState
from rummitour.formats.report import Report
from rummitour.formats.workbook import Tab
from rummitour.imports.event_file.with_season import export_event
from rummitour.leagues.league_tables import LeagueTable
from rummitour.reports.papers.lists import with_rules
from rummitour.reports.papers.seating import seating_report
from rummitour.reports.rack_list import rack_list_report
from rummitour.reports.seasons.league_reports import nights_report, table_report
from rummitour.reports.standings import (
    OFFICIAL,
    StandingsFilter,
    club_report,
    event_report,
    has_clubs,
)
from rummitour.web.forms import whole_number


def has_tables(state: EventState) -> bool:
    """Tell whether the players of this event are seated, now or later."""
    return not state.event.features.players_join_by_playing


def round_to_print(state: EventState) -> RoundState | None:
    return state.draft or state.round


def round_options(state: EventState, query: QueryDict) -> tuple[int]:
    """Return the number of the round that the query names, or else of the latest round."""
    number = whole_number(query, "round")
    if round := state.rounds.get(number) if number else round_to_print(state):
        return (round.number,)
    raise Http404


def standings_options(state: EventState, query: QueryDict) -> tuple[StandingsFilter, bool]:
    """Return the filter that the query names, and whether it asks for the standings by club."""
    if query.get("by") == "club" and has_clubs(state):
        return OFFICIAL, True
    return StandingsFilter.from_query(state, query), False


def league_options(table: LeagueTable, query: QueryDict) -> tuple[bool]:
    """Return whether the query asks for a column for each night."""
    return (query.get("by") == "night",)


def event_standings(
    state: EventState, which: StandingsFilter = OFFICIAL, by_club: bool = False
) -> Report:
    if not by_club:
        return _with_heading(with_rules(event_report(state, which), state.rules), _("Standings"))
    clubs = club_report(state)
    return replace(clubs, subtitle=f"{clubs.subtitle} · {event_report(state).subtitle}")


def league_standings(table: LeagueTable, by_night: bool = False) -> Report:
    report = nights_report(table) if by_night else table_report(table)
    return _with_heading(report, _("League table"), "" if table.final else _("Provisional"))


def event_workbook(state: EventState) -> list[Tab]:
    tabs = [
        Tab(_("Standings"), with_rules(event_report(state), state.rules)),
        Tab(_("Results"), rack_list_report(state), by_key=True),
    ]
    if has_tables(state):
        tabs.append(Tab(_("Seating"), seating_report(state)))
    if has_clubs(state):
        tabs.append(Tab(_("Clubs"), club_report(state)))
    return tabs


def event_file(state: EventState) -> bytes:
    # The event in a cached state can have an old clock and an old announcement.
    return export_event(Event.everything.get(pk=state.event.pk))


def _with_heading(report: Report, heading: str, status: str = "") -> Report:
    """Add what the table is to its subtitle, because a file has no page around it to say so."""
    return replace(report, subtitle=" · ".join(filter(None, [heading, report.subtitle, status])))

"""An event or a season as a file. Paper is in the club's language."""

from collections.abc import Callable
from dataclasses import replace

from django.utils import translation
from django.utils.translation import gettext as _

from rummitour.club.models import Club
from rummitour.events.loading import current_state
from rummitour.events.models import Event
from rummitour.events.state import EventState
from rummitour.formats.pdf.renderer import Document
from rummitour.formats.report import Report, as_csv
from rummitour.formats.workbook import Tab
from rummitour.leagues.league_tables import LeagueTable, table_of
from rummitour.leagues.models import Season
from rummitour.reports.papers.lists import with_rules
from rummitour.reports.papers.seating import seating_report
from rummitour.reports.rack_list import rack_list_report
from rummitour.reports.rendering import club_letterhead, render, render_pdf, render_workbook
from rummitour.reports.seasons.league_reports import nights_report, table_report
from rummitour.reports.standings import (
    OFFICIAL,
    StandingsFilter,
    club_report,
    event_report,
    has_clubs,
)
from rummitour.reports.static_site.exports import event_html


def event_file(event: Event, format: str) -> bytes:
    """For the organiser. Only html is made for publishing, and so holds nothing private."""
    state = current_state(event)
    if format == "html":
        return event_html(state)
    if format == "xlsx":
        return event_workbook(state)
    return standings_file(state, format)


def standings_file(
    state: EventState, format: str, view: StandingsFilter = OFFICIAL, by_club: bool = False
) -> bytes:
    def report() -> Report:
        if not by_club:
            return _named(with_rules(event_report(state, view), state.rules), _("Standings"))
        clubs = club_report(state)
        return replace(clubs, subtitle=f"{clubs.subtitle} · {event_report(state).subtitle}")

    return report_file(state.event.club, report, format)


def season_file(season: Season, format: str, public: bool, by_night: bool = False) -> bytes:
    return report_file(
        Club.current(), lambda: league_report(table_of(season, public), by_night), format
    )


def league_report(table: LeagueTable, by_night: bool) -> Report:
    status = "" if table.final else _("Provisional")
    return _named((nights_report if by_night else table_report)(table), _("League table"), status)


def report_file(club: Club, report: Callable[[], Report], format: str) -> bytes:
    if format == "csv":
        return as_csv(report(), bom=True)
    if format == "xlsx":
        return render_workbook([Tab(_("Standings"), report())], club.paper)
    with translation.override(club.language):
        return render(report(), format, club_letterhead(club))


def paper_file(club: Club, document: Callable[[], Document]) -> bytes:
    with translation.override(club.language):
        return render_pdf(document(), club_letterhead(club))


def event_workbook(state: EventState) -> bytes:
    tabs = [
        Tab(_("Standings"), with_rules(event_report(state), state.rules)),
        Tab(_("Results"), rack_list_report(state), by_key=True),
        Tab(_("Seating"), seating_report(state)),
    ]
    if has_clubs(state):
        tabs.append(Tab(_("Clubs"), club_report(state)))
    return render_workbook(tabs, state.event.club.paper)


def _named(report: Report, what: str, status: str = "") -> Report:
    """On screen, the page around a table says what it is."""
    return replace(report, subtitle=" · ".join(filter(None, [what, report.subtitle, status])))

"""The files behind the Print page. They are for staff, with full names and the tables' codes."""

from collections.abc import Callable, Hashable
from functools import partial

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from rummitour.desk.pages import desk_event
from rummitour.desk.printing.offers import OF_A_ROUND, offers, round_to_print
from rummitour.events.actions.room import note_printed_address, table_keys
from rummitour.events.loading import state_of
from rummitour.events.models import Event
from rummitour.events.state import EventState
from rummitour.formats.pdf.renderer import Document
from rummitour.formats.report import as_csv
from rummitour.public.downloads.views import asked_standings
from rummitour.reports.files import event_workbook, paper_file, report_file, standings_file
from rummitour.reports.papers import certificates, lists, score_sheets, seating
from rummitour.reports.rack_list import rack_list_report
from rummitour.reports.responses import file_response
from rummitour.reports.static_site.exports import event_html, event_site
from rummitour.web.access import for_organisers
from rummitour.web.error_reporting import report_errors
from rummitour.web.forms import whole_number
from rummitour.web.network import room_address

# What else a file depends on, and how to make it.
_Recipe = tuple[Hashable, Callable[[], bytes]]

_DOCUMENTS: dict[str, Callable[[EventState], Document]] = {
    "blank-pad.pdf": score_sheets.blank_pad,
    "player-cards.pdf": seating.player_cards,
    "certificates.pdf": certificates.prize_certificates,
    "certificates-for-all.pdf": certificates.everyones_certificates,
}
_REPORTS = {"check-in.pdf": lists.check_in_list, "cross-table.pdf": lists.cross_report}
_FILES: dict[str, Callable[[EventState], bytes]] = {
    "results.xlsx": event_workbook,
    "results.csv": lambda state: as_csv(rack_list_report(state), bom=True),
    "seating.csv": lambda state: as_csv(seating.seating_report(state), bom=True),
    "results.html": event_html,
    "site.zip": event_site,
}
_WITH_CODES = ("score-sheets.pdf", "table-numbers.pdf")


@for_organisers
@require_safe
def event_paper(request: HttpRequest, slug: str, name: str, format: str) -> HttpResponse:
    event, file = desk_event(slug), f"{name}.{format}"
    state = state_of(event)
    if format == "pdf" and name not in offers(state):
        messages.error(request, _("There is nothing to put on that paper yet."))
        return redirect("print", slug)
    with report_errors(request):
        address = code_address(event) if file in _WITH_CODES else None
        codes = _codes(event, state, address) if address else {}
        key, make = _recipe(request, state, file, codes)
        version = (
            event.results_version,
            event.club.version,
            event.club.today(),
            tuple(codes.values()),
        )
        response = file_response(request, f"{slug}-{file}", ("desk", key), version, make)
        if address and response.status_code < 400:
            note_printed_address(event, address)
        return response
    return redirect("print", slug)


def code_address(event: Event) -> str | None:
    """None where a table's code would lead nowhere."""
    return None if event.is_private else room_address()


def _codes(event: Event, state: EventState, address: str) -> dict[int, str]:
    keys = table_keys(event, score_sheets.tables_needed(state))
    return {number: address + reverse("table", args=[key.secret]) for number, key in keys.items()}


def _recipe(
    request: HttpRequest, state: EventState, file: str, codes: score_sheets.Codes
) -> _Recipe:
    club = state.event.club
    name, _dot, format = file.partition(".")
    if name == "standings" and format in ("pdf", "xlsx", "csv"):
        asked = asked_standings(request, state)
        return asked, partial(standings_file, state, format, *asked)
    if file in _FILES:
        return None, partial(_FILES[file], state)
    if file in _REPORTS:
        return None, partial(report_file, club, partial(_REPORTS[file], state), format)
    if file in _DOCUMENTS:
        return None, partial(paper_file, club, partial(_DOCUMENTS[file], state))
    if file == "table-numbers.pdf":
        return None, partial(paper_file, club, partial(score_sheets.table_numbers, state, codes))
    number = whole_number(request.GET, "round")
    round = state.rounds.get(number) if number else round_to_print(state)
    if name not in OF_A_ROUND or format != "pdf" or round is None:
        raise Http404
    document = {
        "seating-by-name": partial(seating.by_name, state, round),
        "seating-by-table": partial(seating.by_table, state, round),
        "score-sheets": partial(score_sheets.score_sheets, state, round, codes),
    }[name]
    return round.number, partial(paper_file, club, document)

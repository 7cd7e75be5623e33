"""The page for the hall's projector. Its script cuts the lists into pages that fit the screen."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from rummitour.engine.rules import Criterion
from rummitour.events.models import Event
from rummitour.formats.report import Kind
from rummitour.public.event_pages import Context, event_page_response
from rummitour.public.permissions import room_path, visible_event
from rummitour.reports.prizes import podium
from rummitour.reports.public_event import PublicEvent
from rummitour.reports.standings import event_report
from rummitour.web.access import for_anyone, is_staff
from rummitour.web.clock import clock_of
from rummitour.web.languages import in_club_language
from rummitour.web.network import room_address


@for_anyone
@require_safe
def projector(request: HttpRequest, slug: str) -> HttpResponse:
    def build(event: Event, state: PublicEvent) -> Context:
        context: Context = {"clock": clock_of(event), "invitation": _room_link(request, event)}
        if (round := state.round) and not event.finished:
            context["round_name"] = state.round_name(round.number)
            numbers = {
                p: table.number for p, table in round.table_of.items() if p not in table.left
            }
            listed = {*numbers, *round.sitting_out}
            context["seating"] = [
                (state.names[p], numbers.get(p)) for p in state.by_name if p in listed
            ]
        if state.games:
            context |= _standings(state)
            context["podium"] = podium(state) if event.finished else []
        return context

    with in_club_language(visible_event(request, slug).club):
        return event_page_response(request, slug, "public/projector.html", build)


def _standings(state: PublicEvent) -> Context:
    report = event_report(state)
    keys = list(dict.fromkeys([*state.rules.ranking, Criterion.WINS, Criterion.POINTS]))[:2]
    columns = [column for key in keys for column in report.columns if column.key == key]
    return {
        "columns": columns,
        "standings": [
            (row["rank"], row["player"], [(row[c.key], c.kind is Kind.SIGNED) for c in columns])
            for row in report.rows
        ],
    }


def _room_link(request: HttpRequest, event: Event) -> str | None:
    """Return the address for the QR code, if this reader may have it.

    Only staff get the room's secret. A visitor could use it after their table's code is revoked.
    """
    address = room_address()
    may_see = event.is_public or (not event.is_private and is_staff(request))
    return address + room_path(event) if address and may_see else None

"""The standings, a player's games and the cross-table, as the desk shows them."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from rummitour.desk.pages import desk_event, event_screen
from rummitour.desk.stages.warnings import cut_warnings
from rummitour.events.loading import state_of
from rummitour.reports.cross_table_page import cross_table_context
from rummitour.reports.player_page import player_context
from rummitour.reports.standings_page import standings_context
from rummitour.web.access import for_scorers


@for_scorers
@require_safe
def standings(request: HttpRequest, slug: str) -> HttpResponse:
    event = desk_event(slug)
    state = state_of(event)
    context = standings_context(request, state, request.path) | {"warnings": cut_warnings(state)}
    return event_screen(request, "desk/results/standings.html", event, "standings", **context)


@for_scorers
@require_safe
def player(request: HttpRequest, slug: str, serial: int) -> HttpResponse:
    event = desk_event(slug)
    page = request.GET.get("page")
    context = player_context(state_of(event), serial, at_desk=True, page_number=page)
    return event_screen(request, "desk/results/player.html", event, "standings", **context)


@for_scorers
@require_safe
def cross_table(request: HttpRequest, slug: str) -> HttpResponse:
    event = desk_event(slug)
    context = cross_table_context(state_of(event), request.GET.get("page"))
    return event_screen(request, "desk/results/cross_table.html", event, "standings", **context)

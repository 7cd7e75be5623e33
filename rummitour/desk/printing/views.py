"""The Print page."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils import translation
from django.views.decorators.http import require_safe

from rummitour.desk.pages import desk_event, event_screen
from rummitour.desk.printing.offers import OF_A_ROUND, moment, offers, round_to_print
from rummitour.events.loading import state_of
from rummitour.events.models import Event
from rummitour.events.state import EventState
from rummitour.reports.chat_text import standings_text, tables_text
from rummitour.reports.standings import categories, has_clubs
from rummitour.web.access import for_organisers
from rummitour.web.network import room_address


@for_organisers
@require_safe
def print_page(request: HttpRequest, slug: str) -> HttpResponse:
    event = desk_event(slug)
    state = state_of(event)
    heading, first = moment(state)
    papers, round = offers(state), round_to_print(state)
    return event_screen(
        request,
        "desk/printing/print.html",
        event,
        "print",
        moment=heading,
        now=[papers[name] for name in first if name in papers],
        others=[paper for name, paper in papers.items() if name not in first],
        of_a_round=[papers[name] for name in OF_A_ROUND if name in papers],
        round_name=round and state.round_name(round.number),
        rounds=[(each, state.round_name(each.number)) for each in state.announced_rounds],
        categories=categories(state),
        has_clubs=has_clubs(state),
        reachable=bool(room_address()),
        texts=_texts(event, state.public),
    )


def _texts(event: Event, state: EventState) -> dict[str, str]:
    """The room's address is of no use to those at home, and so is left out."""
    online = settings.PUBLIC_URL and event.is_public
    address = settings.PUBLIC_URL + reverse("event", args=[event.slug]) if online else ""
    with translation.override(event.club.language):
        return {
            "standings": standings_text(state, address) if state.games else "",
            "tables": tables_text(state, state.round)
            if state.round
            and state.round.missing
            and not (event.finished or event.features.has_one_table)
            else "",
        }

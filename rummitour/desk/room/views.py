from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from rummitour.desk.pages import desk_event, event_screen
from rummitour.desk.room.sharing import Sharing
from rummitour.engine.names import tidy_name
from rummitour.events.actions import lifecycle, room
from rummitour.events.loading import state_of
from rummitour.events.models import Event
from rummitour.web.access import for_organisers, staff_user
from rummitour.web.error_reporting import report_errors
from rummitour.web.forms import whole_number
from rummitour.web.languages import local_address
from rummitour.web.network import room_address

_LONGEST_CLOCK = 600
_LONGEST_ANNOUNCEMENT = 200


@for_organisers
def share(request: HttpRequest, slug: str) -> HttpResponse:
    event, by, sent = desk_event(slug), staff_user(request), request.POST
    if request.method == "POST":
        with report_errors(request):
            if sent.get("visibility") in Event.Visibility.values:
                lifecycle.set_visibility(event, by, Event.Visibility(str(sent["visibility"])))
            elif "held" in sent:
                lifecycle.hold_standings(event, by, sent["held"] == "yes")
            elif "at_once" in sent:
                lifecycle.update_event(event, by, reports_count_at_once=sent["at_once"] == "yes")
            elif "renew" in sent:
                room.renew_room_key(event, by)
                messages.success(request, _("The old code no longer works."))
        return redirect(local_address(sent.get("next", request.path)))
    public = reverse("event", args=[slug])
    address = room_address()
    return event_screen(
        request,
        "desk/room/share.html",
        event,
        "share",
        sharing=Sharing(event),
        lan=bool(settings.LAN_PORT or settings.PUBLIC_URL),
        public_address=address + public if address else request.build_absolute_uri(public),
    )


@for_organisers
def table_codes(request: HttpRequest, slug: str) -> HttpResponse:
    event = desk_event(slug)
    if revoked := whole_number(request.POST, "revoke"):
        with report_errors(request):
            room.renew_table_key(event, staff_user(request), revoked)
            messages.success(request, _("The old code no longer works."))
        return redirect(f"{request.path}?table={revoked}")
    state = state_of(event)
    numbers = list(state.round.tables) if state.round else []
    keys = room.table_keys(event, max(numbers, default=0))
    key = keys.get(whole_number(request.GET, "table") or next(iter(numbers), 0))
    base = room_address() or request.build_absolute_uri("/").rstrip("/")
    link = key and base + reverse("table", args=[key.secret])
    context = {"numbers": numbers, "key": key, "link": link}
    return event_screen(request, "desk/room/table_codes.html", event, "share", **context)


@for_organisers
@require_POST
def live(request: HttpRequest, slug: str) -> HttpResponse:
    """The buttons for the clock, the announcement and a table's call."""
    event, by, sent = desk_event(slug), staff_user(request), request.POST
    with report_errors(request):
        if "start" in sent:
            room.start_clock(event, by, min(whole_number(sent, "minutes"), _LONGEST_CLOCK))
        elif "pause" in sent:
            room.pause_clock(event, by)
        elif minutes := whole_number(sent, "add"):
            room.add_time(event, by, min(minutes, _LONGEST_CLOCK))
        elif "reset" in sent:
            room.reset_clock(event, by)
        elif table := whole_number(sent, "answered"):
            room.set_calling(event, by, table, False)
        elif "announcement" in sent:
            text = "" if "clear" in sent else tidy_name(sent.get("announcement", ""))
            room.set_announcement(event, by, text[:_LONGEST_ANNOUNCEMENT])
    return redirect("desk", slug)

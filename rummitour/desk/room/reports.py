from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST

from rummitour.desk.pages import desk_event, event_screen
from rummitour.events.actions.reports import accept_reports, settle_dispute
from rummitour.events.loading import state_of
from rummitour.events.models import Event, TableReport
from rummitour.events.places import slot_name
from rummitour.events.reported import waiting_reports
from rummitour.events.results import Slot, fingerprint
from rummitour.publishing.sheets import lines_of
from rummitour.web.access import for_scorers, staff
from rummitour.web.attempts import Attempt
from rummitour.web.forms import whole_number, whole_numbers


@for_scorers
def reports(request: HttpRequest, slug: str) -> HttpResponse:
    event = desk_event(slug)
    if request.method == "POST":
        with Attempt(request):
            count = accept_reports(
                event, staff(request), whole_numbers(request.POST.getlist("report"))
            )
            done = ngettext("%(count)d report accepted.", "%(count)d reports accepted.", count)
            messages.success(request, done % {"count": count})
        return _back(event)
    state = state_of(event)
    waiting = sorted(waiting_reports(state).values(), key=lambda each: not each.disputed)
    items = [
        {
            "slot": each.slot,
            "name": slot_name(state, each.slot),
            "disputed": each.disputed,
            "entered": each.entered and lines_of(state, each.entered),
            "seen": fingerprint(each.entered),
            "versions": {pk: lines_of(state, game) for pk, game in each.versions.items()},
        }
        for each in waiting
    ]
    undisputed = [pk for each in waiting if not each.disputed for pk in each.versions]
    return event_screen(
        request, "desk/room/reports.html", event, "desk", items=items, undisputed=undisputed
    )


@for_scorers
@require_POST
def settle(request: HttpRequest, slug: str) -> HttpResponse:
    event, sent = desk_event(slug), request.POST
    slot = Slot(*(whole_number(sent, key) for key in Slot._fields))
    chosen, shown = whole_number(sent, "chosen") or None, whole_numbers(sent.getlist("shown"))
    with Attempt(request):
        settle_dispute(event, staff(request), slot, chosen, shown, sent.get("seen", ""))
    return _back(event)


def _back(event: Event) -> HttpResponse:
    more = event.reports.filter(status=TableReport.Status.WAITING).exists()
    return redirect("reports" if more else "desk", event.slug)

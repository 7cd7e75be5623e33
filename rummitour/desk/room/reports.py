"""Accepting the results that the tables report, and settling disputes between them."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST

from rummitour.desk.pages import desk_event, event_screen
from rummitour.desk.room.forms import AcceptReportsForm, SettleForm
from rummitour.events.actions.reports import accept_reports, settle_dispute
from rummitour.events.game_data import fingerprint
from rummitour.events.labels import game_label
from rummitour.events.loading import state_of
from rummitour.events.models import Event, TableReport
from rummitour.events.pending_reports import waiting_reports
from rummitour.events.round_state import GameRef
from rummitour.reports.game_scores import player_scores
from rummitour.web.access import for_scorers, staff_user
from rummitour.web.error_reporting import report_errors


@for_scorers
def reports(request: HttpRequest, slug: str) -> HttpResponse:
    event = desk_event(slug)
    if request.method == "POST":
        with report_errors(request):
            count = accept_reports(
                event, staff_user(request), AcceptReportsForm.read(request)["report"]
            )
            done = ngettext("%(count)d report accepted.", "%(count)d reports accepted.", count)
            messages.success(request, done % {"count": count})
        return _back(event)
    state = state_of(event)
    waiting = sorted(waiting_reports(state).values(), key=lambda each: not each.disputed)
    items = [
        {
            "ref": each.ref,
            "name": game_label(state, each.ref),
            "date": each.date,
            "disputed": each.disputed,
            "entered": each.entered and player_scores(state, each.entered),
            "seen": fingerprint(each.entered),
            "versions": {pk: player_scores(state, game) for pk, game in each.versions.items()},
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
    event, sent = desk_event(slug), SettleForm.read(request)
    ref = GameRef(sent["round"], sent["table"], sent["game"] or 0)
    chosen, shown = sent["chosen"] or None, sent["shown"]
    with report_errors(request):
        settle_dispute(event, staff_user(request), ref, chosen, shown, sent["seen"])
    return _back(event)


def _back(event: Event) -> HttpResponse:
    more = event.reports.filter(status=TableReport.Status.WAITING).exists()
    return redirect("reports" if more else "desk", event.slug)

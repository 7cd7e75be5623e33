"""Finishing and reopening an event."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from rummitour.desk.pages import desk_event, event_screen
from rummitour.desk.stages.warnings import cut_warnings, missing_games
from rummitour.events.actions import lifecycle
from rummitour.events.actions.games import close_tables as close
from rummitour.events.loading import state_of
from rummitour.events.models.stages import MAX_REASON_LENGTH
from rummitour.events.pending_reports import waiting_reports
from rummitour.reports.prizes import podium, prize_list
from rummitour.web.access import for_organisers, staff_user
from rummitour.web.error_reporting import report_errors
from rummitour.web.forms import ActionForm, ButtonField, NameField, NextForm, local_address


class FinishForm(ActionForm):
    hold = ButtonField()
    despite_missing = ButtonField()


class ReopenForm(ActionForm):
    reason = NameField(required=False, max_length=None)


@for_organisers
def finish(request: HttpRequest, slug: str) -> HttpResponse:
    """Show the checks before finishing or, once the event is finished, its podium and prizes."""
    event = desk_event(slug)
    if request.method == "POST":
        with report_errors(request):
            sent = FinishForm.read(request)
            if sent["hold"]:
                lifecycle.hold_standings(event, staff_user(request), True)
            lifecycle.finish(event, staff_user(request), sent["despite_missing"])
            return redirect("desk" if event.features.has_one_table else "finish", slug)
    state = state_of(event)
    if event.finished:
        context = {"podium": podium(state), "prizes": prize_list(state)}
        return event_screen(request, "desk/results/prizes.html", event, "desk", **context)
    begun = state.stage.number == 1 or state.round_in_play
    return event_screen(
        request,
        "desk/results/finish.html",
        event,
        "desk",
        missing=missing_games(state),
        rounds_unplayed=state.rounds_unplayed if event.features.draws_rounds and begun else 0,
        stages_unplayed=[
            state.stage_name(number)
            for number in state.stages
            if number > 1 and not any(each.announced for each in state.rounds_of(number))
        ],
        reports=len(waiting_reports(state)),
        ties=[prize for prize in podium(state) if len(prize.names) > 1],
        warnings=cut_warnings(state),
    )


@for_organisers
@require_POST
def reopen(request: HttpRequest, slug: str) -> HttpResponse:
    reason = ReopenForm.read(request)["reason"][:MAX_REASON_LENGTH]
    with report_errors(request):
        lifecycle.reopen(desk_event(slug), staff_user(request), reason)
        messages.success(request, _("The event is open again."))
    return redirect("desk", slug)


@for_organisers
@require_POST
def close_tables(request: HttpRequest, slug: str) -> HttpResponse:
    with report_errors(request):
        close(desk_event(slug), staff_user(request))
    return redirect(local_address(NextForm.read(request)["next"]))

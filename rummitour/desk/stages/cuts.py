"""The page on which the director makes a cut, decides ties and refills seats."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from rummitour.desk.pages import desk_event, event_screen
from rummitour.desk.stages.forms import ChangeCutForm, CutForm, TieForm
from rummitour.desk.stages.warnings import cut_warnings, missing_games
from rummitour.engine.refusal import Refusal
from rummitour.events.actions import stages
from rummitour.events.actions.rounds import draw
from rummitour.events.actions.stage_seats import may_give_up_seat
from rummitour.events.loading import state_of
from rummitour.events.models import Event, TieDecision
from rummitour.events.qualifying import CutProposal, absent_but_good_enough, propose_cut
from rummitour.web.access import for_organisers, staff_user
from rummitour.web.error_reporting import report_errors
from rummitour.web.forms import posted
from rummitour.wording.numbers import listed
from rummitour.wording.refusals import explain


@for_organisers
def cut(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    event, by = desk_event(slug), staff_user(request)
    if request.method == "POST":
        sent = CutForm.read(request)
        seen = sent["through"]
        with report_errors(request):
            if sent["fill"]:
                stages.fill_seats(event, by, seen)
                return redirect("desk", slug)
            stages.make_cut(event, by, number, seen)
            state = state_of(event)
            round = sum(each.stage < number for each in state.rounds.values()) + 1
            draw(event, by, round)
            return redirect("seating", slug, round)
    return _cut_page(request, event, number)


@for_organisers
@require_POST
def decide_tie(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    event, form = desk_event(slug), TieForm(posted(request))
    valid, sent = form.is_valid(), form.cleaned_data
    players, chosen = sent["players"], sent["chosen"]
    if not valid or not (sent["method"] or sent["draw_lots"]):
        messages.error(request, _("Say how the tie was decided."))
    else:
        with report_errors(request):
            method, reason = sent["method"], sent["reason"]
            if sent["draw_lots"]:
                method, chosen = TieDecision.Method.LOT, []
            stages.decide_tie(event, staff_user(request), number, players, method, chosen, reason)
            return redirect("cut", slug, number)
    return _cut_page(request, event, number, sent={"players": sorted(players), "chosen": chosen})


@for_organisers
@require_POST
def change(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    event, by = desk_event(slug), staff_user(request)
    sent = ChangeCutForm.read(request)
    with report_errors(request):
        if player := sent["decline"]:
            stages.decline_seat(event, by, player)
        elif player := sent["return"]:
            stages.return_seat(event, by, player)
        elif decision := sent["take_back"]:
            stages.take_back_decision(event, by, decision)
        elif sent["undo"]:
            stages.undo_cut(event, by, number)
    return redirect("cut", slug, number)


def _cut_page(request: HttpRequest, event: Event, number: int, sent: object = None) -> HttpResponse:
    state = state_of(event)
    if not 1 < number <= min(state.stage.number + 1, len(state.stages)):
        raise Http404
    stage, obstacle = state.stages[number], ""
    try:
        if not stage.started:
            stages.check_ready_to_cut(state)
    except Refusal as refusal:
        obstacle = explain(refusal)
    proposal = CutProposal() if obstacle else propose_cut(state, stage)
    rows = {row.player: row for row in state.standings(stage=number - 1)}
    current = number == state.stage.number and not event.finished
    return event_screen(
        request,
        "desk/stages/cut.html",
        event,
        "desk",
        stage=stage,
        stage_name=state.stage_name(number),
        obstacle=obstacle,
        missing=missing_games(state) if obstacle else [],
        through=[(rows[player], tier) for player, tier in proposal.through.items()],
        ties=[(tie, sorted(tie.players)) for tie in proposal.ties],
        qualifiers=[
            (rows[player], each, current and may_give_up_seat(state, player))
            for player, each in state.qualifiers[number].items()
            if player in rows
        ],
        decisions=[
            (each, *(listed(state.names[p] for p in some) for some in (each.players, each.chosen)))
            for each in state.decisions[number]
        ],
        absent=[]
        if obstacle or stage.started
        else [state.names[p] for p in absent_but_good_enough(state, stage)],
        current=current,
        can_undo=current and not state.rounds_of(number),
        warnings=cut_warnings(state),
        methods=TieDecision.Method.choices,
        sent=sent,
    )

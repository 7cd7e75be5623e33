"""The page on which the director makes rulings and takes them back."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from rummitour.club.models import User
from rummitour.desk.pages import desk_event, event_screen
from rummitour.desk.stages.forms import AdjustmentForm, TakeBackForm, VoidForm, WithdrawalForm
from rummitour.events.actions import rulings as actions
from rummitour.events.labels import game_label
from rummitour.events.loading import state_of
from rummitour.events.models import Event, Ruling
from rummitour.events.round_state import GameRef
from rummitour.web.access import for_organisers, staff_user
from rummitour.web.error_reporting import report_errors
from rummitour.web.forms import posted

RulingForm = AdjustmentForm | WithdrawalForm | VoidForm


@for_organisers
def rulings(request: HttpRequest, slug: str) -> HttpResponse:
    event = desk_event(slug)
    state = state_of(event)
    forms: list[RulingForm] = [
        kind(posted(request, f"{kind.prefix}-reason"), state)
        for kind in (AdjustmentForm, WithdrawalForm, VoidForm)
    ]
    if unwanted := TakeBackForm.read(request)["take_back"]:
        with report_errors(request):
            actions.take_back(event, staff_user(request), unwanted)
            messages.success(request, _("The ruling is taken back."))
        return redirect("rulings", slug)
    for form in forms:
        if form.is_valid():
            with report_errors(form):
                _rule(event, staff_user(request), form)
                messages.success(request, _("The ruling is recorded."))
                return redirect("rulings", slug)

    made = []
    for ruling in event.rulings.select_related("entry__player").reverse():
        voided = state.games_by_pk.get(ruling.game_id or 0)
        slot = voided and voided.slot
        when = (
            f" · {state.round_name(ruling.round_number)}"
            if ruling.round_number in state.rounds
            else ""
        )
        made.append((ruling, game_label(state, slot) if slot else f"{ruling.entry}{when}"))
    titles = [_("Penalty or bonus"), _("Withdrawal or disqualification"), _("Void a game")]
    context = {"forms": list(zip(titles, forms, strict=True)), "made": made}
    return event_screen(request, "desk/stages/rulings.html", event, **context)


def _rule(event: Event, by: User, form: RulingForm) -> None:
    data = form.cleaned_data
    if isinstance(form, AdjustmentForm):
        points, wins = data["points"], data["wins"]
        player, round = data["player"], data["round"]
        actions.adjust(event, by, player, data["reason"], points, wins, round, data["uuid"])
    elif isinstance(form, WithdrawalForm):
        actions.withdraw_or_disqualify(
            event, by, data["player"], Ruling.Kind(data["kind"]), data["reason"]
        )
    else:
        slot = GameRef(data["round"], data["table"], data["game"])
        actions.void_game(event, by, slot, data["reason"])

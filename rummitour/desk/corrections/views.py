"""The page on which an organiser corrects who played, and the button that undoes that."""

from contextlib import suppress

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from rummitour.desk.corrections.forms import CorrectionForm, ExchangeForm, JoinForm, ReplaceForm
from rummitour.desk.pages import desk_event, event_screen
from rummitour.desk.results.log_sentences import sentence_of, with_former_names
from rummitour.events.actions.corrections import AlreadyCorrected, undo_correction
from rummitour.events.loading import state_of
from rummitour.web.access import for_organisers, staff_user
from rummitour.web.error_reporting import report_errors
from rummitour.web.forms import posted, whole_number

_CORRECTIONS_SHOWN = 20


@for_organisers
def corrections(request: HttpRequest, slug: str) -> HttpResponse:
    """Ask whose name is wrong, and then offer that player's corrections.

    `?game=ID` narrows the question to one game's players, and `?player=N` is the answer.
    """
    event = desk_event(slug)
    state = state_of(event)
    player = whole_number(request.GET, "player")
    game = next((each for each in state.games if str(each.id) == request.GET.get("game")), None)
    forms: dict[str, CorrectionForm] = {}
    if player in state.entries and not event.finished:
        kinds: list[type[CorrectionForm]] = [ReplaceForm, JoinForm]
        kinds += [ExchangeForm] if event.features.draws_rounds else []
        own_game = game if game and player in game.players else None
        for kind in kinds:
            sent = posted(request, f"{kind.prefix}-token")
            forms[str(kind.prefix)] = kind(sent, state, player, own_game)
    for form in forms.values():
        if form.is_valid():
            with report_errors(form):
                with suppress(AlreadyCorrected):
                    form.save(staff_user(request))
                messages.success(request, _("Corrected. The standings have been worked out again."))
                return redirect("corrections", slug)
    if request.method == "POST" and not forms:
        messages.error(request, _("Nothing was changed. Please look again."))

    made = event.log.exclude(correction=None)[:_CORRECTIONS_SHOWN]
    named = with_former_names(state)
    return event_screen(
        request,
        "desk/corrections/corrections.html",
        event,
        forms=forms,
        name=state.names.get(player),
        players=game.players if game else state.by_name,
        made=[(row, sentence_of(named, row)) for row in made],
    )


@for_organisers
@require_POST
def undo(request: HttpRequest, slug: str, pk: int) -> HttpResponse:
    with report_errors(request):
        undo_correction(desk_event(slug), staff_user(request), pk)
        messages.success(request, _("The correction is undone."))
    return redirect("corrections", slug)

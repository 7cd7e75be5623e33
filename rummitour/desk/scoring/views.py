from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from rummitour.desk.pages import desk_event, event_screen
from rummitour.desk.scoring.forms import CloseTableForm, GameForm, detail_for
from rummitour.desk.scoring.preview import preview_of, preview_response, verdict, wants_json
from rummitour.events.actions.game_writer import EditConflict
from rummitour.events.actions.games import remove_game, save_game, set_table_closed
from rummitour.events.game_data import fingerprint, same_result
from rummitour.events.labels import game_label
from rummitour.events.loading import state_of
from rummitour.events.round_state import GameRef
from rummitour.events.state import EventState
from rummitour.reports.game_scores import player_scores
from rummitour.web.access import for_organisers, for_scorers, staff_user
from rummitour.web.error_reporting import report_errors
from rummitour.web.forms import SeenForm, posted


@for_scorers
def game(request: HttpRequest, slug: str, round: int, table: int, game: int) -> HttpResponse:
    event, slot = desk_event(slug), GameRef(round, table, game)
    state = state_of(event)
    seated = state.table(round, table)
    if seated is None or not state.rounds[round].announced or not game:
        return _table_is_gone(request, state)
    played = seated.games.get(game)
    stored = played.game if played else None
    detail = detail_for(request.GET, state.rules, stored)
    form = GameForm(posted(request), state.rules, state.names, seated, stored, detail)
    if form.is_preview and wants_json(request):
        return preview_response(form)

    conflict, others = None, [each for each in seated.games.values() if each is not played]
    if not form.is_preview and form.is_valid() and not form.ask_again_if_unlikely(others):
        with report_errors(form):
            try:
                save_game(event, staff_user(request), slot, form.game, form.cleaned_data["seen"])
            except EditConflict as refusal:
                form.resend_with(seen=fingerprint(refusal.stored))
                conflict = {
                    "theirs": refusal.stored and player_scores(state, refusal.stored),
                    "ours": player_scores(state, form.game),
                }
            else:
                place = {"game": game_label(state, slot)}
                if stored and not same_result(stored, form.game):
                    said = _(
                        "Replaced: %(game)s. The earlier result is under More, in the History."
                    )
                    messages.warning(request, f"{said % place} {verdict(form)}")
                else:
                    messages.success(request, _("Saved: %(game)s.") % place + " " + verdict(form))
                return redirect(_after_saving(state, slot, is_new=played is None))

    return event_screen(
        request,
        "desk/scoring/game.html",
        event,
        "desk",
        form=form,
        preview=preview_of(form),
        slot=slot,
        seated=seated,
        played=played,
        conflict=conflict,
        round_name=state.round_name(round),
        back=_desk_address(state, round),
        waiting=[
            each.slot(each.next_game)
            for each in state.rounds[round].tables.values()
            if each.missing
        ],
    )


@for_organisers
@require_POST
def remove(request: HttpRequest, slug: str, round: int, table: int, game: int) -> HttpResponse:
    event = desk_event(slug)
    with report_errors(request):
        remove_game(
            event, staff_user(request), GameRef(round, table, game), SeenForm.read(request)["seen"]
        )
        messages.success(request, _("The game is removed. You can restore it here."))
        return redirect("history", slug)
    return redirect("game", slug, round, table, game)


@for_organisers
@require_POST
def close_table(request: HttpRequest, slug: str, round: int, table: int) -> HttpResponse:
    event = desk_event(slug)
    with report_errors(request):
        set_table_closed(
            event, staff_user(request), round, table, not CloseTableForm.read(request)["reopen"]
        )
    return redirect(_desk_address(state_of(event), round))


def _after_saving(state: EventState, slot: GameRef, is_new: bool) -> str:
    """Return the address of the round's next missing game, or else that of the desk.

    `state` is from before the save.
    """
    round = state.table_of(slot).round
    missing = [each for each in state.rounds[round].missing if each != slot]
    if state.table_of(slot).agreed is None:
        missing = [each for each in missing if each.table != slot.table]
    if state.event.features.has_one_table or not is_new or not missing:
        return _desk_address(state, round)
    following = next((each for each in missing if each > slot), missing[0])
    return reverse("game", args=[state.event.slug, *following])


def _desk_address(state: EventState, round: int) -> str:
    earlier = state.round and round < state.round.number
    return reverse("desk", args=[state.event.slug]) + (f"?round={round}" if earlier else "")


def _table_is_gone(request: HttpRequest, state: EventState) -> HttpResponse:
    """Show what was typed, after the round was undone or redrawn while the form was open."""
    if wants_json(request):
        raise Http404
    if (sent := posted(request)) is None:
        messages.error(
            request, _("This table is no longer being played: the round was undone or redrawn.")
        )
        return redirect("desk", state.event.slug)
    typed = [(name, sent.get(f"rack-{serial}")) for serial, name in state.names.items()]
    racks = ", ".join(f"{name}: {rack[:100]}" for name, rack in typed if rack)
    sentence = _("Not saved: this table is no longer being played. You had typed: %(racks)s")
    messages.error(request, sentence % {"racks": racks})
    return redirect("desk", state.event.slug)

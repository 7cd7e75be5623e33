"""The page on which a drawn table's game is entered, corrected or removed."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from rummitour.desk.pages import desk_event, event_screen
from rummitour.desk.scoring.forms import CloseTableForm, GameForm, detail_for
from rummitour.desk.scoring.preview import preview_of, preview_response
from rummitour.desk.scoring.saving import add_saved_message, conflict_context, saved_response
from rummitour.events.actions.game_writer import EditConflict
from rummitour.events.actions.games import remove_game, save_game, set_table_closed
from rummitour.events.game_data import same_result
from rummitour.events.labels import game_label
from rummitour.events.loading import state_of
from rummitour.events.round_state import GameRef
from rummitour.events.state import EventState
from rummitour.web.access import for_organisers, for_scorers, staff_user
from rummitour.web.error_reporting import report_errors
from rummitour.web.forms import SeenForm, posted, wants_json


@for_scorers
def game(request: HttpRequest, slug: str, round: int, table: int, game: int) -> HttpResponse:
    event, ref = desk_event(slug), GameRef(round, table, game)
    state = state_of(event)
    seated = state.table(round, table)
    if seated is None or not state.rounds[round].announced or not game:
        return _table_is_gone(request, state)
    played = seated.games.get(game)
    stored = played.game if played else None
    detail = detail_for(request.GET, state.rules, stored)
    form = GameForm(posted(request), state.rules, state.names, seated, stored, detail, game)
    form.initial["note"] = played.note if played else ""
    if form.is_preview and wants_json(request):
        return preview_response(form)

    conflict = None
    if form.is_ready_to_save():
        by, seen = staff_user(request), form.cleaned_data["seen"]
        with report_errors(form), form.saving():
            try:
                save_game(event, by, ref, form.game, seen, form.details, form.refuses_duplicate)
            except EditConflict as refusal:
                conflict = conflict_context(state, form, refusal)
            else:
                replaced = stored is not None and not same_result(stored, form.game)
                add_saved_message(request, form, game_label(state, ref), replaced)
                return saved_response(request, _after_saving(state, ref, is_new=played is None))

    return event_screen(
        request,
        "desk/scoring/game.html",
        event,
        "desk",
        form=form,
        preview=preview_of(form),
        ref=ref,
        seated=seated,
        played=played,
        conflict=conflict,
        round_name=state.round_name(round),
        label=game_label(state, ref),
        back=_desk_address(state, round),
        waiting=[
            each.ref(each.next_game) for each in state.rounds[round].tables.values() if each.missing
        ],
    )


@for_organisers
@require_POST
def remove(request: HttpRequest, slug: str, round: int, table: int, game: int) -> HttpResponse:
    return remove_and_return(request, slug, GameRef(round, table, game), "game", round, table, game)


def remove_and_return(
    request: HttpRequest, slug: str, ref: GameRef, route: str, *arguments: object
) -> HttpResponse:
    """Remove a game and show the history. If that is refused, go back to the game's `route`."""
    with report_errors(request):
        remove_game(desk_event(slug), staff_user(request), ref, SeenForm.read(request)["seen"])
        messages.success(request, _("The game is removed. You can restore it here."))
        return redirect("history", slug)
    return redirect(route, slug, *arguments)


@for_organisers
@require_POST
def close_table(request: HttpRequest, slug: str, round: int, table: int) -> HttpResponse:
    event = desk_event(slug)
    with report_errors(request):
        set_table_closed(
            event, staff_user(request), round, table, not CloseTableForm.read(request)["reopen"]
        )
    return redirect(_desk_address(state_of(event), round))


def _after_saving(state: EventState, ref: GameRef, is_new: bool) -> str:
    """Return the address of the round's next missing game, or else that of the desk.

    `state` is from before the save.
    """
    round = state.table_of(ref).round
    missing = [each for each in state.rounds[round].missing if each != ref]
    if state.table_of(ref).agreed is None:
        missing = [each for each in missing if each.table != ref.table]
    if state.event.features.has_one_table or not is_new or not missing:
        return _desk_address(state, round)
    following = next((each for each in missing if each > ref), missing[0])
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

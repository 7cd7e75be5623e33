"""Adding an open game, and the page of any game by its own id."""

import uuid

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from rummitour.desk.open_play.candidates import candidates_of
from rummitour.desk.open_play.forms import OpenGameForm, date_to_offer
from rummitour.desk.pages import desk_event, event_screen
from rummitour.desk.scoring import views as table_games
from rummitour.desk.scoring.forms import detail_for
from rummitour.desk.scoring.preview import preview_of, preview_response
from rummitour.desk.scoring.saving import add_saved_message, conflict_context, saved_response
from rummitour.events.actions.game_writer import EditConflict
from rummitour.events.actions.open_games import save_open_game, with_serials
from rummitour.events.game_data import same_result
from rummitour.events.labels import game_label
from rummitour.events.loading import state_of
from rummitour.events.models import Event
from rummitour.events.round_state import GameRef, PlayedGame
from rummitour.events.state import EventState
from rummitour.web.access import for_organisers, for_scorers, staff_user
from rummitour.web.error_reporting import report_errors
from rummitour.web.forms import posted, wants_json, whole_number


@for_scorers
def add_game(request: HttpRequest, slug: str) -> HttpResponse:
    """Add a game. `?like=N` starts with the players of game N."""
    event = desk_event(slug)
    state = state_of(event)
    if request.method != "POST" and (event.finished or not state.takes_open_games):
        return redirect("desk", slug)
    like = state.open_games.get(whole_number(request.GET, "like"))
    detail = detail_for(request.GET, state.rules, like.game if like else None)
    players = like.players if like else []
    form = OpenGameForm(posted(request), state, candidates_of(state), detail, players)
    if form.is_preview and wants_json(request):
        return preview_response(form)

    if form.is_ready_to_save():
        with report_errors(form), form.saving():
            try:
                ref = _save(request, event, form)
            except EditConflict:
                # Someone went Back to a saved form, and may have typed the next game into it.
                form.resend_with(id=str(uuid.uuid4()))
                sentence = _(
                    "Not saved yet: this page has already saved a game with another result. To add "
                    "this one as a new game, save again. To correct that game, go back to the list."
                )
                form.add_error(None, sentence)
            else:
                add_saved_message(request, form, game_label(state, ref), replaced=False)
                if state.game_at(ref):
                    # After Back, this may have been meant as the next game with the same winner.
                    sentence = _("This page had saved that game already, so no game was added.")
                    messages.warning(request, sentence)
                return saved_response(request, reverse("desk", args=[slug]))
    form.initial["date"] = date_to_offer(state)
    return _game_page(request, event, form)


@for_scorers
def game(request: HttpRequest, slug: str, id: uuid.UUID) -> HttpResponse:
    event = desk_event(slug)
    state = state_of(event)
    played = _game_with(state, id)
    if played is None:
        return _game_is_gone(request, event)
    round, table, number = played.ref
    if round and table:
        return table_games.game(request, slug, round, table, number)

    detail = detail_for(request.GET, state.rules, played.game)
    form = OpenGameForm(
        posted(request), state, candidates_of(state), detail, played.players, played.game
    )
    form.initial.update(id=id, date=state.date_of(played), note=played.note)
    if form.is_preview and wants_json(request):
        return preview_response(form)

    conflict, label = None, game_label(state, played.ref)
    if form.is_ready_to_save():
        form.cleaned_data["id"] = id
        with report_errors(form), form.saving():
            try:
                _save(request, event, form)
            except EditConflict as refusal:
                conflict = conflict_context(state, form, refusal)
            else:
                add_saved_message(request, form, label, _differs(form, played))
                return saved_response(request, reverse("desk", args=[slug]))
    return _game_page(request, event, form, played=played, label=label, conflict=conflict)


@for_organisers
@require_POST
def remove(request: HttpRequest, slug: str, id: uuid.UUID) -> HttpResponse:
    if played := _game_with(state_of(desk_event(slug)), id):
        return table_games.remove_and_return(request, slug, played.ref, "game-by-id", id)
    return redirect("history", slug)


def _game_with(state: EventState, id: uuid.UUID) -> PlayedGame | None:
    return next((played for played in state.games_by_pk.values() if played.id == id), None)


def _game_is_gone(request: HttpRequest, event: Event) -> HttpResponse:
    if wants_json(request):
        raise Http404
    sent = posted(request) or QueryDict()
    racks = [str(text)[:100] for name, text in sent.items() if name.startswith("rack-") and text]
    if racks:
        sentence = _("Not saved: this game has been removed. You had typed: %(racks)s")
        messages.error(request, sentence % {"racks": " · ".join(racks[:6])})
    else:
        messages.error(request, _("The game was removed."))
    return redirect("desk", event.slug)


def _save(request: HttpRequest, event: Event, form: OpenGameForm) -> GameRef:
    by, seen = staff_user(request), form.cleaned_data["seen"]
    return save_open_game(
        event, by, form.people, form.game, form.details, seen, form.refuses_duplicate
    )


def _differs(form: OpenGameForm, played: PlayedGame) -> bool:
    serials = {seat: each if isinstance(each, int) else 0 for seat, each in form.people.items()}
    return not same_result(with_serials(form.game, serials), played.game)


def _game_page(
    request: HttpRequest, event: Event, form: OpenGameForm, **context: object
) -> HttpResponse:
    context |= {"form": form, "preview": preview_of(form)}
    context["back"] = reverse("desk", args=[event.slug])
    return event_screen(request, "desk/open_play/game.html", event, "desk", **context)

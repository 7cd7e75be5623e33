"""The pages on which phones that hold the room's code add games in open play."""

from itertools import islice
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_safe

from rummitour.club.tokens import new_secret
from rummitour.desk.open_play.candidates import candidates_of
from rummitour.desk.open_play.forms import OpenGameForm
from rummitour.desk.phones.sending import (
    GameStatus,
    dead_code_response,
    game_statuses,
    refused_response,
    token_of,
)
from rummitour.desk.scoring.forms import detail_for
from rummitour.desk.scoring.preview import preview_of, preview_response
from rummitour.desk.scoring.saving import saved_response
from rummitour.events.actions.reports import report_open_game
from rummitour.events.kinds import kinds_with
from rummitour.events.loading import state_of
from rummitour.events.models import Event, TableReport
from rummitour.events.state import EventState
from rummitour.public.permissions import set_room_cookie
from rummitour.reports.game_scores import player_scores
from rummitour.web.access import for_anyone
from rummitour.web.error_reporting import report_errors
from rummitour.web.forms import posted, wants_json, whole_number

_GAMES_SHOWN = 10
# Older games can be disputed only at the desk.
_GAMES_LOOKED_BACK = 200


@for_anyone
@require_safe
def games(request: HttpRequest, secret: str) -> HttpResponse:
    if (event := _event(secret)) is None:
        return dead_code_response(request)
    state = state_of(event).public
    statuses = islice(_statuses(state).values(), _GAMES_SHOWN)
    context = _shared(event, state) | {
        "games": [(each, player_scores(state, each.game)) for each in statuses],
        "sent": event.reports.filter(pk=whole_number(request.GET, "sent")).first(),
    }
    response = render(request, "desk/phones/room.html", context)
    set_room_cookie(response, event, secret)
    return response


@for_anyone
def report(request: HttpRequest, secret: str, game: int | None = None) -> HttpResponse:
    """Report a new game, or say that the one with the number `game` is wrong."""
    if (event := _event(secret)) is None:
        return dead_code_response(request)
    state, sent = state_of(event), posted(request)
    home = reverse("room-games", args=[secret])
    number = game or whole_number(request.GET, "like")
    known = _statuses(state).get(number) if number and sent is None else None
    if sent is None and (event.finished or (game and not known)):
        return redirect(home)
    players = [hand.player for hand in known.game.hands] if known else []
    players = [player for player in players if player in state.entries]
    shown = known.game if game and known and not event.standings_held else None
    stored = shown if shown and len(shown.hands) == len(players) else None
    detail = detail_for(request.GET, state.rules, None)
    form = OpenGameForm(sent, state, candidates_of(state, public=True), detail, players, stored)
    form.initial["date"] = form.today
    if game:
        # The desk corrects a wrong date.
        form.fields.pop("date", None)
    if form.is_preview and wants_json(request):
        return preview_response(form)
    if form.is_ready_to_save():
        token, date = token_of(request), form.details.date
        with report_errors(form), form.saving():
            report = report_open_game(
                event, form.people, form.game, token, date, game, form.refuses_duplicate
            )
            return saved_response(request, f"{home}?sent={report.pk}")
    if sent is not None and wants_json(request):
        return refused_response(form)

    context = _shared(event, state.public) | {
        "form": form,
        "preview": preview_of(form),
        "number": game,
        "known": game and known,
        "token": token_of(request) or new_secret(),
    }
    return render(request, "desk/phones/room_report.html", context)


def _event(secret: str) -> Event | None:
    events = Event.objects.filter(room_key=secret, kind__in=kinds_with("players_join_by_playing"))
    return events.exclude(visibility=Event.Visibility.PRIVATE).select_related("club").first()


def _shared(event: Event, state: EventState) -> dict[str, Any]:
    home = reverse("room-games", args=[event.room_key])
    return {"event": event, "club": event.club, "state": state, "home": home}


def _statuses(state: EventState) -> dict[int, GameStatus]:
    latest = dict(islice(reversed(state.open_games.items()), _GAMES_LOOKED_BACK))
    reports = TableReport.objects.filter(event=state.event, table=None)
    if len(latest) < len(state.open_games):
        reports = reports.filter(number__gte=min(latest))
    return game_statuses(latest, reports.exclude(status=TableReport.Status.ACCEPTED))

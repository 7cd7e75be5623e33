from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from rummitour.club.tokens import new_secret
from rummitour.desk.scoring.forms import GameForm, detail_for
from rummitour.desk.scoring.preview import preview_of, preview_response, wants_json
from rummitour.events.actions.reports import report_game
from rummitour.events.actions.room import set_calling
from rummitour.events.loading import seats_at, state_of
from rummitour.events.models import Event, TableKey
from rummitour.events.pending_reports import waiting_reports
from rummitour.events.round_state import TableState
from rummitour.events.state import EventState
from rummitour.public.permissions import set_room_cookie
from rummitour.reports.game_scores import player_scores
from rummitour.web.access import for_anyone
from rummitour.web.clock import clock_of
from rummitour.web.error_pages import dead_link
from rummitour.web.error_reporting import report_errors
from rummitour.web.forms import (
    ActionForm,
    ButtonField,
    posted,
)

_LONGEST_TOKEN = 32


class CallForm(ActionForm):
    call = ButtonField()


class TokenForm(ActionForm):
    token = forms.CharField(required=False)


@for_anyone
def table(request: HttpRequest, secret: str) -> HttpResponse:
    if (key := _key(secret)) is None:
        return _dead(request)
    event = key.event
    if request.method == "POST":
        with report_errors(request):
            set_calling(event, None, key.number, CallForm.read(request)["call"])
        return redirect("table", secret)
    state = state_of(event).public
    round = state.round
    playing = round and not event.finished and round.stage == state.stage.number
    seated = round.tables.get(key.number) if round and playing else None
    context = _shared(key, state) | {"table": seated, "clock": clock_of(event)}
    if seated:
        context |= _games(state, seated) | {"round_name": state.round_name(seated.round)}
    response = render(request, "desk/phones/table.html", context)
    set_room_cookie(response, event, secret)
    return response


@for_anyone
def report(request: HttpRequest, secret: str, round: int, game: int) -> HttpResponse:
    """Report a game. The page's script asks for JSON, and keeps the racks until they arrive."""
    if (key := _key(secret)) is None:
        return _dead(request)
    # Loading the whole event here would be slow when fifty tables save at once.
    seated, names = seats_at(key.event, round, key.number)
    if seated is None:
        return _dead(request)
    rules = key.event.rules
    form = GameForm(
        posted(request), rules, names, seated, None, detail_for(request.GET, rules, None)
    )
    if form.is_preview and wants_json(request):
        return preview_response(form)
    if not form.is_preview and form.is_valid() and not form.ask_again_if_unlikely():
        with report_errors(form):
            report_game(key, round, game, form.game, _token(request))
            messages.success(
                request, _("Game %(number)d has arrived at the desk.") % {"number": game}
            )
            back = reverse("table", args=[secret])
            return (
                JsonResponse({"arrived": True, "next": back})
                if wants_json(request)
                else redirect(back)
            )
    if request.method == "POST" and wants_json(request):
        said = " ".join(str(error) for errors in form.errors.values() for error in errors)
        return JsonResponse({"arrived": False, "reason": said})
    state = state_of(key.event).public
    context = _shared(key, state) | {
        "form": form,
        "preview": preview_of(form),
        "slot": seated.slot(game),
        "round_name": state.round_name(round),
        "token": _token(request) or new_secret(),
    }
    return render(request, "desk/phones/report.html", context)


def _key(secret: str) -> TableKey | None:
    keys = TableKey.objects.filter(secret=secret, event__discarded=False)
    return (
        keys.exclude(event__visibility=Event.Visibility.PRIVATE)
        .select_related("event__club")
        .first()
    )


def _dead(request: HttpRequest) -> HttpResponse:
    advice = _("Nothing was sent. Please ask at the desk for your table’s code.")
    if wants_json(request) and not posted(request, "preview"):
        return JsonResponse({"arrived": False, "reason": advice, "dead": True}, status=404)
    return dead_link(advice)


def _shared(key: TableKey, state: EventState) -> dict[str, Any]:
    return {"key": key, "event": key.event, "club": key.event.club, "state": state}


def _token(request: HttpRequest) -> str:
    token: str = TokenForm.read(request)["token"][:_LONGEST_TOKEN]
    return token if token.isascii() and token.isprintable() else ""


def _games(state: EventState, table: TableState) -> dict[str, Any]:
    """Return the status of each of the table's games, and the number of the next to report."""
    waiting = {slot.game: each for slot, each in waiting_reports(state, table.pk).items()}
    games = []
    for number in sorted(table.games.keys() | waiting.keys(), reverse=True):
        if each := waiting.get(number):
            status, game = "disputed" if each.disputed else "waiting", [*each.versions.values()][-1]
        else:
            played = table.games[number]
            status, game = "voided" if played.voided else "counted", played.game
        games.append((number, status, player_scores(state, game)))
    known = {number for number, _status, _lines in games}
    if table.agreed is None:
        following = None if table.closed else max(known, default=0) + 1
    else:
        following = next((number for number in table.missing if number not in known), None)
    starter = state.starter(table) if following and not waiting else None
    return {"games": games, "next_game": following, "starter": starter}

"""The pages behind a table's QR code."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from rummitour.club.tokens import new_secret
from rummitour.desk.phones.sending import (
    GameStatus,
    dead_code_response,
    game_statuses,
    refused_response,
    token_of,
)
from rummitour.desk.scoring.forms import GameForm, detail_for
from rummitour.desk.scoring.preview import preview_of, preview_response
from rummitour.desk.scoring.saving import saved_response
from rummitour.events.actions.reports import report_game
from rummitour.events.actions.room import set_calling
from rummitour.events.loading import seats_at, state_of
from rummitour.events.models import Event, TableKey, TableReport
from rummitour.events.round_state import TableState
from rummitour.events.state import EventState
from rummitour.public.permissions import set_room_cookie
from rummitour.reports.game_scores import player_scores
from rummitour.web.access import for_anyone
from rummitour.web.clock import clock_of
from rummitour.web.error_reporting import report_errors
from rummitour.web.forms import ActionForm, ButtonField, posted, wants_json, whole_number

_GAMES_SHOWN = 30


class CallForm(ActionForm):
    call = ButtonField()


@for_anyone
def table(request: HttpRequest, secret: str) -> HttpResponse:
    if (key := _key(secret)) is None:
        return dead_code_response(request)
    event = key.event
    if request.method == "POST":
        with report_errors(request):
            set_calling(event, None, key.number, CallForm.read(request)["call"])
        return redirect("table", secret)

    state = state_of(event).public
    round = state.round_in_play
    seated = round.tables.get(key.number) if round and not event.finished else None
    context = _shared(key, state) | {"table": seated, "clock": clock_of(event)}
    if seated:
        context |= _games(state, seated) | {"round_name": state.round_name(seated.round)}
        sent = TableReport.objects.filter(table=seated.pk, pk=whole_number(request.GET, "sent"))
        context["sent"] = sent.first() if "sent" in request.GET else None
    response = render(request, "desk/phones/table.html", context)
    set_room_cookie(response, event, secret)
    return response


@for_anyone
def report(request: HttpRequest, secret: str, round: int, game: int) -> HttpResponse:
    """Report a game. The page's script asks for JSON, and keeps the racks until they arrive."""
    if (key := _key(secret)) is None:
        return dead_code_response(request)
    # Loading the whole event here would be slow when fifty tables save at once.
    seated, names = seats_at(key.event, round, key.number)
    if seated is None:
        return dead_code_response(request)
    rules, sent = key.event.rules, posted(request)
    known = _known_game(key, round, game) if sent is None else None
    detail, stored = detail_for(request.GET, rules, None), known.game if known else None
    if stored and not {hand.player for hand in stored.hands} <= names.keys():
        stored = None
    form = GameForm(sent, rules, names, seated, stored, detail, game)
    if form.is_preview and wants_json(request):
        return preview_response(form)
    if form.is_ready_to_save():
        with report_errors(form), form.saving():
            token = token_of(request)
            report = report_game(key, round, game, form.game, token, form.refuses_duplicate)
            back = reverse("table", args=[secret], query={"sent": report.pk})
            return saved_response(request, back)
    if sent is not None and wants_json(request):
        return refused_response(form)

    state = state_of(key.event).public
    context = _shared(key, state) | {
        "form": form,
        "preview": preview_of(form),
        "known": known,
        "ref": seated.ref(game),
        "round_name": state.round_name(round),
        "token": token_of(request) or new_secret(),
    }
    return render(request, "desk/phones/report.html", context)


def _key(secret: str) -> TableKey | None:
    keys = TableKey.objects.filter(secret=secret, event__discarded=False)
    keys = keys.exclude(event__visibility=Event.Visibility.PRIVATE)
    return keys.select_related("event__club").first()


def _shared(key: TableKey, state: EventState) -> dict[str, Any]:
    home = reverse("table", args=[key.secret])
    return {"key": key, "event": key.event, "club": key.event.club, "state": state, "home": home}


def _statuses(table: TableState) -> dict[int, GameStatus]:
    reports = TableReport.objects.filter(table=table.pk)
    return game_statuses(table.games, reports.exclude(status=TableReport.Status.ACCEPTED))


def _known_game(key: TableKey, round: int, number: int) -> GameStatus | None:
    """Return what is on record for this game, so that a correction can start from it."""
    table = state_of(key.event).table(round, key.number)
    known = _statuses(table).get(number) if table else None
    return known if known and known.status != "set-aside" else None


def _games(state: EventState, table: TableState) -> dict[str, Any]:
    """Return the status of each of the table's games, and the number of the next to report."""
    statuses = _statuses(table).values()
    known = {each.number for each in statuses if each.status != "set-aside"}
    if table.agreed is None:
        following = None if table.closed else max(known, default=0) + 1
    else:
        following = next((number for number in table.missing if number not in known), None)
    undecided = any(each.status in ("waiting", "disputed") for each in statuses)
    return {
        "games": [
            (each, player_scores(state, each.game)) for each in list(statuses)[:_GAMES_SHOWN]
        ],
        "next_game": following,
        "starter": state.starter(table) if following and not undecided else None,
    }

"""Helpers for sending a result, which the tables' and the room's phone pages both use."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from django import forms
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.translation import gettext as _

from rummitour.engine.games import Game
from rummitour.events.game_data import from_json, same_result
from rummitour.events.models import TableReport
from rummitour.events.round_state import PlayedGame
from rummitour.web.error_pages import dead_link
from rummitour.web.forms import ActionForm, posted, wants_json

_LONGEST_TOKEN = 32


class TokenForm(ActionForm):
    token = forms.CharField(required=False)


class GameStatus(NamedTuple):
    """What has become of a game. `status` is counted, voided, waiting, disputed or set-aside."""

    number: int
    status: str
    game: Game


def token_of(request: HttpRequest) -> str:
    token: str = TokenForm.read(request)["token"][:_LONGEST_TOKEN]
    return token if token.isascii() and token.isprintable() else ""


def refused_response(form: forms.Form) -> JsonResponse:
    message = " ".join(str(error) for errors in form.errors.values() for error in errors)
    return JsonResponse({"arrived": False, "reason": message})


def dead_code_response(request: HttpRequest) -> HttpResponse:
    """Answer for a code that no longer works. An earlier attempt may have arrived all the same."""
    if posted(request) is None or posted(request, "preview"):
        return dead_link(_("Please scan the code that is on show now, or ask at the desk."))
    advice = _(
        "This code no longer works, so we cannot tell whether the desk has your result. "
        "Please ask at the desk."
    )
    if wants_json(request):
        return JsonResponse({"arrived": False, "reason": advice, "dead": True}, status=404)
    return dead_link(advice)


def game_statuses(
    played: Mapping[int, PlayedGame], reports: Iterable[TableReport]
) -> dict[int, GameStatus]:
    """Combine the entered games with the reports that are waiting or set aside, latest first."""
    found = {
        number: GameStatus(number, "voided" if each.voided else "counted", each.game)
        for number, each in played.items()
    }
    for report in reports:
        number, game = report.number, from_json(report.result)
        known = found.get(number)
        if known and known.status == "set-aside":
            known = None
        if report.status == TableReport.Status.WAITING:
            agreed = not known or (known.status == "waiting" and same_result(known.game, game))
            found[number] = GameStatus(number, "waiting" if agreed else "disputed", game)
        elif report.status == TableReport.Status.SET_ASIDE and not known:
            found[number] = GameStatus(number, "set-aside", game)
    return dict(sorted(found.items(), reverse=True))

"""Saving a game's form at the desk, whether the game has a table or not."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from rummitour.desk.scoring.forms import GameForm
from rummitour.desk.scoring.preview import verdict
from rummitour.events.actions.game_writer import EditConflict
from rummitour.events.game_data import fingerprint
from rummitour.events.state import EventState
from rummitour.reports.game_scores import PlayerScore, player_scores
from rummitour.web.access import staff_user
from rummitour.web.forms import wants_json


def saved_response(request: HttpRequest, address: str) -> HttpResponse:
    """Redirect to `address`. A page's script gets JSON, which tells it that the save arrived."""
    if wants_json(request):
        return JsonResponse({"arrived": True, "next": address})
    return redirect(address)


def add_saved_message(request: HttpRequest, form: GameForm, label: str, replaced: bool) -> None:
    if replaced:
        message = _("Replaced: %(game)s. An organiser can bring the earlier result back.")
        if staff_user(request).organises:
            message = _("Replaced: %(game)s. The earlier result is under More, in the History.")
        messages.warning(request, message % {"game": label} + " " + verdict(form))
    else:
        messages.success(request, _("Saved: %(game)s.") % {"game": label} + " " + verdict(form))


def conflict_context(
    state: EventState, form: GameForm, conflict: EditConflict
) -> dict[str, list[PlayerScore] | None]:
    """Return both versions to show. Sending the form again then replaces the other one."""
    form.resend_with(seen=fingerprint(conflict.stored))
    theirs = conflict.stored
    ours = zip(form.game.hands, form.scores, strict=True)
    return {
        "theirs": player_scores(state, theirs) if theirs else None,
        "ours": [PlayerScore(form.names[hand.player], hand, score) for hand, score in ours],
    }

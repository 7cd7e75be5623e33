"""An event's log, from which an earlier result can be restored."""

import datetime
from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from rummitour.desk.pages import desk_event, event_screen
from rummitour.desk.results.log_sentences import changes_of, sentence_of, with_former_names
from rummitour.desk.rules.choices import as_query
from rummitour.engine.rules import Rules, with_settings
from rummitour.events.actions.game_writer import NO_DETAILS, GameDetails
from rummitour.events.actions.games import save_game
from rummitour.events.game_data import fingerprint, from_json
from rummitour.events.loading import state_of
from rummitour.events.log_actions import LogAction
from rummitour.events.models import LogEntry
from rummitour.events.round_state import GameRef
from rummitour.events.state import EventState
from rummitour.reports.game_scores import player_scores
from rummitour.web.access import for_organisers, staff_user
from rummitour.web.error_reporting import report_errors
from rummitour.web.forms import (
    SeenForm,
)
from rummitour.wording.rules import changed_settings

_PAGE_SIZE = 40


@for_organisers
@require_safe
def history(request: HttpRequest, slug: str) -> HttpResponse:
    event = desk_event(slug)
    page = Paginator(
        event.log.select_related("user", "correction").defer("correction__steps"), _PAGE_SIZE
    ).get_page(request.GET.get("page"))
    state = with_former_names(state_of(event))
    items = [_item(state, row) for row in page]
    return event_screen(request, "desk/results/history.html", event, page=page, items=items)


@for_organisers
@require_POST
def restore(request: HttpRequest, slug: str, pk: int) -> HttpResponse:
    """Save a game's earlier result as a new correction, with the usual checks."""
    event = desk_event(slug)
    row = get_object_or_404(event.log, pk=pk, data__has_keys=["slot", "before"])
    with report_errors(request):
        if row.data["before"]:
            ref, game = GameRef(*row.data["slot"]), from_json(row.data["before"])
            date = datetime.date.fromisoformat(row.data["date"]) if "date" in row.data else None
            removed = row.action == LogAction.GAME_REMOVED
            details = GameDetails(date, row.reason) if removed else NO_DETAILS
            save_game(
                event, staff_user(request), ref, game, SeenForm.read(request)["seen"], details
            )
            messages.success(request, _("The earlier result is back."))
    return redirect("history", slug)


def _item(state: EventState, row: LogEntry) -> dict[str, Any]:
    item: dict[str, Any] = {
        "row": row,
        "can_undo": hasattr(row, "correction"),
        "reason": "" if row.action == LogAction.ENTRIES_JOINED else row.reason,
        "is_note": row.action in (LogAction.GAME_REMOVED, LogAction.GAME_DETAILS_CHANGED),
        "sentence": sentence_of(state, row),
        "changes": changes_of(state, row),
    }
    before, after = row.data.get("before"), row.data.get("after")
    if row.action == LogAction.RULES_CHANGED:
        old, new = (with_settings(Rules(), settings) for settings in (before, after))
        item |= {"changes": changed_settings(old, new), "old_rules": as_query(old)}
    elif "slot" in row.data:
        ref = GameRef(*row.data["slot"])
        played = state.game_at(ref)
        now = played.game if played else None
        has_place = ref.table is None or state.table(ref.round, ref.table) is not None
        restorable = has_place and not state.event.finished and before and from_json(before) != now
        item |= {
            "played": played,
            "before": before and player_scores(state, from_json(before)),
            "after": after and player_scores(state, from_json(after)),
            "can_restore": bool(restorable),
            "seen": fingerprint(now),
        }
    return item

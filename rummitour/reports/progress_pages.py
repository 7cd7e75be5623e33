"""How the event went: a player's games, and ranks round by round."""

import zlib
from typing import Any

from django.core.paginator import Paginator
from django.http import Http404
from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from rummitour.club.cache import VersionedCache
from rummitour.events.labels import game_label
from rummitour.events.state import EventState
from rummitour.reports.game_scores import cross_table, player_scores
from rummitour.web.charts import MAX_LINES, Series, line_chart
from rummitour.web.html_tables import ROWS_A_PAGE
from rummitour.wording.standings import why

# Each point needs the standings of its round, and a long event has no room for them all.
_MOST_ROUNDS_CHARTED = 20
_cards: VersionedCache[bytes] = VersionedCache(1000)


def ranks_by_round(state: EventState) -> dict[int, dict[int, int | None]]:
    played = [round.number for round in state.announced_rounds if round.games]
    return state.cached(
        "ranks by round",
        lambda: {
            number: {row.player: row.rank for row in state.standings(number)}
            for number in played[-_MOST_ROUNDS_CHARTED:]
        },
    )


def cross_table_context(state: EventState, page_number: str | None) -> dict[str, Any]:
    """For components/cross_table.html."""
    ranks = ranks_by_round(state)
    leaders = [row for row in state.standings() if row.rank][:MAX_LINES]
    series = [Series(row.name, [each[row.player] for each in ranks.values()]) for row in leaders]
    title = _("Rank after each round")
    page = Paginator(cross_table(state), ROWS_A_PAGE).get_page(page_number)
    return {
        "page": page,
        "round_names": [state.round_name(round.number) for round in state.announced_rounds],
        "cross": page,
        "chart": line_chart(title, [*map(str, ranks)], series, True) if len(ranks) > 1 else "",
        "charted_rounds": list(ranks),
        "series": series,
    }


def player_context(state: EventState, serial: int, at_desk: bool = False) -> dict[str, Any]:
    """For components/player_games.html."""
    if serial not in state.entries:
        raise Http404
    rows = state.cached("rows by player", lambda: {row.player: row for row in state.standings()})
    row, entry = rows.get(serial), state.entries[serial]
    return {
        "serial": serial,
        "name": state.names[serial],
        "row": row,
        "why": why(row) if row else "",
        "game_cards": _game_cards(state, serial, at_desk),
        "at_desk": at_desk,
        "byes": [
            state.round_name(round.number)
            for round in state.announced_rounds
            if serial in round.sitting_out
        ],
        "rulings": [ruling for ruling in state.rulings if ruling.entry_id == entry.pk],
    }


def _game_cards(state: EventState, serial: int, at_desk: bool) -> SafeString:
    """Most results in a hall are other people's, and leave a player's own cards as they were."""
    games = [(played, game_label(state, played.slot)) for played in state.games_of[serial][::-1]]
    names = [state.names[hand.player] for played, _name in games for hand in played.game.hands]
    context = {"slug": state.event.slug, "correctable": at_desk and not state.event.finished}

    def draw() -> bytes:
        drawn = [(played, name, player_scores(state, played.game)) for played, name in games]
        return zlib.compress(
            render_to_string("components/game_cards.html", context | {"games": drawn}).encode(), 1
        )

    key = (state.event.pk, serial, at_desk, get_language())
    return SafeString(
        zlib.decompress(_cards.get(key, (games, names, state.rules, context), draw)).decode()
    )

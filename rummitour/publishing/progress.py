"""How the event went: a player's games, and ranks round by round."""

from typing import Any

from django.http import Http404
from django.utils.translation import gettext as _

from rummitour.events.places import slot_name
from rummitour.events.state import EventState
from rummitour.publishing.sheets import cross_table, lines_of
from rummitour.web.charts import MAX_LINES, Series, line_chart
from rummitour.wording.standings import why

# Each point needs the standings of its round, and a long event has no room for them all.
_MOST_ROUNDS_CHARTED = 20


def ranks_by_round(state: EventState) -> dict[int, dict[int, int | None]]:
    played = [round.number for round in state.announced_rounds if round.games]
    return state.cached(
        "ranks by round",
        lambda: {
            number: {row.player: row.rank for row in state.standings(number)}
            for number in played[-_MOST_ROUNDS_CHARTED:]
        },
    )


def cross_table_context(state: EventState) -> dict[str, Any]:
    """For components/cross_table.html."""
    ranks = ranks_by_round(state)
    leaders = [row for row in state.standings() if row.rank][:MAX_LINES]
    series = [Series(row.name, [each[row.player] for each in ranks.values()]) for row in leaders]
    title = _("Rank after each round")
    return {
        "round_names": [state.round_name(round.number) for round in state.announced_rounds],
        "cross": cross_table(state),
        "chart": line_chart(title, [*map(str, ranks)], series, True) if len(ranks) > 1 else "",
        "charted_rounds": list(ranks),
        "series": series,
    }


def player_context(state: EventState, serial: int) -> dict[str, Any]:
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
        "games": [
            (played, slot_name(state, played.slot), lines_of(state, played.game))
            for played in reversed(state.games_of[serial])
        ],
        "byes": [
            state.round_name(round.number)
            for round in state.announced_rounds
            if serial in round.sitting_out
        ],
        "rulings": [ruling for ruling in state.rulings if ruling.entry_id == entry.pk],
    }

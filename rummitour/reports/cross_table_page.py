"""Builds the cross-table and the chart of ranks, for the desk and for visitors."""

from itertools import product
from typing import Any

from django.core.paginator import Paginator
from django.utils.translation import gettext as _

from rummitour.events.state import EventState
from rummitour.reports.cross_table import column_pages, cross_legend, cross_table
from rummitour.web.charts import MAX_LINES, Series, line_chart
from rummitour.web.html_tables import ROWS_PER_PAGE

# Each point needs the standings of its round, and a long event has no room for them all.
_MAX_ROUNDS_CHARTED = 20


def _ranks_by_round(state: EventState) -> dict[int, dict[int, int | None]]:
    played = [round.number for round in state.announced_rounds if round.games]
    return state.cached(
        "ranks by round",
        lambda: {
            number: {row.player: row.rank for row in state.standings(number)}
            for number in played[-_MAX_ROUNDS_CHARTED:]
        },
    )


def cross_table_context(state: EventState, page_number: str | None) -> dict[str, Any]:
    """Return the context for components/cross_table.html."""
    ranks = _ranks_by_round(state)
    leaders = [row for row in state.standings() if row.rank][:MAX_LINES]
    series = [Series(row.name, [each[row.player] for each in ranks.values()]) for row in leaders]
    title = _("Rank after each round")
    starts = range(0, len(state.standings()) or 1, ROWS_PER_PAGE)
    page = Paginator(list(product(column_pages(state), starts)), 1).get_page(page_number)
    columns, start = page[0]
    rows = cross_table(state, columns)[start : start + ROWS_PER_PAGE]
    return {
        "page": page,
        "column_names": [column.name for column in columns],
        "cross": rows,
        "legend": cross_legend(state, rows),
        "chart": line_chart(title, [*map(str, ranks)], series, True) if len(ranks) > 1 else "",
        "charted_rounds": list(ranks),
        "series": series,
    }

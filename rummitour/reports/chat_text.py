"""Writes the standings and the tables as text for a chat group, where columns don't line up."""

from collections.abc import Mapping, Sequence

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from rummitour.engine.rules import Criterion, Rules
from rummitour.events.round_state import RoundState
from rummitour.events.state import EventState
from rummitour.formats.report import Cell, Column, Kind
from rummitour.reports.standings import event_report
from rummitour.wording.numbers import figure, isolate, listed


def standings_text(state: EventState, address: str = "") -> str:
    report = event_report(state)
    lines = [
        _standings_line(row, report.columns[2:], state.rules) for row in report.rows if row["games"]
    ]
    parts = [[isolate(report.title), report.subtitle], lines, [*report.notes, address]]
    return "\n\n".join("\n".join(filter(None, part)) for part in parts)


def tables_text(state: EventState, round: RoundState) -> str:
    groups = {
        _("Table %(number)d") % {"number": number}: table.playing
        for number, table in round.tables.items()
    }
    groups[_("Sitting out")] = round.sitting_out
    lines = [
        f"{label}: {listed(state.names[player] for player in players)}"
        for label, players in groups.items()
        if players
    ]
    return "\n".join([isolate(state.event.name), state.round_name(round.number), "", *lines])


def _standings_line(row: Mapping[str, Cell], columns: Sequence[Column], rules: Rules) -> str:
    wins, points = int(row["wins"] or 0), int(row["points"] or 0)
    figures = [ngettext("%(count)d win", "%(count)d wins", wins) % {"count": wins}]
    if not rules.winner_is_enough:
        figures.append(figure(points, signed=True))
    for column in columns:
        value = row.get(column.key)
        if isinstance(value, str) and column.key == "stage":
            figures.append(isolate(value))
        elif isinstance(value, int | float) and _is_further_criterion(column.key, rules):
            figures.append(f"{column.label} {figure(value, column.kind is Kind.SIGNED)}")
    rank = f"{row['rank']}." if row["rank"] else "–"
    name = str(row["player"])
    # Chat apps give a line the direction of its first letter, unless a mark comes before it.
    mark = "" if isolate(name) == name else "\u200e"
    return f"{mark}{rank} {isolate(name)}: {', '.join(figures)}"


def _is_further_criterion(key: str, rules: Rules) -> bool:
    return key in rules.ranking and key not in (Criterion.WINS, Criterion.POINTS)

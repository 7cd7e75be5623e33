"""Renders the league table as HTML: first the sortable totals, then a column for each night."""

from dataclasses import replace
from typing import Any

from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from rummitour.engine.rules import Criterion
from rummitour.engine.seasons import Appearance, SeasonRow
from rummitour.formats.report import show_number
from rummitour.leagues.league_tables import LeagueTable
from rummitour.reports.seasons.league_reports import table_report
from rummitour.reports.seasons.viewer import Viewer
from rummitour.web.html_tables import Record, ReportTable
from rummitour.wording.league import night_figure, night_legend, night_measure


class SeasonTable(ReportTable):
    class Meta:
        template_name = "public/seasons/parts/table.html"

    def __init__(self, league: LeagueTable, viewer: Viewer) -> None:
        self.league, self.viewer = league, viewer
        self.measure = night_measure(league.rules)
        self.with_page = {
            player
            for event, result in league.nights
            if not viewer.public or (event.open_to_all and event.rated)
            for player in result.tallies
        }
        self.decisive = str(next(iter(league.rules.ranking), ""))
        report = table_report(league)
        if league.rules.by_placings:
            self.decisive = "league_points"
            # In files it follows the five standard columns; on screen it stands beside the name.
            first = ("rank", "player", "league_points")
            report = replace(
                report, columns=sorted(report.columns, key=lambda c: c.key not in first)
            )
        super().__init__(report, self._link, (self.decisive, "moved"))

    def nights(self) -> list[dict[str, Any]]:
        """List the nights from the latest to the first, so the latest shows without scrolling."""
        return [
            {"date": event.date, "link": self.viewer.event_link(event)}
            for event, _result in reversed(self.league.nights)
        ]

    def legend(self) -> list[str]:
        sentences = [night_legend(self.measure)]
        if any(each.dropped for each in self.league.rows):
            sentences.append(_("A night that is struck through does not count."))
        if self.league.moved:
            sentences.append(_("Moved: ranks gained or lost on the last night."))
        return sentences

    def body(self) -> SafeString:
        totals = [
            (c.name, self.kinds[c.name], c.column.css + " decides" * (c.name == self.decisive))
            for c in self.columns
        ]
        dropped = format_html('<span class="unseen"> {}</span>', _("does not count"))
        lines = (
            row.record.html(totals).removesuffix("</tr>")
            + self._nights(self.league.rows[row.record.position], dropped)
            + "</tr>"
            for row in self.paginated_rows
        )
        return SafeString("".join(lines))

    def _nights(self, row: SeasonRow, dropped: str) -> str:
        cells = ["<td></td>"] * len(self.league.nights)
        for night in row.nights:
            text = self._figure(night)
            text = f"<s>{text}</s>{dropped}" if night.night in row.dropped else text
            cells[night.night] = f"<td>{text}</td>"
        return "".join(reversed(cells))

    def _figure(self, night: Appearance) -> str:
        if self.measure is Criterion.POINTS:
            return f'<span dir="ltr">{show_number(night.tally.points, signed=True)}</span>'
        return show_number(night_figure(night, self.measure))

    def _link(self, record: Record) -> str | None:
        return self.viewer.player_link(record["id"]) if record["id"] in self.with_page else None


def season_section(request: HttpRequest, league: LeagueTable, viewer: Viewer) -> SafeString:
    """Render the league table, and the champion if the season has one."""
    table = SeasonTable(league, viewer).configure(request)
    champions = [each.row.name for each in league.leaders] if league.final else []
    context = {"table": table, "league": league, "champions": champions, "request": request}
    return render_to_string("public/seasons/parts/season.html", context)

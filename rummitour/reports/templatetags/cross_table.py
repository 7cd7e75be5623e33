"""The template filter that renders a row of the cross-table."""

from django import template
from django.utils.html import escape
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from rummitour.formats.report import show_number
from rummitour.reports.cross_table import CrossCell

register = template.Library()


@register.filter
def cross_cells(cells: list[CrossCell | None]) -> SafeString:
    """Render one player's cells. A template would take a second for 200 players' games."""
    table, sat_out = escape(_("Table %(number)d")), escape(_("sat out"))
    html = []
    for cell in cells:
        if cell is None or cell.sat_out:
            html.append(f"<td><small>{sat_out if cell else '–'}</small></td>")
            continue
        games = []
        for score in () if cell.total else cell.scores:
            points = "" if score.tile_points is None else show_number(score.points, signed=True)
            games.append(f"<b>{points}★</b>" if score.won else points or "–")
        heading = f"<small>{table % {'number': cell.table}}</small>" if cell.table else ""
        html.append(f'<td>{heading}<span dir="ltr">{cell.total or " ".join(games)}</span></td>')
    return SafeString("".join(html))

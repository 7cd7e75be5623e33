"""A player's page."""

from dataclasses import replace
from typing import Any, NamedTuple

from django.template.loader import render_to_string
from django.utils.formats import date_format
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from rummitour.engine.careers import FORM_NIGHTS, Career, career, form, win_rates
from rummitour.engine.names import name_order
from rummitour.engine.ratings import PROVISIONAL_GAMES, Rating
from rummitour.formats.report import Cell, Column, Kind, Report
from rummitour.leagues.queries import names_of
from rummitour.leagues.ratings import RatingStep, club_ratings
from rummitour.reports.seasons.audience import Audience
from rummitour.web.charts import Series, line_chart
from rummitour.web.html_tables import Link, ReportTable
from rummitour.wording.league_records import percent

_ROWS_IN_SIGHT = 10
_DAYS_THAT_NEED_NO_YEAR = 300


class Profile(NamedTuple):
    name: str
    html: SafeString


def profile_of(player: int, audience: Audience) -> Profile | None:
    """None for someone without a game that this audience may know of."""
    ratings = club_ratings(audience.public)
    steps = [step for step in ratings.steps if player in step.night.result.tallies]
    if not steps:
        return None
    names = names_of(ratings.players, audience.public)
    figures = career(player, [step.night.result for step in steps])
    shape = form([step.night.result.tallies[player] for step in steps])
    rated = _ratings_after(player, steps)
    win_rate, expected = win_rates([figures.tally])
    links = {index: audience.event_link(step.night.event) for index, step in enumerate(steps)}
    context = {
        "career": figures,
        "rating": rated[-1],
        "settled_at": PROVISIONAL_GAMES,
        "win_rate": percent(win_rate),
        "expected": percent(expected),
        "form_nights": FORM_NIGHTS,
        "public": audience.public,
        "nights": _folded(
            _nights(player, steps, rated, shape), lambda row: links[int(row["id"] or 0)]
        ),
        "opponents": _folded(
            _opponents(figures, names), lambda row: audience.player_link(row["id"])
        ),
    }
    html = render_to_string(
        "public/seasons/parts/profile.html", context | _charts(steps, rated, shape)
    )
    return Profile(names[player], html)


def _ratings_after(player: int, steps: list[RatingStep]) -> list[Rating | None]:
    """A night among non-members alone leaves the rating as it was."""
    rated: list[Rating | None] = []
    for step in steps:
        rated.append(step.after.get(player, rated[-1] if rated else None))
    return rated


def _charts(
    steps: list[RatingStep], rated: list[Rating | None], shape: list[tuple[float, float]]
) -> dict[str, SafeString]:
    if len(steps) < 2:
        return {}
    dates = [step.night.event.date for step in steps]
    pattern = "j M" if (dates[-1] - dates[0]).days < _DAYS_THAT_NEED_NO_YEAR else "M Y"
    labels = [date_format(date, pattern) for date in dates]
    rating = Series(_("Rating"), [each.shown if each else None for each in rated])
    won = Series(_("Games won, in per cent"), [100 * rate for rate, _par in shape])
    par = Series(_("Expected from the table sizes"), [100 * par for _rate, par in shape])
    return {
        "rating_chart": line_chart(_("The rating after each night"), labels, [rating]),
        "form_chart": line_chart(_("The form after each night"), labels, [won, par]),
    }


def _nights(
    player: int,
    steps: list[RatingStep],
    rated: list[Rating | None],
    shape: list[tuple[float, float]],
) -> Report:
    columns = [
        Column("player", _("Night"), Kind.TEXT),
        Column("rank", _("Rank")),
        Column("wins", _("Wins")),
        Column("games", _("Games")),
        Column("points", _("Points"), Kind.SIGNED),
        Column("rating", _("Rating")),
        Column("form", _("Form")),
    ]
    rows: list[dict[str, Cell]] = []
    for index, ((event, result), _after) in enumerate(steps):
        tally, rating = result.tallies[player], rated[index]
        rows.append(
            {
                "id": index,
                "player": date_format(event.date),
                "note": event.name,
                "rank": result.ranks.get(player),
                "wins": tally.wins,
                "games": tally.games,
                "points": None if tally.best_game is None else tally.points,
                "rating": rating.shown if rating else None,
                "form": percent(shape[index][0]),
            }
        )
    return Report(_("Nights"), columns, rows[::-1])


def _opponents(figures: Career, names: dict[int, str]) -> Report:
    columns = [
        Column("player", _("Opponent"), Kind.TEXT),
        Column("games", _("Games together")),
        Column("won", _("Won")),
        Column("lost", _("Won by the opponent")),
    ]
    met = sorted(figures.opponents.items(), key=lambda p: (-p[1].games, name_order(names[p[0]])))
    rows: list[dict[str, Cell]] = [
        {"id": pk, "player": names[pk], "games": each.games, "won": each.won, "lost": each.lost}
        for pk, each in met
    ]
    return Report(_("Opponents"), columns, rows)


def _folded(report: Report, link: Link) -> dict[str, Any]:
    """The first rows, and the rest to unfold."""
    first, rest = report.rows[:_ROWS_IN_SIGHT], report.rows[_ROWS_IN_SIGHT:]
    essential = ("wins", "rating", "form")
    more = replace(report, rows=rest, subtitle=_("(continued)"))
    return {
        "first": ReportTable(replace(report, rows=first), link, essential),
        "rest": ReportTable(more, link, essential) if rest else None,
        "more": len(rest),
    }

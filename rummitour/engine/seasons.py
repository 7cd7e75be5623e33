"""Computes a season's league table from its nights."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise
from typing import NamedTuple

from rummitour.engine.names import name_order
from rummitour.engine.nights import NightResult, pooled
from rummitour.engine.ranking import Figures, Lead, lead_between, order_players
from rummitour.engine.season_rules import SeasonRules
from rummitour.engine.standings import Row, Unranked
from rummitour.engine.tally import Tallies, Tally


class Appearance(NamedTuple):
    """One player's result on one night. `night` is the night's index in the season."""

    night: int
    tally: Tally
    league_points: int
    guest: bool


@dataclass(frozen=True, slots=True)
class SeasonRow:
    """`row` adds up the counted nights. Its `TOO_FEW_GAMES` stands for too few nights."""

    row: Row
    league_points: int
    nights: Sequence[Appearance]
    dropped: frozenset[int]


def season_table(
    nights: Sequence[NightResult], names: Mapping[int, str], rules: SeasonRules
) -> list[SeasonRow]:
    """Return a row for everyone who played, in rank order. `nights` must be in date order."""
    played = _appearances(nights, rules)
    counted = {player: _best(own, rules.best_nights) for player, own in played.items()}
    points = {player: sum(n.league_points for n in own) for player, own in counted.items()}
    tallies: Tallies = defaultdict(Tally)
    tallies.update({player: pooled([n.tally for n in own]) for player, own in counted.items()})
    reasons = {player: _why_unranked(own, rules) for player, own in played.items()}
    by_name = sorted(played, key=lambda player: (name_order(names[player]), player))

    order: list[int] = []
    ranks: dict[int, int] = {}
    figures: dict[int, Figures] = {}
    # Unranked players are ordered separately, so that they affect no head-to-head.
    for ranked in (True, False):
        players = [player for player in by_name if (reasons[player] is None) == ranked]
        for level in _level_on_league_points(players, points):
            groups, their_figures = order_players(level, tallies, rules.ranking)
            figures |= their_figures
            for group in groups:
                if ranked:
                    ranks |= dict.fromkeys(group, len(order) + 1)
                order += group

    leads: dict[int, Lead] = {
        upper: lead_between(figures[upper], figures[lower])
        for upper, lower in pairwise(ranks)
        if points[upper] == points[lower]
    }
    return [
        SeasonRow(
            Row(p, names[p], ranks.get(p), 0, tallies[p], figures[p], leads.get(p), reasons[p]),
            points[p],
            played[p],
            frozenset({n.night for n in played[p]} - {n.night for n in counted[p]}),
        )
        for p in order
    ]


def movement(before: Sequence[SeasonRow], after: Sequence[SeasonRow]) -> dict[int, int]:
    """Return the ranks that each player gained, for players who are ranked in both tables."""
    was = {each.row.player: each.row.rank for each in before}
    return {
        each.row.player: earlier - each.row.rank
        for each in after
        if each.row.rank and (earlier := was.get(each.row.player))
    }


def _appearances(nights: Sequence[NightResult], rules: SeasonRules) -> dict[int, list[Appearance]]:
    played = defaultdict(list)
    for index, night in enumerate(nights):
        for player, tally in night.tallies.items():
            points = rules.league_points(night.ranks.get(player))
            played[player].append(Appearance(index, tally, points, player in night.guests))
    return played


def _best(nights: list[Appearance], count: int | None) -> list[Appearance]:
    if count is None or len(nights) <= count:
        return nights
    # The sort is stable, so the earlier night wins a tie.
    return sorted(nights, key=lambda n: (-n.league_points, -n.tally.wins, -n.tally.points))[:count]


def _why_unranked(nights: list[Appearance], rules: SeasonRules) -> Unranked | None:
    if not rules.ranking and not rules.by_placings:
        return Unranked.NO_RANKING
    if all(night.guest for night in nights):
        return Unranked.GUEST
    return Unranked.TOO_FEW_GAMES if len(nights) < rules.min_nights else None


def _level_on_league_points(players: list[int], points: dict[int, int]) -> Iterator[list[int]]:
    for _, level in groupby(sorted(players, key=lambda p: -points[p]), key=points.get):
        yield list(level)

"""Ranks clubs by the sum of their best players' figures."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction

from rummitour.engine.names import name_key, name_order
from rummitour.engine.ranking import LOWER_IS_BETTER
from rummitour.engine.rules import Criterion
from rummitour.engine.standings import Row


@dataclass(frozen=True, slots=True)
class Team:
    name: str
    rank: int
    counted: tuple[Row, ...]


def rank_teams(
    rows: Sequence[Row], clubs: Mapping[int, str], best: int, ranking: Sequence[Criterion]
) -> list[Team]:
    """Rank the clubs by adding up the figures of their `best` highest-ranked players.

    Only the players in `rows` who have a rank count, so a caller can leave a player out.
    """
    members: defaultdict[str, list[Row]] = defaultdict(list)
    for row in rows:
        if row.rank and clubs.get(row.player):
            members[name_key(clubs[row.player])].append(row)
    teams = {clubs[found[0].player]: tuple(found[:best]) for found in members.values()}

    def key(name: str) -> list[int | Fraction]:
        sums: list[int | Fraction] = []
        for criterion in ranking:
            known = [v for row in teams[name] if (v := row.figures[criterion]) is not None]
            # A club short of players must not win by having fewer racks to add up.
            sums += [-len(known), sum(known)] if criterion in LOWER_IS_BETTER else [-sum(known)]
        return sums

    in_order = sorted(teams, key=lambda name: (key(name), name_order(name)))
    keys = [key(name) for name in in_order]
    return [Team(name, keys.index(key(name)) + 1, teams[name]) for name in in_order]

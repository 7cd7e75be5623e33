"""Finds the club's records and the players who hold them."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from fractions import Fraction

from rummitour.engine.nights import NightResult, longest_streak

GAMES_FOR_A_RATE = 20


class Feat(StrEnum):
    """The kinds of club record."""

    BEST_GAME = "best_game"
    NIGHT_POINTS = "night_points"
    NIGHT_WINS = "night_wins"
    STREAK = "streak"
    NIGHTS_WON = "nights_won"
    WINS = "wins"
    WIN_RATE = "win_rate"
    NIGHTS = "nights"
    GAMES = "games"
    JOKERS = "jokers"


@dataclass
class Record:
    """The best value so far. For a one-night record, `holders` gives each holder's first night."""

    value: int | Fraction = 0
    holders: dict[int, int | None] = field(default_factory=dict)

    def claim(self, value: int | Fraction, player: int, night: int | None = None) -> None:
        if value > self.value:
            self.value, self.holders = value, {player: night}
        elif value and value == self.value:
            self.holders.setdefault(player, night)


def club_records(nights: Sequence[NightResult]) -> dict[Feat, Record]:
    """Return the records that somebody holds. `nights` must be in date order."""
    records = {feat: Record() for feat in Feat}
    totals: defaultdict[Feat, Counter[int]] = defaultdict(Counter)
    outcomes: defaultdict[int, str] = defaultdict(str)
    for index, night in enumerate(nights):
        for player, tally in night.tallies.items():
            records[Feat.BEST_GAME].claim(tally.best_game or 0, player, index)
            records[Feat.NIGHT_POINTS].claim(tally.points, player, index)
            records[Feat.NIGHT_WINS].claim(tally.won_games, player, index)
            totals[Feat.WINS][player] += tally.won_games
            totals[Feat.GAMES][player] += tally.games
            totals[Feat.NIGHTS][player] += 1
            totals[Feat.NIGHTS_WON][player] += night.ranks.get(player) == 1
            totals[Feat.JOKERS][player] += night.jokers.get(player, 0)
            outcomes[player] += night.outcomes[player]

    rates = {
        player: Fraction(totals[Feat.WINS][player], games)
        for player, games in totals[Feat.GAMES].items()
        if games >= GAMES_FOR_A_RATE
    }
    streaks = {player: longest_streak(own) for player, own in outcomes.items()}
    figures: dict[Feat, Mapping[int, int | Fraction]] = {Feat.WIN_RATE: rates, Feat.STREAK: streaks}
    for feat, by_player in [*figures.items(), *totals.items()]:
        for player, value in by_player.items():
            records[feat].claim(value, player)
    return {feat: record for feat, record in records.items() if record.holders}

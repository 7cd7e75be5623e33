"""A summary of one event's results, which seasons, careers and ratings are computed from."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from rummitour.engine.scoring import Score
from rummitour.engine.standings import Award
from rummitour.engine.tally import Tallies, Tally, add_games
from rummitour.engine.tally import pooled as pooled

WON, LOST = "W", "L"


@dataclass(slots=True)
class NightResult:
    """The results of one night. A member has the same id every night; others have negative ids.

    `games` holds the games of all stages, in the order played. `jokers` counts the jokers left on
    each player's racks. `tallies` and `outcomes` hold only the members who played a game.
    `season_tallies` also holds the members who earned their rank with a bye alone.
    """

    games: Sequence[list[Score]]
    awards: Sequence[Award] = ()
    ranks: Mapping[int, int] = field(default_factory=dict)
    guests: Sequence[int] = ()
    jokers: Mapping[int, int] = field(default_factory=dict)
    tallies: dict[int, Tally] = field(init=False, compare=False, repr=False)
    season_tallies: dict[int, Tally] = field(init=False, compare=False, repr=False)
    outcomes: dict[int, str] = field(init=False, compare=False, repr=False)

    def __post_init__(self) -> None:
        tallies: Tallies = defaultdict(Tally)
        add_games(tallies, self.games)
        with_games = set(tallies)
        for award in self.awards:
            if award.player in with_games or award.player in self.ranks:
                tallies[award.player].awarded_wins += award.wins
                tallies[award.player].awarded_points += award.points
        self.season_tallies = {player: tally for player, tally in tallies.items() if player > 0}
        self.tallies = {p: tally for p, tally in self.season_tallies.items() if tally.games}
        self.outcomes = dict.fromkeys(with_games, "")
        for scores in self.games:
            for score in scores:
                self.outcomes[score.player] += WON if score.won else LOST
        for non_member in with_games - self.tallies.keys():
            del self.outcomes[non_member]


def first_games_of(player: int, night: Tally, count: int) -> Tally:
    """Return the player's tally over only the first `count` games. Awards are kept in full."""
    tallies: Tallies = defaultdict(Tally)
    tallies[player] = Tally(awarded_wins=night.awarded_wins, awarded_points=night.awarded_points)
    add_games(tallies, night.tables[:count])
    return tallies[player]


def longest_streak(outcomes: str) -> int:
    return max(map(len, outcomes.split(LOST)))

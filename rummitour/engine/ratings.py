"""Ratings by finishing order, with openskill's Plackett–Luce model."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Self

from openskill.models import PlackettLuce, PlackettLuceRating

from rummitour.engine.scoring import Score

START = 1500
PROVISIONAL_GAMES = 30
# Only sets the scale: at a table of four, 140 points double the odds of a win.
_LUCK = 100.0


class Rating(NamedTuple):
    strength: float
    doubt: float
    games: int = 0

    @property
    def shown(self) -> int:
        return round(self.strength)

    @property
    def provisional(self) -> bool:
        return self.games < PROVISIONAL_GAMES


@dataclass(frozen=True)
class Parameters:
    """openskill's sigma and tau, and whether to keep its damping of sigma's fall (gamma).

    The defaults are what benchmarks/bench_ratings.py chooses on simulated players.
    """

    first_doubt: float = 80.0
    drift: float = 2.0
    damped: bool = False


CHOSEN = Parameters()


class _Contestant(PlackettLuceRating):
    """Without the UUID that openskill would make for each player twice in every game."""

    def __init__(self, mu: float, sigma: float) -> None:
        self.mu, self.sigma = mu, sigma


class _Table(list[list[PlackettLuceRating]]):
    """Made afresh for each game, so openskill's deep copy of it would protect nothing."""

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        return self


class Rater:
    def __init__(self, parameters: Parameters = CHOSEN) -> None:
        self.newcomer = Rating(START, parameters.first_doubt)
        self._model = PlackettLuce(START, parameters.first_doubt, _LUCK, tau=parameters.drift)
        if not parameters.damped:
            self._model.gamma = lambda *_: 1.0

    def after(
        self, games: Iterable[Sequence[Score]], before: Mapping[int, Rating]
    ) -> dict[int, Rating]:
        """The new ratings of those who played. Whoever is no member is left out of the game."""
        changed: dict[int, Rating] = {}
        for game in games:
            scores = [score for score in game if score.player > 0]
            # Where only the winner is known, the rest share second place.
            places: list[float] = [score.place or (1 if score.won else 2) for score in scores]
            if len(scores) < 2:
                continue
            old = [changed.get(s.player) or before.get(s.player, self.newcomer) for s in scores]
            table = _Table([_Contestant(rating.strength, rating.doubt)] for rating in old)
            rated = self._model.rate(table, ranks=places)
            for score, was, (now,) in zip(scores, old, rated, strict=True):
                changed[score.player] = Rating(now.mu, now.sigma, was.games + 1)
        return changed

    def chances(self, table: Sequence[Rating]) -> list[float]:
        """Each one's chance to come first under the model that the updates assume.

        openskill's `predict_win` averages pairwise chances instead, which is another model.
        """
        spread = math.sqrt(sum(rating.doubt**2 + _LUCK**2 for rating in table))
        weights = [math.exp((rating.strength - START) / spread) for rating in table]
        return [weight / sum(weights) for weight in weights]

"""Measures how well the ratings predict games. docs/league.md reports the results.

`python -m benchmarks.bench_ratings [RESULTS_FILE]` also prints the search for parameters, which
sees simulated players only. `RUMMITOUR_RATING_FILE` names the file for `python -m benchmarks`.
"""

import math
import os
import random
import statistics
import sys
from collections.abc import Iterable, Iterator
from itertools import product
from pathlib import Path

from benchmarks.measure import Figure
from rummitour.engine.ratings import CHOSEN, Parameters, Rater, Rating
from rummitour.engine.rules import Rules
from rummitour.engine.scoring import Score, score_game
from rummitour.formats.results import read_results

Games = list[list[Score]]

# The spread of the players' strengths, where the luck of one game has a spread of 1.
SPREADS = (0.15, 0.3, 0.6)
PLAYERS, NIGHTS, GAMES_PER_NIGHT = 20, 50, 3
# Strengths drift. This is their correlation from one night to the next.
STEADINESS = 0.995
CHOOSING_SEEDS, JUDGING_SEEDS = range(4), range(100, 110)
CANDIDATES = [
    Parameters(*values)
    for values in product((60.0, 100.0, 150.0, 200.0, 300.0), (1.0, 4.0, 8.0, 16.0), (False, True))
]


def simulate(spread: float, winner_only: bool, seed: int) -> tuple[Games, list[list[float]]]:
    """Simulate a year of a club, and return its games and the true strengths at each table.

    Luck is normally distributed, so the players do not obey the rating's own model.
    """
    rng = random.Random(f"{spread} {winner_only} {seed}")
    strengths = {player: rng.gauss(0, spread) for player in range(1, PLAYERS + 1)}
    games, truths = [], []
    for _night in range(NIGHTS):
        for player, strength in strengths.items():
            wander = rng.gauss(0, spread * math.sqrt(1 - STEADINESS**2))
            strengths[player] = STEADINESS * strength + wander
        here = rng.sample(list(strengths), rng.choice((11, 12, 15, 16)))
        for _game in range(GAMES_PER_NIGHT):
            rng.shuffle(here)
            for table in (here[seat : seat + 4] for seat in range(0, len(here), 4)):
                order = sorted(table, key=lambda player: -rng.gauss(strengths[player], 1))
                places = {
                    player: None if winner_only else order.index(player) + 1 for player in table
                }
                games.append([Score(p, p == order[0], place=places[p]) for p in table])
                truths.append([strengths[player] for player in table])
    return games, truths


def clubs(seeds: Iterable[int], spreads: Iterable[float]) -> list[tuple[Games, list[list[float]]]]:
    return [simulate(*each) for each in product(spreads, (False, True), seeds)]


def loss(game: list[Score], chances: list[float]) -> float:
    """Return the log loss of the winner's predicted chance, averaged over shared winners."""
    won = [chance for score, chance in zip(game, chances, strict=True) if score.won]
    return statistics.fmean(-math.log(chance) for chance in won)


def rating_losses(games: Games, parameters: Parameters = CHOSEN) -> list[float]:
    """Return the loss of each game, which is predicted from the earlier games alone."""
    rater, losses = Rater(parameters), []
    ratings: dict[int, Rating] = {}
    for game in games:
        table = [ratings.get(score.player, rater.newcomer) for score in game]
        losses.append(loss(game, rater.chances(table)))
        ratings |= rater.after([game], ratings)
    return losses


def true_chances(strengths: list[float]) -> list[float]:
    """Return the chances that follow from the true strengths. No rating can predict better."""
    luck, steps = statistics.NormalDist(), [step / 2 for step in range(-12, 13)]
    below = [[luck.cdf(x - strength) for strength in strengths] for x in steps]
    weights = [
        sum(
            luck.pdf(x - strength) * math.prod(row[:seat] + row[seat + 1 :])
            for x, row in zip(steps, below, strict=True)
        )
        for seat, strength in enumerate(strengths)
    ]
    return [weight / sum(weights) for weight in weights]


def search() -> list[tuple[float, Parameters]]:
    """Return the mean loss of each candidate, best first."""
    simulated = [games for games, _truths in clubs(CHOOSING_SEEDS, SPREADS)]
    scored = [
        (statistics.fmean(x for games in simulated for x in rating_losses(games, each)), each)
        for each in CANDIDATES
    ]
    return sorted(scored, key=lambda pair: pair[0])


def games_in(path: str) -> Games:
    results = read_results(Path(path).read_bytes(), Rules())
    return [
        [score._replace(player=score.player + 1) for score in score_game(game, Rules())]
        for stage in results.stages()
        for game in stage.games
    ]


def compare(work: str, runs: list[Games], best: float | None = None) -> Figure:
    losses = [each for games in runs for each in rating_losses(games)]
    even = [math.log(len(game)) for games in runs for game in games]
    gains = [guess - ours for guess, ours in zip(even, losses, strict=True)]
    margin = 1.96 * statistics.stdev(gains) / math.sqrt(len(gains))
    ours, guess = statistics.fmean(losses), statistics.fmean(even)
    against = f"{ours / guess:.3f} × guessing evenly ({guess:.4f}); gain {guess - ours:+.4f}"
    against += f" ± {margin:.4f}" + (f"; true strengths {best:.4f}" if best else "")
    return Figure(
        f"rating's log loss, {work}, {len(losses):,} games",
        f"{ours:.4f}",
        against,
        "published, good or bad",
        True,
    )


def run(path: str = "") -> Iterator[Figure]:
    for spread in SPREADS:
        judged = clubs(JUDGING_SEEDS, [spread])
        best = statistics.fmean(
            loss(game, true_chances(truth))
            for games, truths in judged
            for game, truth in zip(games, truths, strict=True)
        )
        yield compare(f"simulated spread {spread}", [games for games, _truths in judged], best)
    if path := path or os.environ.get("RUMMITOUR_RATING_FILE", ""):
        yield compare(Path(path).name, [games_in(path)])


if __name__ == "__main__":
    for mean, candidate in search():
        print(f"{mean:.4f}  {candidate}{'  (in use)' if candidate == CHOSEN else ''}")
    for figure in run(*sys.argv[1:2]):
        print(f"{figure.work}: {figure.measured}, {figure.against}")

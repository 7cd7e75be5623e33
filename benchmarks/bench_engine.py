"""Measures the engine's standings against merely adding up the same racks."""

import random
from collections import Counter
from collections.abc import Iterator

from benchmarks.club import random_game
from benchmarks.measure import Figure, seconds
from rummitour.engine.rules import PRESETS
from rummitour.engine.standings import Entrant, Stage, standings

_PLAYERS = 1_000


def run() -> Iterator[Figure]:
    rng = random.Random(1)
    entrants = [Entrant(number, f"Player {number}") for number in range(_PLAYERS)]
    many = [random_game(rng.sample(range(_PLAYERS), 4), rng) for _ in range(100_000)]
    few = many[:10_000]

    def add_up() -> None:
        totals: Counter[int] = Counter()
        for game in few:
            for hand in game.hands:
                totals[hand.player] += hand.rack.total if hand.rack else 0

    rules = PRESETS["standard"]
    small = seconds(lambda: standings(entrants, [Stage(few)], rules), 9)
    large = seconds(lambda: standings(entrants, [Stage(many)], rules), 5)
    yield Figure(
        "standings, 1,000 players and 10,000 games",
        f"{small:.3f} s",
        f"{small / seconds(add_up):.0f} × adding the racks up",
        "0.25 s",
        small <= 0.25,
    )
    ratio = large / small
    yield Figure("ten times the games", f"{large:.2f} s", f"{ratio:.1f} ×", "12 ×", ratio <= 12)

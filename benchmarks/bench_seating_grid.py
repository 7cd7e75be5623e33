"""Counts the fields that get a plan without repeats or uneven short tables, in about a minute."""

from collections.abc import Iterator

from benchmarks.bench_seating import round_by_round
from benchmarks.measure import Figure
from rummitour.engine.seating import Field, Mode, Seating, assess, plan_mix

TO_BEAT = 629


def run() -> Iterator[Figure]:
    grid = [
        (Field(range(players)), rounds)
        for players in range(6, 101)
        for rounds in range(3, 7 if players < 16 else 11)
    ]
    ours = sum(_flawless(field, plan_mix(field, rounds, seed=1)) for field, rounds in grid)
    by_chance = sum(
        _flawless(field, round_by_round(field, Mode.RANDOM, rounds)[0]) for field, rounds in grid
    )
    yield Figure(
        "fields of 6–100 players × 3–10 rounds with no repeats and even short tables",
        f"{ours} of {len(grid)}",
        f"a random draw manages {by_chance}",
        f"more than {TO_BEAT}",
        ours > TO_BEAT,
    )


def _flawless(field: Field, plan: list[Seating]) -> bool:
    quality = assess(field, plan)
    return quality.repeats == 0 and quality.short_spread <= 1

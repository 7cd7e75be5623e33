"""Seeded random numbers, identical on every Python version."""

from collections.abc import Iterable
from random import Random
from typing import TypeVar

Item = TypeVar("Item")


class SeededRandom:
    """A random source that calls only `random()`, the one method whose sequence is guaranteed."""

    def __init__(self, seed: int, round_index: int = 0) -> None:
        self.fraction = Random(f"{seed:x}/{round_index}").random

    def below(self, limit: int) -> int:
        return int(self.fraction() * limit)

    def shuffled(self, items: Iterable[Item]) -> list[Item]:
        fraction = self.fraction
        return sorted(items, key=lambda _: fraction())

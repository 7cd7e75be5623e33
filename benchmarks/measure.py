"""What every benchmark module shares. Each has a `run()` that yields `Figure`s."""

import statistics
import time
from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True)
class Figure:
    """One line of the printed table. `against` is the ratio to a baseline of the same run."""

    work: str
    measured: str
    against: str
    target: str
    met: bool


def seconds(work: Callable[[], object], repeats: int = 5) -> float:
    """The median time of `work`."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return statistics.median(times)

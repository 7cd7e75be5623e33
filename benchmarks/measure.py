"""Measures time and memory. Every benchmark module has a `run()` that yields `Figure`s."""

import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from rummitour.formats.sheets.limits import MEGABYTE

MANAGE = Path(__file__).parents[1] / "manage.py"
# A small process starts the command, because a child's peak memory begins at that of its parent.
_METER = """
import resource, subprocess, sys
code = subprocess.call(sys.argv[1:], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
print(code, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


@dataclass(frozen=True)
class Figure:
    """One line of the printed table. `against` is the ratio to a baseline of the same run."""

    work: str
    measured: str
    against: str
    target: str
    met: bool


def seconds(work: Callable[[], object], repeats: int = 5) -> float:
    """Return the median time of `work`."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return statistics.median(times)


class Cost(NamedTuple):
    """The time and the peak memory of a command."""

    seconds: float
    megabytes: float

    def __str__(self) -> str:
        return f"{self.seconds:.2f} s, {self.megabytes:.0f} MB"


def command_cost(*arguments: str | Path, exit_code: int = 0, **environment: str) -> Cost:
    """Run a management command in a new process, and measure it with its start-up."""
    command: list[str | Path] = [sys.executable, "-S", "-c", _METER, sys.executable, MANAGE]
    start = time.perf_counter()
    output = subprocess.check_output([*command, *arguments], env=os.environ | environment)
    code, peak = map(int, output.split())
    if code != exit_code:
        raise RuntimeError(f"{arguments[0]} exited with {code}, not {exit_code}")
    unit = 1 if sys.platform == "darwin" else 1024
    return Cost(time.perf_counter() - start, peak * unit / MEGABYTE)

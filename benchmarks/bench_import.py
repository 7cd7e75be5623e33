"""Measures storing a large file, moving it as an event file, and backing it up.

Each figure is a whole command in a process of its own, start-up included.
"""

import os
import random
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks.bench_reading import Rows, rack_list, score_pad, workbook
from benchmarks.measure import Cost, Figure, command_cost
from rummitour.formats.csv_text import write_csv

_ROWS = 80_000
_SECONDS, _MEGABYTES = 15, 400


def cost(club: Path, *arguments: str | Path) -> Cost:
    return command_cost(*arguments, RUMMITOUR_DATA_DIR=str(club), DATABASE_URL="")


def without_rounds(rows: int, players: int = 2000) -> Rows:
    """Return a rack list without rounds or tables, so that the import has to lay them out."""
    rng = random.Random(1)
    games = (enumerate(rng.sample(range(players), 4)) for _ in range(rows // 4))
    racks = [(n, f"Player {p}", 9 * seat) for n, game in enumerate(games, 1) for seat, p in game]
    return [("game", "player", "rack"), *racks]


def run() -> Iterator[Figure]:
    if os.name != "posix":
        print("Importing is not measured here: peak memory needs Linux or macOS.", file=sys.stderr)
        return
    with tempfile.TemporaryDirectory() as name:
        yield from _figures(Path(name))


def _figures(folder: Path) -> Iterator[Figure]:
    def store(club: str, data: bytes, *options: str) -> Cost:
        """Import into a season. The first time, that includes making the club's database."""
        (folder / "results").write_bytes(data)
        named = ("--event", "Large", "--season", "Large", *options)
        return cost(folder / club, "import_results", folder / "results", *named)

    small = store("small", write_csv(rack_list(4)))

    def figure(work: str, spent: Cost) -> Figure:
        against = f"{spent.seconds / small.seconds:.1f} × storing one game"
        met = spent.seconds <= _SECONDS and spent.megabytes <= _MEGABYTES
        return Figure(work, str(spent), against, f"{_SECONDS} s, {_MEGABYTES} MB", met)

    usual = store("usual", write_csv(rack_list(_ROWS)))
    yield figure("store a rack list of 80,000 rows, CSV", usual)
    yield figure(
        "store a rack list of 80,000 rows, xlsx", store("xlsx", workbook(rack_list(_ROWS)))
    )
    yield figure(
        "store 80,000 rows without rounds", store("loose", write_csv(without_rounds(_ROWS)))
    )
    yield figure(
        "store a score pad of 80,000 racks", store("pad", write_csv(score_pad(_ROWS // 4)))
    )

    open_play = store("open", write_csv(without_rounds(_ROWS)), "--open-play")
    yield figure("store 80,000 rows as open play", open_play)
    yield figure("skip 80,000 rows that are stored", store("xlsx", write_csv(rack_list(_ROWS))))
    grown = store("loose", write_csv(without_rounds(_ROWS + 400)))
    yield figure("add 400 rows to 80,000 that are stored", grown)

    large = store("large", write_csv(rack_list(4 * _ROWS)))
    slower, larger = ((a - c) / (b - c) for a, b, c in zip(large, usual, small, strict=True))
    against = f"{slower:.1f} × the time and {larger:.1f} × the memory of 80,000, after start-up"
    met = max(slower, larger) <= 5
    yield Figure("store a rack list of 320,000 rows", str(large), against, "at most 5 ×", met)

    event, backup = folder / "event.json", folder / "backup.sqlite3"
    yield figure(
        "export 80,000 racks as an event file",
        cost(folder / "usual", "export_event", "large", "--output", event),
    )
    yield figure("import that event file", cost(folder / "other", "import_event", event))
    yield figure("back up 80,000 racks", cost(folder / "usual", "backup", backup))
    yield figure("restore them over as many", cost(folder / "usual", "restore", backup, "--yes"))

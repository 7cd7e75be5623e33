"""Measures reading and ranking a large file, and refusing one past a limit.

Each figure is the whole `standings` command in a process of its own, start-up included.
"""

import io
import os
import random
import sys
import tempfile
import zipfile
from collections.abc import Iterator, Sequence
from pathlib import Path

import xlsxwriter  # type: ignore[import-untyped]

from benchmarks.measure import Cost, Figure, command_cost
from rummitour.formats.csv_text import write_csv
from rummitour.formats.sheets.limits import MEGABYTE

Rows = Sequence[Sequence[str | int | None]]

_ROWS = 80_000
_MAX_MEGABYTES = 400


def rack_list(rows: int, players: int = 2000) -> Rows:
    rng = random.Random(1)
    names = [f"Player {number}" for number in range(players)]
    table: list[Sequence[str | int]] = [("round", "table", "game", "player", "rack")]
    for row in range(rows):
        round_, seat = divmod(row, players)
        if not seat:
            rng.shuffle(names)
        tiles = " ".join(map(str, rng.sample(range(1, 14), rng.randint(2, 5))))
        rack = rng.choice([tiles, str(rng.randint(1, 90))]) if seat % 4 else 0
        table.append((round_ + 1, seat // 4 + 1, 1, names[seat], rack))
    return table


def score_pad(games: int) -> Rows:
    rng = random.Random(1)
    table: list[Sequence[str | int]] = [("", "Anna", "Bob", "Carl", "Dirk")]
    for game in range(1, games + 1):
        racks = [0, *(rng.randint(1, 90) for _ in range(3))]
        table.append((f"Game {game}", *rng.sample(racks, 4)))
    return table


def workbook(rows: Rows, stray: str | None = None) -> bytes:
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True}) as book:
        sheet = book.add_worksheet()
        for number, row in enumerate(rows):
            sheet.write_row(number, 0, row)
        if stray:
            sheet.write(stray, 1)
    return file.getvalue()


def zip_bomb() -> bytes:
    file = io.BytesIO(workbook(rack_list(4)))
    with zipfile.ZipFile(file, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/worksheets/sheet2.xml", b" " * (200 * MEGABYTE))
    return file.getvalue()


def cost(data: bytes, exit_code: int = 0, repeats: int = 3) -> Cost:
    """Return the median cost of the `standings` command on `data`."""
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "results")).write_bytes(data)
        command = ("standings", str(path), "--format", "json")
        costs = [command_cost(*command, exit_code=exit_code) for _ in range(repeats)]
    return sorted(costs)[repeats // 2]


def run() -> Iterator[Figure]:
    if os.name != "posix":
        print("Reading is not measured here: peak memory needs Linux or macOS.", file=sys.stderr)
        return
    small = cost(write_csv(rack_list(4)))

    def figure(work: str, spent: Cost, seconds: int, megabytes: int = _MAX_MEGABYTES) -> Figure:
        against = f"{spent.seconds / small.seconds:.1f} × a file of one game"
        met = spent.seconds <= seconds and spent.megabytes <= megabytes
        return Figure(work, str(spent), against, f"{seconds} s, {megabytes} MB", met)

    rows = rack_list(_ROWS)
    usual = cost(write_csv(rows))
    yield figure("rank a rack list of 80,000 rows, CSV", usual, 3)
    yield figure("rank a rack list of 80,000 rows, xlsx", cost(workbook(rows)), 3)
    yield figure("rank a score pad of 80,000 racks", cost(write_csv(score_pad(_ROWS // 4))), 3)
    yield figure("rank a score pad of 80,000 rows", cost(write_csv(score_pad(_ROWS)), repeats=1), 3)

    large = cost(write_csv(rack_list(4 * _ROWS)), repeats=1)
    slower, larger = ((a - c) / (b - c) for a, b, c in zip(large, usual, small, strict=True))
    against = f"{slower:.1f} × the time and {larger:.1f} × the memory of 80,000, after start-up"
    met = max(slower, larger) <= 5
    yield Figure("rank a rack list of 320,000 rows", str(large), against, "at most 5 ×", met)

    crowd = b"".join(b"%d,1,1,P%d,%d\n" % (n // 4, n, n % 4) for n in range(499_000))
    for what, data in (
        ("a file of 21 MB", b"x" * (21 * MEGABYTE)),
        ("500,001 rows", b"game,player,rack\n" + b"1,Anna,0\n" * 500_001),
        ("499,000 players", b"round,table,game,player,rack\n" + crowd),
        ("a workbook of 200 MB unpacked", zip_bomb()),
        ("a workbook with a cell at XFD400000", workbook(rack_list(4), "XFD400000")),
    ):
        yield figure(f"refuse {what}", cost(data, exit_code=1), 2, 200)

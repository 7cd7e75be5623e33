"""Read xlsx, xls and ods files in a child process.

calamine lays a sheet out in memory up to its farthest cell, and aborts the process when that
fails, as it also may on a damaged file. In a child, that is a refusal and not a dead server.
"""

import marshal
import subprocess
import sys
from pathlib import Path

from rummitour.engine.refusal import Refusal
from rummitour.formats.sheets.archives import checked_archive
from rummitour.formats.sheets.grid import Sheet
from rummitour.formats.sheets.limits import LAST_LINE, MAX_ROWS, MAX_WORKBOOK_CELLS, MEGABYTE

_ZIP = b"PK\x03\x04"
_COMPOUND_FILE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"
_ENCRYPTED = "EncryptedPackage".encode("utf-16-le")
_CHILD = Path(__file__).with_name("workbook_child.py")
_TIMEOUT_SECONDS = 60
_BASE_MEMORY = 256 * MEGABYTE
_MEMORY_PER_BYTE = 12


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _COMPOUND_FILE))


def read_workbook(data: bytes) -> list[Sheet]:
    size = len(data)
    if data.startswith(_ZIP):
        data, size = checked_archive(data)
    elif _ENCRYPTED in data:
        raise Refusal("workbook_locked")
    limits = (_BASE_MEMORY + _MEMORY_PER_BYTE * size, LAST_LINE, MAX_WORKBOOK_CELLS)
    try:
        child = subprocess.run(
            [sys.executable, "-P", str(_CHILD), *map(str, limits)],
            input=data,
            capture_output=True,
            timeout=_TIMEOUT_SECONDS,
        )
    except subprocess.TimeoutExpired:
        raise Refusal("workbook_damaged") from None
    if child.returncode:
        out_of_memory = b"memory" in child.stderr.lower()
        outcome = "spread" if out_of_memory else "damaged"
    else:
        outcome = marshal.loads(child.stdout)
    match outcome:
        case "locked":
            raise Refusal("workbook_locked")
        case "rows":
            raise Refusal("too_many_rows", most=MAX_ROWS)
        case "spread":
            raise Refusal("workbook_spread_out")
        case list(sheets):
            return [
                Sheet(lines, rows, name, hidden, has_siblings=len(sheets) > 1)
                for name, hidden, lines, rows in sheets
            ]
    raise Refusal("workbook_damaged")

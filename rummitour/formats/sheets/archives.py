"""Check a zipped workbook against the limits, in little memory, before it is unpacked."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator

from rummitour.engine.refusal import Refusal
from rummitour.formats.sheets.limits import (
    LAST_LINE,
    MAX_ROWS,
    MAX_UNPACKED_BYTES,
    MAX_WORKBOOK_CELLS,
    MEGABYTE,
)

_WORKBOOK_PARTS = {"xl/workbook.xml", "xl/workbook.bin", "content.xml"}
_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
_MAX_PARTS = 10_000
_BROKEN_ZIP = (zipfile.BadZipFile, zlib.error, EOFError, ValueError, RuntimeError, OverflowError)

# Cells that are only formatted close themselves, as in <c r="A1" s="2"/>.
_FILLED = rb'"[^<>]{0,80}(?<!/)>(?!</)'
_LAST_ROW = re.compile(rb'.* r="[A-Z]{1,3}([0-9]{1,10})' + _FILLED, re.S)
_FAR_COLUMN = re.compile(rb' r="([A-Z]{2,3})[0-9]{1,10}' + _FILLED)
# How xlsx and ods mark a cell with an error, and the same cell as text.
_ERROR_CELLS = {
    b' t="e"': b' t="str"',
    b' office:string-value="" calcext:value-type="error"': b"",
}


def checked_archive(data: bytes) -> tuple[bytes, int]:
    """Return the workbook, ready for calamine, and its unpacked size."""
    if data.count(b"PK\x01\x02") > _MAX_PARTS:
        raise Refusal("not_a_sheet")
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            parts = archive.infolist()
            size = sum(part.file_size for part in parts)
            if size > MAX_UNPACKED_BYTES:
                raise Refusal("unpacked_too_large", most=MAX_UNPACKED_BYTES // MEGABYTE)
            if any(part.flag_bits & 1 for part in parts):
                raise Refusal("workbook_locked")
            if not _is_workbook(archive):
                raise Refusal("not_a_sheet")
            # zipfile stops at the declared size and then fails the checksum, so reading
            # every part also catches one that lies about its size.
            with_errors = {part.filename for part in parts if _scan(archive, part)}
            return (_errors_as_text(archive, with_errors) if with_errors else data), size
    except _BROKEN_ZIP:
        raise Refusal("workbook_damaged") from None


def _is_workbook(archive: zipfile.ZipFile) -> bool:
    names = {name.lower().replace("\\", "/") for name in archive.namelist()}
    if any(part.compress_type not in _METHODS for part in archive.infolist()):
        return False
    if "mimetype" in archive.namelist():
        with archive.open("mimetype") as kind:
            return b"spreadsheet" in kind.read(100)
    return not names.isdisjoint(_WORKBOOK_PARTS)


def _scan(archive: zipfile.ZipFile, part: zipfile.ZipInfo) -> bool:
    """Refuse a sheet that reaches too far; say whether it has cells with errors."""
    is_sheet = "worksheets/" in part.filename
    rows, columns, has_errors = 0, 1, False
    for chunk in _chunks(archive, part):
        if is_sheet or part.filename == "content.xml":
            has_errors = has_errors or any(mark in chunk for mark in _ERROR_CELLS)
        if not is_sheet:
            continue
        if last := _LAST_ROW.match(chunk):
            rows = max(rows, int(last[1]))
        columns = max([columns, *map(_column_number, set(_FAR_COLUMN.findall(chunk)))])
        if rows > LAST_LINE:
            raise Refusal("too_many_rows", most=MAX_ROWS)
        if rows * columns > MAX_WORKBOOK_CELLS:
            raise Refusal("workbook_spread_out")
    return has_errors


def _chunks(archive: zipfile.ZipFile, part: zipfile.ZipInfo) -> Iterator[bytes]:
    """Yield a part in chunks that overlap, so that no tag is cut in two."""
    tail = b""
    with archive.open(part) as stream:
        while chunk := stream.read(MEGABYTE):
            yield tail + chunk
            tail = chunk[-200:]


def _column_number(letters: bytes) -> int:
    number = 0
    for letter in letters:
        number = number * 26 + letter - ord("A") + 1
    return number


def _errors_as_text(archive: zipfile.ZipFile, sheets: set[str]) -> bytes:
    """Rewrite errors as text. calamine reads #REF! as a blank, which means "did not play"."""
    copy = io.BytesIO()
    with zipfile.ZipFile(copy, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as target:
        for name in dict.fromkeys(archive.namelist()):
            content = archive.read(name)
            for mark, as_text in _ERROR_CELLS.items() if name in sheets else ():
                content = content.replace(mark, as_text)
            target.writestr(name, content)
    return copy.getvalue()

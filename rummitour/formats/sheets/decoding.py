"""Bytes to text."""

import codecs
import re
from typing import NamedTuple

from rummitour.engine.refusal import Refusal
from rummitour.formats.sheets.code_pages import CODE_PAGES, likely_code_pages

ENCODINGS = ("utf-8", "utf-16", *CODE_PAGES)

# The mark of little-endian UTF-32 begins with that of UTF-16.
_MARKS = (
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_NOT_FOR_FILES = ("idna", "punycode", "unicode-escape", "raw-unicode-escape", "utf-7", "undefined")
_SAMPLE = 4096
_BINARY = (b"%PDF-", b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"\x1f\x8b", b"SQLite format 3")
_CONTROLS = re.compile("[\x00-\x08\x0e-\x19\x1c-\x1f]")
_MARKUP = re.compile(r'\s*(?:<[?!]|<(?:html|table|meta)\b|\{\\rtf|\{\s*"|\[\s*[{\["])', re.I)


class Decoded(NamedTuple):
    text: str
    encoding: str
    likely: tuple[str, ...] = ()


def decode(data: bytes, encoding: str | None) -> Decoded:
    """A byte-order mark leaves no doubt, so it overrules `encoding`."""
    if data.startswith(_BINARY):
        raise Refusal("not_a_sheet")
    chosen = _known(encoding) if encoding else None
    marked = next((name for mark, name in _MARKS if data.startswith(mark)), None)
    certain = marked or _unmarked_utf16(data[:_SAMPLE])
    if not certain:
        _check_is_text(data[:_SAMPLE].decode("latin-1"))
    likely = () if certain or _is_utf8(data) else likely_code_pages(data)
    if not (certain or chosen) and likely and _is_mostly_utf8(data):
        chosen = "utf-8"
    used = certain or chosen or (likely[0] if likely else "utf-8")
    try:
        text = data.decode(used)
    except UnicodeError as error:
        line = data.count(b"\n", 0, getattr(error, "start", 0)) + 1
        raise Refusal("not_in_encoding", encoding=used, option="encoding", choices=ENCODINGS).at(
            line=line
        ) from None
    # Files joined end to end have marks inside, and DOS ended a file with Ctrl+Z.
    text = text.replace("\ufeff", "").rstrip("\x1a")
    _check_is_text(text[:_SAMPLE])
    return Decoded(text.replace("\x00", ""), used, likely)


def _known(encoding: str) -> str:
    try:
        name = codecs.lookup(encoding).name
        if name not in _NOT_FOR_FILES:
            "a".encode(name)  # Codecs such as zip are not for text.
            return encoding if encoding in ENCODINGS else name
    except (LookupError, ValueError):
        pass
    raise Refusal("unknown_encoding", text=encoding, option="encoding", choices=ENCODINGS)


def _check_is_text(start: str) -> None:
    if len(_CONTROLS.findall(start)) > 4 + len(start) // 20 or _MARKUP.match(start):
        raise Refusal("not_a_sheet")


def _unmarked_utf16(start: bytes) -> str | None:
    even, odd = start[::2].count(0), start[1::2].count(0)
    if max(even, odd) <= max(1, len(start) // 40) or 10 * min(even, odd) > max(even, odd):
        return None
    name, line_end = ("utf-16-le", b"\n\x00") if odd > even else ("utf-16-be", b"\x00\n")
    return name if line_end in start or b"\n" not in start else None


def _is_utf8(data: bytes) -> bool:
    try:
        data.decode()
    except UnicodeDecodeError:
        return False
    return True


def _is_mostly_utf8(data: bytes) -> bool:
    """A code page would garble every accent of such a file for the sake of a few stray bytes."""
    text = data.decode(errors="replace")
    stray = text.count("\ufffd")
    sound = len(text) - len(text.encode("ascii", "ignore")) - stray
    return sound >= stray

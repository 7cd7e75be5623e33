"""Read the numbers in cells, however spreadsheets and people write them."""

import re
import unicodedata
from decimal import Decimal
from functools import lru_cache

_DASHES = str.maketrans(dict.fromkeys("−‐‑‒–—", "-") | dict.fromkeys("\u200e\u200f\u200b"))
_NUMBER = re.compile(r"[0-9]{1,12}(?:[.,]0{1,2}|\.0{4,20})?|[0-9](?:\.[0-9]{1,20})?e\+?[0-9]{1,2}")
_ERROR = re.compile(r"#[^\W\d][\w/ .]*[!?]|#N/[ABD]|#NV|#Н/Д|#{3,}|Err:[0-9]+")
_DIGIT = re.compile(r"\d")
_LONGEST_NUMBER = 40


@lru_cache(maxsize=4096)
def whole_number(cell: str) -> int | None:
    """Read 12, +12, 12.0, 1.2E+01 and '12, and −12 also as 12- and (12).

    1.000 is left unread: it is one or a thousand.
    """
    if len(cell) > _LONGEST_NUMBER:
        return None
    text = unicodedata.normalize("NFKC", cell).translate(_DASHES).lower().removeprefix("'")
    sign = 1
    if text.startswith("(") and text.endswith(")"):
        sign, text = -1, text[1:-1]
    elif text.startswith("-"):
        sign, text = -1, text[1:]
    elif text.endswith("-"):
        sign, text = -1, text[:-1]
    elif text.startswith(("+", "±")):
        text = text[1:]
    if not _NUMBER.fullmatch(text := text.strip()):
        return None
    number = Decimal(text.replace(",", "."))
    return sign * int(number) if number == int(number) else None


def is_dash(cell: str) -> bool:
    return cell.translate(_DASHES) in ("-", "--", "---")


def is_error(cell: str) -> bool:
    """Return whether this is what a broken formula shows, such as #REF!."""
    return bool(_ERROR.fullmatch(cell))


def has_digit(cell: str) -> bool:
    return _DIGIT.search(cell) is not None


def column_letter(index: int) -> str:
    before, last = divmod(index, 26)
    return (column_letter(before - 1) if before else "") + chr(ord("A") + last)

"""Normalises players' names for storing, comparing, searching and sorting."""

import re
import unicodedata
from functools import cache

from anyascii import anyascii

# Pasted text can contain these invisible characters. Joiners stay: Persian and emoji need them.
_INVISIBLE = re.compile(
    "[\x00-\x08\x0e-\x1b\x7f\xad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]"
)


def tidy_name(name: str) -> str:
    """Return the name as it is stored: in Unicode NFC, with single spaces."""
    return " ".join(unicodedata.normalize("NFC", _INVISIBLE.sub("", name)).split())


def name_key(name: str) -> str:
    """Return a key that is equal for names that differ only by case, spaces or composition."""
    return unicodedata.normalize("NFC", tidy_name(name).casefold())


def search_key(name: str) -> str:
    """Return the name without case or accents, so that "soren" finds "Søren"."""
    if name.isascii():
        return name.lower()
    return "".join(map(_base_letter, unicodedata.normalize("NFC", name).casefold()))


@cache
def _base_letter(letter: str) -> str:
    """Return the letter that this one sorts with: a for ä, o for ø, е for ё. Russian й stays."""
    if letter == "й":
        return letter
    if unicodedata.name(letter, "").startswith("LATIN"):
        return anyascii(letter).lower()
    parts = unicodedata.normalize("NFKD", letter)
    return "".join(part for part in parts if not unicodedata.combining(part))


def name_order(name: str) -> tuple[str, str]:
    return search_key(name), name

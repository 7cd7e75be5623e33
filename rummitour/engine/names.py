"""When two spellings are one name, and in which order names are listed."""

import re
import unicodedata

# Pasted text carries these unseen. Joiners stay: Persian and emoji need them.
_INVISIBLE = re.compile(
    "[\x00-\x08\x0e-\x1b\x7f\xad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]"
)


def tidy_name(name: str) -> str:
    """The name as it is stored: composed, with single spaces."""
    return " ".join(unicodedata.normalize("NFC", _INVISIBLE.sub("", name)).split())


def name_key(name: str) -> str:
    """Equal for names that differ only by case, spaces or Unicode composition."""
    return unicodedata.normalize("NFC", tidy_name(name).casefold())


def search_key(name: str) -> str:
    """Without case or accents, so that "zoe" finds "Zoë"."""
    if name.isascii():
        return name.lower()
    decomposed = unicodedata.normalize("NFKD", name.casefold())
    return "".join(letter for letter in decomposed if not unicodedata.combining(letter))


def name_order(name: str) -> tuple[str, str]:
    return search_key(name), name

"""When two spellings are one name, and in which order names are listed."""

import unicodedata

# Pasted text carries these unseen. Joiners stay: Persian and emoji need them.
_INVISIBLE = dict.fromkeys(
    [*range(0x09), *range(0x0E, 0x1C), 0x7F, 0xAD, 0x200B, 0x200E, 0x200F, 0x2060, 0xFEFF]
    + [*range(0x202A, 0x202F), *range(0x2066, 0x206A)]
)


def tidy_name(name: str) -> str:
    """The name as it is stored: composed, with single spaces."""
    return " ".join(unicodedata.normalize("NFC", name.translate(_INVISIBLE)).split())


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

"""Recognise the headings and labels of a sheet, however they are spelt."""

import re
from collections.abc import Collection
from functools import lru_cache
from string import digits
from typing import NamedTuple

from rummitour.engine.names import search_key, tidy_name
from rummitour.formats import vocabulary
from rummitour.formats.reading import Role

_LONGEST_HEADING = 80
_WORD = re.compile(r"[^\W\d_]+|[0-9]+")
_BRACKETS = re.compile(r"\(.*?\)|\[.*?\]")


class Meaning(NamedTuple):
    role: Role
    loose: bool


@lru_cache(maxsize=4096)
def plain(cell: str) -> str:
    """Return the text without case, accents or punctuation. A sign that stands alone is kept."""
    if len(cell) > _LONGEST_HEADING:
        return "…"
    folded = search_key(tidy_name(cell)).lower().replace("ł", "l")
    return " ".join(_WORD.findall(folded)) or folded


def word_set(words: str) -> frozenset[str]:
    return frozenset(plain(word) for word in words.split(","))


_MEANINGS = {
    word: Meaning(role, loose)
    for loose, headings in ((True, vocabulary.LOOSE_HEADINGS), (False, vocabulary.HEADINGS))
    for role, words in headings.items()
    for word in word_set(words)
}
_NUMBER_SIGNS = word_set(vocabulary.NUMBER_SIGNS) | {"#"}
_FORM_WORDS = word_set(vocabulary.FORM_WORDS)
_NUMBERED = (Role.ROUND, Role.TABLE, Role.GAME)
_TOTALS = word_set(vocabulary.TOTALS)
_WITH_TOTAL = word_set(vocabulary.WITH_TOTAL)
_SUMMARIES = word_set(vocabulary.SUMMARIES)
_ASIDES = word_set(vocabulary.ASIDES)


@lru_cache(maxsize=4096)
def meaning(heading: str) -> Meaning | None:
    if len(heading) > _LONGEST_HEADING:
        return None
    text = plain(_BRACKETS.sub("", heading))
    if text in _MEANINGS:
        return _MEANINGS[text]
    # "Table no." is the table, but "Player no." is not the player.
    found = _MEANINGS.get(" ".join(word for word in text.split() if word not in _NUMBER_SIGNS))
    if found and found.role in _NUMBERED:
        return found
    # A form asks for "Your name".
    return _MEANINGS.get(" ".join(word for word in text.split() if word not in _FORM_WORDS))


def role_of(heading: str) -> Role:
    found = meaning(heading)
    return found.role if found else Role.IGNORE


def roles_in(cells: Collection[str]) -> set[Role]:
    return set(map(role_of, cells)) - {Role.IGNORE}


@lru_cache(maxsize=4096)
def is_name(heading: str) -> bool:
    """Return whether this heading is none of the words that sheets use."""
    is_word = is_aside(heading) or is_number_sign(heading) or is_total(heading) or meaning(heading)
    return bool(heading) and not is_word and (plain(heading) == "max" or not is_summary(heading))


def stem(heading: str) -> str:
    """Return the heading without the number or letter that tells it from its like."""
    return " ".join(word for word in plain(heading).split() if word[1:] and not word.isdecimal())


def holds_units(cells: Collection[str]) -> bool:
    """Return whether these cells only say more about their headings, as "(points)" does."""
    cells = [cell for cell in cells if cell]
    is_unit = [meaning(c) or is_total(c) or c[0] in "([" for c in cells]
    return bool(cells) and (all(is_unit) or len(set(cells)) == 1 < len(cells[0]))


def numbered(cell: str) -> tuple[Role, int] | None:
    """Return the role and the number in a text such as "Round 2" or "2. Runde"."""
    words = plain(cell).split()
    numbers = [word for word in words if word.isdecimal()]
    if len(numbers) != 1:
        return None
    role = role_of(" ".join(word for word in words if word != numbers[0]))
    return None if role is Role.IGNORE else (role, int(numbers[0]))


def is_total(cell: str) -> bool:
    """Return True for "Grand total" and "Total round 2", but not for the name Suma Rao."""
    return mentions_total(cell) and all(
        word in _TOTALS or word in _WITH_TOTAL or word in _MEANINGS or word.isdecimal()
        for word in plain(cell).split()
    )


def mentions_total(cell: str) -> bool:
    # Without its number, "Game 123" is found in the cache.
    return not _TOTALS.isdisjoint(plain(cell.rstrip(digits)).split())


def is_summary(cell: str) -> bool:
    """Return whether this labels figures drawn from the games, such as an average."""
    return not cell[-1:].isdigit() and _SUMMARIES.issuperset(plain(cell).split() or [""])


def is_total_label(cell: str) -> bool:
    return mentions_total(cell) or is_summary(cell)


def is_number_sign(cell: str) -> bool:
    return plain(cell) in _NUMBER_SIGNS


def is_aside(heading: str) -> bool:
    """Return whether this heads notes, or figures that have no bearing on the games."""
    return plain(_BRACKETS.sub("", heading[:_LONGEST_HEADING])) in _ASIDES

"""Which names may be two spellings of one person."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from enum import StrEnum
from itertools import combinations

from rapidfuzz import process
from rapidfuzz.distance import OSA

from rummitour.engine.names import search_key

_LETTERS_FOR_ONE_SLIP, _LETTERS_FOR_TWO = 4, 11


class Likeness(StrEnum):
    """The likeliest first."""

    SAME_WORDS = "same_words"
    SLIP = "slip"
    SHORTENED = "shortened"


Pair = tuple[int, int]


def lookalikes(names: Mapping[int, str]) -> dict[Pair, Likeness]:
    """Pairs of ids, the lower first, with the likeliest pairs first."""
    words = {player: _words(name) for player, name in sorted(names.items())}
    words = {player: own for player, own in words.items() if own}
    found: dict[Pair, Likeness] = {}
    for likeness, pairs in [
        (Likeness.SAME_WORDS, _same_words(words)),
        (Likeness.SLIP, _slips(words)),
        (Likeness.SHORTENED, _shortened(words)),
    ]:
        for one, other in pairs:
            found.setdefault((min(one, other), max(one, other)), likeness)
    return found


def _words(name: str) -> list[str]:
    return re.findall(r"[^\W_]+", re.sub("['’]", "", search_key(name)))


def _same_words(words: dict[int, list[str]]) -> Iterator[Pair]:
    """But for accents, spaces, punctuation and order."""
    groups = defaultdict(list)
    for player, own in words.items():
        for key in {"".join(own), " ".join(sorted(own))}:
            groups[key].append(player)
    for group in groups.values():
        yield from combinations(group, 2)


def _slips(words: dict[int, list[str]]) -> Iterator[Pair]:
    # "Player 1" and "Player 2", or "Anna B." and "Anna K.", were told apart on purpose.
    groups: defaultdict[tuple[str, ...], dict[int, str]] = defaultdict(dict)
    for player, own in words.items():
        text = " ".join(own)
        if len(text) >= _LETTERS_FOR_ONE_SLIP:
            groups[tuple(re.findall(r"\d+|\b\w\b", text))][player] = text
    for group in groups.values():
        players, texts = list(group), list(group.values())
        for index, text in enumerate(texts):
            for other, slips, at in process.extract(
                text, texts[:index], scorer=OSA.distance, score_cutoff=2, limit=None
            ):
                if slips < 2 or min(len(text), len(other)) >= _LETTERS_FOR_TWO:
                    yield players[at], players[index]


def _shortened(words: dict[int, list[str]]) -> Iterator[Pair]:
    """As Anna, Anna B. and A. Berg are of Anna Berg, and that is of Anna Maria Berg."""
    by_words = defaultdict(list)
    for player, own in words.items():
        by_words[tuple(own)].append(player)
    for player, own in words.items():
        first, last = own[0], own[-1]
        if len(own) < 2 or last.isdigit():
            continue
        for short in {(first,), (first, last[0]), (first[0], last), (first, last)} - {tuple(own)}:
            yield from ((player, other) for other in by_words.get(short, ()))

"""Finds names that may be two spellings of one person."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from enum import StrEnum
from itertools import combinations

from rapidfuzz import process
from rapidfuzz.distance import OSA

from rummitour.engine.names import search_key

_LENGTH_FOR_ONE_TYPO, _LENGTH_FOR_TWO_TYPOS = 4, 11


class Likeness(StrEnum):
    """The ways in which two names can be alike, with the strongest evidence first."""

    SAME_WORDS = "same_words"
    SLIP = "slip"
    SHORTENED = "shortened"


Pair = tuple[int, int]


def lookalikes(names: Mapping[int, str]) -> dict[Pair, Likeness]:
    """Return pairs of ids (the lower id first) whose names are alike, likeliest pairs first."""
    words = {player: _words(name) for player, name in sorted(names.items())}
    words = {player: own for player, own in words.items() if own}
    found: dict[Pair, Likeness] = {}
    for likeness, pairs in [
        (Likeness.SAME_WORDS, _same_words(words)),
        (Likeness.SLIP, _typos(words)),
        (Likeness.SHORTENED, _shortened(words)),
    ]:
        for one, other in pairs:
            found.setdefault((min(one, other), max(one, other)), likeness)
    return found


def _words(name: str) -> list[str]:
    return re.findall(r"[^\W_]+", re.sub("['’]", "", search_key(name)))


def _same_words(words: dict[int, list[str]]) -> Iterator[Pair]:
    """Yield the names that differ only in accents, spaces, punctuation or word order."""
    groups = defaultdict(list)
    for player, own in words.items():
        for key in {"".join(own), " ".join(sorted(own))}:
            groups[key].append(player)
    for group in groups.values():
        yield from combinations(group, 2)


def _typos(words: dict[int, list[str]]) -> Iterator[Pair]:
    # "Player 1" and "Player 2", or "Anna B." and "Anna K.", were told apart on purpose.
    groups: defaultdict[tuple[str, ...], dict[int, str]] = defaultdict(dict)
    for player, own in words.items():
        text = " ".join(own)
        if len(text) >= _LENGTH_FOR_ONE_TYPO:
            groups[tuple(re.findall(r"\d+|\b\w\b", text))][player] = text
    for group in groups.values():
        players, texts = list(group), list(group.values())
        for index, text in enumerate(texts):
            for other, typos, at in process.extract(
                text, texts[:index], scorer=OSA.distance, score_cutoff=2, limit=None
            ):
                if typos < 2 or min(len(text), len(other)) >= _LENGTH_FOR_TWO_TYPOS:
                    yield players[at], players[index]


def _shortened(words: dict[int, list[str]]) -> Iterator[Pair]:
    """Yield the names of which one shortens the other, as "Anna B." shortens "Anna Berg"."""
    by_words = defaultdict(list)
    for player, own in words.items():
        by_words[tuple(own)].append(player)
    for player, own in words.items():
        first, last = own[0], own[-1]
        if len(own) < 2 or last.isdigit():
            continue
        for short in {(first,), (first, last[0]), (first[0], last), (first, last)} - {tuple(own)}:
            yield from ((player, other) for other in by_words.get(short, ()))

"""Parses and formats a rack, the tiles that a player holds when a game ends."""

import re
import unicodedata
from dataclasses import dataclass

from rummitour.engine.refusal import Refusal

HIGHEST_TILE = 13
UNLIKELY_COUNT = 200
MAX_RACK_TEXT = 500

_SEPARATORS = re.compile(r"[\s,;+]+")
_TOKEN = re.compile(r"[0-9]+|jokers?|j")


@dataclass(frozen=True, slots=True)
class Rack:
    """`total` is the sum without jokers. `tiles` is empty if only the total was written."""

    total: int = 0
    jokers: int = 0
    tiles: tuple[int, ...] = ()

    @property
    def is_out(self) -> bool:
        return not (self.total or self.jokers)

    def __str__(self) -> str:
        """Return text that `parse_rack` reads back as the same rack."""
        numbers = self.tiles or ((self.total,) if self.total or not self.jokers else ())
        return " ".join([*map(str, numbers), *"J" * self.jokers])


OUT = Rack()


def parse_rack(text: str) -> Rack:
    if len(text) > MAX_RACK_TEXT:
        raise Refusal("rack_too_long", most=MAX_RACK_TEXT)
    written = unicodedata.normalize("NFKC", text).strip().lower()
    if written == "out":
        return OUT
    if re.fullmatch(r"[-−–]\s*[0-9]+", written):
        raise Refusal("rack_negative", text=text.strip())
    words = [word for word in _SEPARATORS.split(written) if word]
    if not words:
        raise Refusal("rack_missing")

    numbers, jokers = [], 0
    for word in words:
        tokens = _TOKEN.findall(word)
        if "".join(tokens) != word:
            raise Refusal("rack_unreadable", text=text.strip())
        # "2J" is two jokers to some people and a 2 with a joker to others.
        if len(tokens) > 1 and any(token.isdigit() for token in tokens):
            raise Refusal("rack_joker_joined", text=text.strip())
        if word.isdigit():
            numbers.append(int(word))
        else:
            jokers += len(tokens)

    if len(numbers) < 2:
        return Rack(sum(numbers), jokers)
    for number in numbers:
        if not 1 <= number <= HIGHEST_TILE:
            raise Refusal("no_such_tile", number=number)
    return Rack(sum(numbers), jokers, tuple(numbers))

"""Answers whether a set is legal, an opening is enough, or a hand allows a redeal."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from rummitour.engine.referee.sets import SetVerdict, judge_set
from rummitour.engine.referee.tiles import Tiles, check_box
from rummitour.engine.rules import Rules

DEALT_TILES = 14
PAIRS_FOR_A_REDEAL = 3


class Question(StrEnum):
    SET = "set"
    OPENING = "opening"
    REDEAL = "redeal"


@dataclass(frozen=True, slots=True)
class PlayVerdict:
    """The verdict on some sets. `needed` is the value that an opening must reach, or None."""

    sets: tuple[SetVerdict, ...]
    needed: int | None = None

    @property
    def sets_are_legal(self) -> bool:
        return all(each.legal for each in self.sets)

    @property
    def value(self) -> int:
        return sum(each.value for each in self.sets) if self.sets_are_legal else 0

    @property
    def legal(self) -> bool:
        return self.sets_are_legal and self.value >= (self.needed or 0)


@dataclass(frozen=True, slots=True)
class RedealVerdict:
    """The verdict on a redeal. `hand` may be partial, because showing the pairs is enough."""

    hand: Tiles

    @property
    def pairs(self) -> Tiles:
        """One tile for each pair. Three identical tiles make one pair, and four make two."""
        return tuple(tile for tile, count in Counter(self.hand).items() for _ in range(count // 2))

    @property
    def value(self) -> int:
        return len(self.pairs)

    @property
    def legal(self) -> bool:
        return len(self.hand) <= DEALT_TILES and self.value >= PAIRS_FOR_A_REDEAL


Verdict = PlayVerdict | RedealVerdict


def judge(question: Question, sets: Sequence[Tiles], rules: Rules) -> Verdict:
    """Return the verdict, legal or not. Raise `Refusal` if the box cannot hold these tiles."""
    check_box(sets, rules)
    if question is Question.REDEAL:
        return RedealVerdict(tuple(tile for tiles in sets for tile in tiles))
    needed = rules.opening if question is Question.OPENING else None
    return PlayVerdict(tuple(map(judge_set, sets)), needed)

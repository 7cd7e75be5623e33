"""The three questions that the referee answers."""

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
    """Sets laid on the table. `needed` is what an opening must reach, and otherwise None."""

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
    """`hand` may be only part of what was dealt, so that showing the pairs is enough."""

    hand: Tiles

    @property
    def pairs(self) -> Tiles:
        """A tile for each pair. Three of a kind are one pair, and four are two."""
        return tuple(tile for tile, count in Counter(self.hand).items() for _ in range(count // 2))

    @property
    def value(self) -> int:
        return len(self.pairs)

    @property
    def legal(self) -> bool:
        return len(self.hand) <= DEALT_TILES and self.value >= PAIRS_FOR_A_REDEAL


Verdict = PlayVerdict | RedealVerdict


def judge(question: Question, sets: Sequence[Tiles], rules: Rules) -> Verdict:
    """An illegal play is an answer; tiles that the box cannot hold are refused."""
    check_box(sets, rules)
    if question is Question.REDEAL:
        return RedealVerdict(tuple(tile for tiles in sets for tile in tiles))
    needed = rules.opening if question is Question.OPENING else None
    return PlayVerdict(tuple(map(judge_set, sets)), needed)

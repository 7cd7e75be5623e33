"""Turns the referee's verdict into what its page shows."""

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from rummitour.engine.referee.questions import Question, RedealVerdict, judge
from rummitour.engine.referee.tiles import Tiles, parse_sets
from rummitour.engine.refusal import Refusal
from rummitour.engine.rules import Rules
from rummitour.public.rulebook.tile_display import DisplayTile, display_tiles
from rummitour.wording.referee import headline, redeal_reason, set_reason, why_refused


class JudgedSet(NamedTuple):
    tiles: list[DisplayTile]
    reason: str = ""


@dataclass(frozen=True)
class Answer:
    """The referee's answer. `legal` is None if the tiles were refused.

    With `shows_pairs`, the highlighted tiles are the pairs of a redeal, and not tiles at fault.
    """

    legal: bool | None
    headline: str
    parts: list[JudgedSet] = field(default_factory=list)
    shows_pairs: bool = False


def answer(question: Question, text: str, rules: Rules) -> Answer:
    """Judge the tiles in `text`, which has one line for each set."""
    sets: list[Tiles] = []
    try:
        sets = parse_sets(text.splitlines())
        verdict = judge(question, sets, rules)
    except Refusal as refusal:
        surplus = refusal.values.get("tile")
        parts = [
            JudgedSet([DisplayTile(tile, tile == surplus) for tile in tiles]) for tiles in sets
        ]
        return Answer(None, why_refused(refusal), parts)
    if isinstance(verdict, RedealVerdict):
        part = JudgedSet(_pairs_first(verdict), redeal_reason(verdict))
        return Answer(verdict.legal, headline(verdict), [part], shows_pairs=True)
    parts = [
        JudgedSet(display_tiles(each.tiles, each.at_fault), set_reason(each))
        for each in verdict.sets
    ]
    return Answer(verdict.legal, headline(verdict), parts)


def _pairs_first(verdict: RedealVerdict) -> list[DisplayTile]:
    paired = [tile for tile in verdict.pairs for _ in range(2)]
    rest = Counter(verdict.hand) - Counter(paired)
    return display_tiles((*paired, *rest.elements()), range(len(paired)))

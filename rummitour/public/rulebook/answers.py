"""What the referee's page shows for a question."""

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from rummitour.engine.referee.questions import Question, RedealVerdict, judge
from rummitour.engine.referee.tiles import Tiles, parse_sets
from rummitour.engine.refusal import Refusal
from rummitour.engine.rules import Rules
from rummitour.public.rulebook.drawing import Drawn, drawn
from rummitour.wording.referee import headline, redeal_reason, set_reason, why_refused


class Part(NamedTuple):
    tiles: list[Drawn]
    reason: str = ""


@dataclass(frozen=True)
class Answer:
    """`legal` is None where the tiles were refused. In a redeal the pairs are pointed at."""

    legal: bool | None
    headline: str
    parts: list[Part] = field(default_factory=list)
    shows_pairs: bool = False


def answer(question: Question, text: str, rules: Rules) -> Answer:
    """`text` has a line for each set."""
    sets: list[Tiles] = []
    try:
        sets = parse_sets(text.splitlines())
        verdict = judge(question, sets, rules)
    except Refusal as refusal:
        surplus = refusal.values.get("tile")
        parts = [Part([Drawn(tile, tile == surplus) for tile in tiles]) for tiles in sets]
        return Answer(None, why_refused(refusal), parts)
    if isinstance(verdict, RedealVerdict):
        part = Part(_pairs_first(verdict), redeal_reason(verdict))
        return Answer(verdict.legal, headline(verdict), [part], shows_pairs=True)
    parts = [Part(drawn(each.tiles, each.at_fault), set_reason(each)) for each in verdict.sets]
    return Answer(verdict.legal, headline(verdict), parts)


def _pairs_first(verdict: RedealVerdict) -> list[Drawn]:
    paired = [tile for tile in verdict.pairs for _ in range(2)]
    rest = Counter(verdict.hand) - Counter(paired)
    return drawn((*paired, *rest.elements()), range(len(paired)))

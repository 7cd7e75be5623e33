"""Turning refusals into sentences."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from rummitour.engine.refusal import Refusal, Refusals
from rummitour.wording import file_refusals, game_refusals, referee_refusals, seating_refusals

SENTENCES = (
    game_refusals.SENTENCES
    | file_refusals.SENTENCES
    | seating_refusals.SENTENCES
    | referee_refusals.SENTENCES
)

_LONGEST_QUOTE = 300


class Declined(Refusal):
    """A refusal that already has its translated sentence. Code that can use Django raises it."""

    def __init__(self, sentence: str) -> None:
        super().__init__("worded")
        self.sentence = sentence


def cause(refusal: Refusal) -> str:
    """Say what is wrong without saying where, for a message that stands beside its field."""
    if isinstance(refusal, Declined):
        return refusal.sentence
    if isinstance(refusal, Refusals):
        return explain(refusal)
    values = {key: _shorten(value) for key, value in refusal.values.items()}
    return SENTENCES[refusal.code] % values


def explain(refusal: Refusal) -> str:
    """Say where and what is wrong, with a line for each fault."""
    if isinstance(refusal, Refusals):
        lines = [explain(fault) for fault in refusal.faults]
        if refusal.more:
            more = ngettext(
                "… and %(count)d more fault.", "… and %(count)d more faults.", refusal.more
            )
            lines.append(more % {"count": refusal.more})
        return "\n".join(lines)
    labels = {
        "sheet": _("sheet “%s”"),
        "line": _("line %s"),
        "column": _("column %s"),
        "player": "%s",
        "setting": _("setting %s"),
    }
    place = [label % refusal.place[key] for key, label in labels.items() if key in refusal.place]
    return f"{', '.join(place)}: {cause(refusal)}" if place else cause(refusal)


def _shorten(value: object) -> object:
    if isinstance(value, str) and len(value) > _LONGEST_QUOTE:
        return value[:_LONGEST_QUOTE] + "…"
    return value

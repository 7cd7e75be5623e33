import json
from argparse import ArgumentParser
from typing import Any

from rummitour.commands.base import (
    PlainCommand,
    add_output_arguments,
    add_rules_arguments,
    rules_of,
)
from rummitour.engine.referee.questions import Question, RedealVerdict, Verdict, judge
from rummitour.engine.referee.sets import SetVerdict
from rummitour.engine.referee.tiles import parse_sets
from rummitour.engine.refusal import Refusal
from rummitour.wording.referee import reason, why_refused
from rummitour.wording.refusals import Declined


class Command(PlainCommand):
    help = "Say whether tiles make a legal set, make an opening, or allow a redeal."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("question", choices=[question.value for question in Question])
        parser.add_argument(
            "tiles",
            nargs="+",
            metavar="TILES",
            help='an argument per set, such as "R9 R10 J": Red, Blue, blacK, Orange, Joker',
        )
        add_rules_arguments(parser)
        add_output_arguments(parser, "text", "json")

    def handle(self, *args: Any, **options: Any) -> None:
        rules = rules_of(options)
        try:
            verdict = judge(Question(options["question"]), parse_sets(options["tiles"]), rules)
        except Refusal as refusal:
            raise Declined(why_refused(refusal)) from None
        answer = _as_json(verdict) if options["format"] == "json" else reason(verdict)
        self.deliver(answer + "\n", options["output"])


def _as_json(verdict: Verdict) -> str:
    answer: dict[str, Any] = {
        "legal": verdict.legal,
        "value": verdict.value,
        "reason": " ".join(reason(verdict).splitlines()),
    }
    if isinstance(verdict, RedealVerdict):
        answer["pairs"] = list(map(str, verdict.pairs))
    else:
        answer["sets"] = list(map(_set_record, verdict.sets))
    return json.dumps(answer, ensure_ascii=False)


def _set_record(verdict: SetVerdict) -> dict[str, Any]:
    return {
        "tiles": list(map(str, verdict.tiles)),
        "legal": verdict.legal,
        "value": verdict.value,
        "kind": verdict.readings[0].kind if verdict.legal else None,
        "joker_stands_for": list(map(str, verdict.stand_ins)),
        "fault": verdict.fault,
        "at_fault": [str(verdict.tiles[position]) for position in verdict.at_fault],
    }

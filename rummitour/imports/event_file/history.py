"""Reading an event file's log, whose values the history page words and can put back."""

from rummitour.engine.games import Detail, Game, check_game
from rummitour.engine.refusal import Refusal
from rummitour.engine.rules import Rules, with_settings
from rummitour.events.log_actions import LogAction
from rummitour.events.models import Event, LogEntry, Round, Ruling, TieDecision
from rummitour.imports.event_file import shape
from rummitour.imports.event_file.nodes import LARGEST, Node
from rummitour.imports.event_file.play import read_hand, read_serials, read_slot
from rummitour.wording.refusals import cause

_LENIENT = Rules(joker=1000, jokers=12, copies=6, unopened=1, withheld=1)
_CHOICES = {
    "kind": Ruling.Kind.values,
    "method": TieDecision.Method.values,
    "mode": Round.Mode.values,
    "visibility": Event.Visibility.values,
}
_NEEDED = {
    "game_entered": ("slot", "after"),
    "game_corrected": ("slot", "before", "after"),
    "game_removed": ("slot", "before"),
    "report_set_aside": ("slot", "before"),
    "rules_changed": ("before", "after"),
    "ruling_made": ("kind",),
    "ruling_taken_back": ("kind",),
    "tie_decided": ("stage", "players", "chosen", "method"),
    "visibility_changed": ("visibility",),
}


def read_settings(node: Node) -> dict[str, str]:
    """Numbers are taken too, since that is how a person would write them."""
    values = {key: node.get(key) for key in node.keys()}  # noqa: SIM118
    return {k: str(v.value) if type(v.value) is int else v.text() for k, v in values.items()}


def read_rules(node: Node) -> Rules:
    settings = read_settings(node)
    with node.checking():
        return with_settings(Rules(), settings)


def read_log(node: Node) -> list[LogEntry]:
    rows = []
    for item in node.each():
        row = LogEntry(**item.only(*shape.LOG, "data").fields(LogEntry, shape.LOG))
        data = item.get("data", {})
        for key in (*_NEEDED.get(row.action, ()), *data.keys()):
            # A game that is entered for the first time has nothing before it.
            if (row.action, key, data.value.get(key)) != ("game_entered", "before", None):
                _check(row.action, key, data.get(key))
        row.data = data.plain()
        rows.append(row)
    return rows


def _check(action: str, key: str, node: Node) -> None:
    if key in _CHOICES:
        node.choice(_CHOICES[key])
    elif key in ("players", "chosen", "tables"):
        read_serials(node)
    elif key in ("round", "table", "stage", "wins", "points", "games"):
        node.number(-LARGEST)
    elif key == "slot":
        read_slot(node)
    elif key == "fields":
        for item in node.each():
            item.text()
    elif key in ("before", "after") and action == LogAction.RULES_CHANGED:
        read_rules(node)
        for setting in node.value:
            node.get(setting).text()
    elif key in ("before", "after"):
        _check_game(node)


def _check_game(node: Node) -> None:
    """It was entered under the rules of its day, so only what no rules allow is refused."""
    detail = Detail(node.get("detail").choice([detail.value for detail in Detail]))
    hands = node.get("hands").each()
    for hand in hands:
        for part in ("opened", "score", "winner"):
            hand.get(part)
        if hand.get("rack").value is not None:
            hand.get("rack").text()
    game = Game(tuple(map(read_hand, hands)), detail)
    try:
        check_game(game, _LENIENT)
    except Refusal as refusal:
        if refusal.code != "winner_not_lowest":
            node.refuse(cause(refusal))

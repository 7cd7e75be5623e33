"""Reading an event file's rounds, tables and games."""

from collections.abc import Collection, Sequence
from typing import Any

from django.utils.translation import gettext as _

from rummitour.engine.games import Detail, Game, Hand, Opened, check_game
from rummitour.engine.limits import MAX_SCORE
from rummitour.engine.racks import Rack, parse_rack
from rummitour.engine.refusal import Refusal
from rummitour.engine.rules import Rules
from rummitour.events.actions.games import MAX_GAME_NUMBER
from rummitour.events.models import Round
from rummitour.events.round_state import GameRef
from rummitour.imports.event_file import shape
from rummitour.imports.event_file.nodes import Node
from rummitour.imports.round_layout import UnsavedRound, UnsavedTable
from rummitour.wording.refusals import cause

_DETAILS = [detail.value for detail in Detail]
_OPENED = [opened.value for opened in Opened]
_KEYS_OF_A_HAND = {
    Detail.RACKS: ("player", "rack", "opened", "winner"),
    Detail.SCORES: ("player", "score", "opened", "winner"),
    Detail.WINNER: ("player", "opened", "winner"),
}


def read_player(node: Node, known: Collection[int]) -> int:
    if node.number() not in known:
        node.refuse(_("No player has the serial %(serial)d.") % {"serial": node.value})
    return node.number()


def read_serials(node: Node) -> list[int]:
    """Of players who may have been removed from the event since."""
    return [item.number() for item in node.each()]


def read_slot(node: Node) -> GameRef:
    numbers = read_serials(node)
    if len(numbers) != len(GameRef._fields):
        node.refuse(_("This must be three numbers: the round, the table and the game."))
    return GameRef(*numbers)


def read_game(node: Node, rules: Rules, seats: Collection[int]) -> Game:
    detail = Detail(node.get("detail", Detail.RACKS.value).choice(_DETAILS))
    hands = node.get("hands").each()
    game = Game(tuple(read_hand(hand.only(*_KEYS_OF_A_HAND[detail])) for hand in hands), detail)
    for place, hand in zip(hands, game.hands, strict=True):
        if hand.player not in seats:
            place.get("player").refuse(_("This player has no seat at this table."))
    try:
        check_game(game, rules)
    except Refusal as refusal:
        (hands[refusal.place["seat"]] if "seat" in refusal.place else node).refuse(cause(refusal))
    return game


def read_hand(node: Node) -> Hand:
    rack, score = node.get("rack", None), node.get("score", None)
    return Hand(
        node.get("player").number(),
        None if rack.value is None else _rack(rack),
        Opened(node.get("opened", Opened.YES.value).choice(_OPENED)),
        None if score.value is None else score.number(-MAX_SCORE, MAX_SCORE),
        node.get("winner", False).flag(),
    )


def read_rounds(
    node: Node, rules: Rules, in_stage: Sequence[Collection[int]]
) -> list[UnsavedRound]:
    """`in_stage` has the players of each stage that has started."""
    rounds: list[UnsavedRound] = []
    for number, item in enumerate(node.each(), 1):
        item.only("number", "stage", *shape.ROUND, "plan", "sitting_out", "tables")
        if item.get("number", number).number() != number:
            item.get("number").refuse(_("Rounds must be numbered 1, 2, 3 and so on, in order."))
        if rounds and not rounds[-1].announced:
            item.refuse(_("The round before this one has not been announced."))
        stage = item.get("stage", 1).number(rounds[-1].stage if rounds else 1, len(in_stage))
        round = UnsavedRound(
            stage, plan=_plan(item.get("plan", [])), **item.fields(Round, shape.ROUND)
        )
        seated: set[int] = set()
        round.sitting_out = _seat(item.get("sitting_out", []), in_stage[stage - 1], seated)
        for place in item.get("tables").each():
            table = _table(place, rules, _seat(place.get("seats"), in_stage[stage - 1], seated))
            if round.tables.setdefault(table.number, table) is not table:
                place.get("number").refuse(_("This is given twice."))
            if table.games and not round.announced:
                place.get("games").refuse(_("A round that is not announced can have no games."))
        rounds.append(round)
    return rounds


def _rack(node: Node) -> Rack:
    text = str(node.value) if type(node.value) is int else node.text()
    try:
        return parse_rack(text)
    except Refusal as refusal:
        node.refuse(cause(refusal))


def _seat(node: Node, players: Collection[int], seated: set[int]) -> list[int]:
    for item in node.each():
        if item.number() not in players:
            item.refuse(
                _("No player of this stage has the serial %(serial)d.") % {"serial": item.value}
            )
        if item.value in seated:
            item.refuse(_("This player has another seat in this round."))
        seated.add(item.value)
    return read_serials(node)


def _table(node: Node, rules: Rules, seats: list[int]) -> UnsavedTable:
    node.only("number", "seats", "left", "closed", "games")
    table = UnsavedTable(
        node.get("number").number(), seats, closed=node.get("closed", False).flag()
    )
    table.left = frozenset(read_serials(node.get("left", [])))
    if not table.left <= set(seats):
        node.get("left").refuse(_("This player has no seat at this table."))
    for item in node.get("games", []).each():
        number = (
            item.only("number", "detail", "hands", "id").get("number").number(1, MAX_GAME_NUMBER)
        )
        if number in table.games:
            item.get("number").refuse(_("This is given twice."))
        table.games[number] = read_game(item, rules, seats)
        table.game_ids[number] = item.get("id", None).id()
    return table


def _plan(node: Node) -> list[dict[str, Any]]:
    plan = []
    for item in node.each():
        tables = [read_serials(t) for t in item.only("tables", "sitting_out").get("tables").each()]
        sitting_out = read_serials(item.get("sitting_out"))
        everyone = [player for players in (*tables, sitting_out) for player in players]
        if len(set(everyone)) < len(everyone):
            item.refuse(_("This player has another seat in this round."))
        plan.append({"tables": tables, "sitting_out": sitting_out})
    return plan

"""Turning a `Document`'s rounds into `UnsavedRound`s, and checking every seat and game."""

from collections.abc import Collection, Sequence

from django.utils.translation import gettext as _

from rummitour.engine.games import Detail, Game, check_game
from rummitour.engine.refusal import Refusal
from rummitour.engine.rules import Rules
from rummitour.imports.event_file.document import ResultData, RoundData, TableData
from rummitour.imports.event_file.field_types import Part, unknown_key
from rummitour.imports.event_file.parsing import refuse
from rummitour.imports.round_layout import UnsavedRound, UnsavedTable
from rummitour.wording.refusals import cause

_KEYS_NOT_IN_A_HAND = {
    Detail.RACKS: {"score"},
    Detail.SCORES: {"rack"},
    Detail.WINNER: {"rack", "score"},
}


def build_rounds(
    listed: Sequence[RoundData], rules: Rules, players_by_stage: Sequence[Collection[int]]
) -> list[UnsavedRound]:
    """Check and convert the rounds. `players_by_stage` covers the stages that have started."""
    rounds: list[UnsavedRound] = []
    for index, data in enumerate(listed):
        path = ("rounds", index)
        if data.number not in (None, index + 1):
            refuse(_("Rounds must be numbered 1, 2, 3 and so on, in order."), *path, "number")
        if rounds and not rounds[-1].announced:
            refuse(_("The round before this one has not been announced."), *path)
        earliest = rounds[-1].stage if rounds else 1
        check_range(data.stage, earliest, len(players_by_stage), *path, "stage")
        _check_seats(data, players_by_stage[data.stage - 1], *path)
        tables: dict[int, UnsavedTable] = {}
        for position, table in enumerate(data.tables):
            at = (*path, "tables", position)
            if table.number in tables:
                refuse(_("This is given twice."), *at, "number")
            if table.games and not data.announced:
                refuse(_("A round that is not announced can have no games."), *at, "games")
            tables[table.number] = _build_table(table, rules, players_by_stage[0], *at)
        plan = [planned.model_dump() for planned in data.plan]
        rounds.append(
            UnsavedRound(
                data.stage, tables, data.sitting_out, data.mode, data.announced, data.seed, plan
            )
        )
    return rounds


def build_game(data: ResultData, rules: Rules, players: Collection[int], *path: str | int) -> Game:
    """Check a game. After a correction it may have any of the event's `players`, seated or not."""
    for seat, hand in enumerate(data.hands):
        refuse_key(hand, _KEYS_NOT_IN_A_HAND[data.detail], *path, "hands", seat)
        check_player(hand.player, players, *path, "hands", seat, "player")
    game = data.to_game()
    try:
        check_game(game, rules)
    except Refusal as refusal:
        in_game = ("hands", refusal.place["seat"]) if "seat" in refusal.place else ()
        refuse(cause(refusal), *path, *in_game)
    return game


def refuse_key(data: Part, keys: set[str], *path: str | int) -> None:
    """Refuse any of `keys`, which the model has but which do not apply in this place."""
    if found := keys & data.model_fields_set:
        fault = unknown_key(min(found), [key for key in type(data).model_fields if key not in keys])
        refuse(fault.sentence, *path, *fault.path)


def check_player(serial: int, known: Collection[int], *path: str | int) -> None:
    if serial not in known:
        refuse(_("No player has the serial %(serial)d.") % {"serial": serial}, *path)


def check_range(number: int, least: int, most: int, *path: str | int) -> None:
    if not least <= number <= most:
        sentence = _("This must be a whole number from %(least)d to %(most)d.")
        refuse(sentence % {"least": least, "most": most}, *path)


def _check_seats(data: RoundData, players: Collection[int], *path: str | int) -> None:
    groups: dict[tuple[str | int, ...], list[int]] = {("sitting_out",): data.sitting_out}
    groups |= {("tables", n, "seats"): table.seats for n, table in enumerate(data.tables)}
    seated = set()
    for group, serials in groups.items():
        for position, serial in enumerate(serials):
            if serial not in players:
                sentence = _("No player of this stage has the serial %(serial)d.")
                refuse(sentence % {"serial": serial}, *path, *group, position)
            if serial in seated:
                refuse(_("This player has another seat in this round."), *path, *group, position)
            seated.add(serial)
    # A plan may name players who have been removed from the event since.
    for position, planned in enumerate(data.plan):
        everyone = [player for table in (*planned.tables, planned.sitting_out) for player in table]
        if len(set(everyone)) < len(everyone):
            refuse(_("This player has another seat in this round."), *path, "plan", position)


def _build_table(
    data: TableData, rules: Rules, players: Collection[int], *path: str | int
) -> UnsavedTable:
    table = UnsavedTable(data.number, data.seats, closed=data.closed, left=frozenset(data.left))
    if not table.left <= set(data.seats):
        refuse(_("This player has no seat at this table."), *path, "left")
    for position, latecomer in enumerate(data.latecomers):
        if latecomer.player not in data.seats:
            at = (*path, "latecomers", position, "player")
            refuse(_("This player has no seat at this table."), *at)
    for position, game in enumerate(data.games):
        if game.number in table.games:
            refuse(_("This is given twice."), *path, "games", position, "number")
        table.games[game.number] = build_game(game, rules, players, *path, "games", position)
    return table

"""Entering, correcting and removing games, and closing tables."""

from django.utils.translation import gettext as _

from rummitour.club.models import User
from rummitour.engine.games import Game
from rummitour.events.actions.game_writer import (
    NO_DETAILS,
    EditConflict,
    GameDetails,
    GameWriter,
    logged_date,
    table_at,
)
from rummitour.events.actions.transactions import lock_and_load_event, lock_event
from rummitour.events.game_data import fingerprint, to_json
from rummitour.events.log_actions import LogAction
from rummitour.events.models import Event, Ruling, Table
from rummitour.events.round_state import GameRef
from rummitour.wording.refusals import Declined


def save_game(
    event: Event,
    by: User | None,
    ref: GameRef,
    game: Game,
    seen: str = "",
    details: GameDetails = NO_DETAILS,
    refuse_duplicate: bool = False,
) -> None:
    """Enter or correct a game. Saving the same result again changes nothing.

    `seen` is the fingerprint of the version that the writer meant to replace.
    """
    with lock_event(event, by) as change:
        writer = GameWriter(change, ref)
        if refuse_duplicate:
            writer.refuse_duplicate(game, details.date)
        writer.write(game, seen, details)


def remove_game(event: Event, by: User | None, ref: GameRef, seen: str) -> None:
    with lock_event(event, by) as change:
        writer = GameWriter(change, ref)
        row, stored = writer.row, writer.stored
        if row is None or stored is None:
            return
        if fingerprint(stored) != seen:
            raise EditConflict(stored)
        if Ruling.objects.filter(game=row).exists():
            raise Declined(_("This game was voided by a ruling. Take the ruling back first."))
        row.delete()
        logged = {"slot": ref, "before": to_json(stored), **logged_date(row)}
        change.log(LogAction.GAME_REMOVED, row.note, **logged)


def set_table_closed(event: Event, by: User | None, round: int, table: int, closed: bool) -> None:
    with lock_event(event, by) as change:
        row = table_at(change.event, GameRef(round, table, 1))
        if row.closed != closed:
            Table.objects.filter(pk=row.pk).update(closed=closed)
            action = LogAction.TABLE_CLOSED if closed else LogAction.TABLE_REOPENED
            change.log(action, round=round, table=table)


def close_tables(event: Event, by: User | None) -> None:
    """Close every table that still owes a result."""
    with lock_and_load_event(event, by) as (change, state):
        for round in state.announced_rounds:
            for table in filter(lambda table: table.missing, round.tables.values()):
                Table.objects.filter(pk=table.pk).update(closed=True)
                change.log(LogAction.TABLE_CLOSED, round=round.number, table=table.number)

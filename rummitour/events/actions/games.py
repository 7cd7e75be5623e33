"""Entering, correcting and removing games."""

from django.utils.translation import gettext as _

from rummitour.club.models import User
from rummitour.engine.games import Detail, Game, check_game
from rummitour.engine.ranking import LOWER_IS_BETTER
from rummitour.events import models
from rummitour.events.actions.door import Change, changing, deciding
from rummitour.events.models import Event, Ruling, Table, TableReport
from rummitour.events.results import (
    Slot,
    agree,
    fingerprint,
    from_json,
    rack_rows,
    stored_game,
    to_json,
)
from rummitour.wording.refusals import Declined

MAX_GAME_NUMBER = 500_000


class Conflict(Declined):
    """The game is no longer as its writer saw it. `stored` is None if it was removed."""

    def __init__(self, stored: Game | None) -> None:
        super().__init__(_("Someone else changed this game in the meantime. Please look again."))
        self.stored = stored


def save_game(event: Event, by: User | None, slot: Slot, game: Game, seen: str = "") -> None:
    """`seen` is the fingerprint of the version being replaced. A repeat changes nothing."""
    with changing(event, by) as change:
        write_game(change, slot, game, seen)


def remove_game(event: Event, by: User | None, slot: Slot, seen: str) -> None:
    with changing(event, by) as change:
        row = table_at(change.event, slot).games.filter(number=slot.game).first()
        if row is None:
            return
        stored = stored_game(row)
        if fingerprint(stored) != seen:
            raise Conflict(stored)
        if Ruling.objects.filter(game=row).exists():
            raise Declined(_("This game was voided by a ruling. Take the ruling back first."))
        row.delete()
        change.log("game_removed", slot=slot, before=to_json(stored))


def set_table_closed(event: Event, by: User | None, round: int, table: int, closed: bool) -> None:
    with changing(event, by) as change:
        row = table_at(change.event, Slot(round, table, 1))
        if row.closed != closed:
            Table.objects.filter(pk=row.pk).update(closed=closed)
            change.log("table_closed" if closed else "table_reopened", round=round, table=table)


def close_tables(event: Event, by: User | None) -> None:
    """Close every table that still owes a result."""
    with deciding(event, by) as (change, state):
        for round in state.announced_rounds:
            for table in filter(lambda table: table.missing, round.tables.values()):
                Table.objects.filter(pk=table.pk).update(closed=True)
                change.log("table_closed", round=round.number, table=table.number)


def table_at(event: Event, slot: Slot) -> Table:
    table = Table.objects.filter(
        round__event=event, round__number=slot.round, round__announced=True, number=slot.table
    ).first()
    if table is None or not 1 <= slot.game <= MAX_GAME_NUMBER:
        raise Declined(_("This table is no longer being played: the round was undone or redrawn."))
    return table


def check_result(event: Event, table: Table, game: Game) -> dict[int, int]:
    """Refuse a game that does not fit this table. Returns the entries' keys by serial."""
    rules = event.rules
    check_game(game, rules)
    if game.detail is not Detail.RACKS and set(rules.ranking) & set(LOWER_IS_BETTER):
        raise Declined(_("This event ranks by the tiles left, so every rack must be entered."))
    seated = dict(table.seats.values_list("entry__serial", "entry"))
    if not {hand.player for hand in game.hands} <= seated.keys():
        raise Declined(_("The players at this table have changed. Please check the names."))
    return seated


def write_game(change: Change, slot: Slot, game: Game, seen: str, reported: bool = False) -> None:
    table = table_at(change.event, slot)
    seated = check_result(change.event, table, game)
    row = table.games.filter(number=slot.game).first()
    stored = stored_game(row) if row else None
    if game != stored and fingerprint(stored) != seen:
        if stored is None or not agree(game, stored):
            raise Conflict(stored)
    elif game != stored:
        if row is None:
            row = models.Game(event=change.event, table=table, number=slot.game)
        else:
            row.racks.all().delete()
        row.detail = game.detail.value
        row.save()
        models.Rack.objects.bulk_create(rack_rows(row.pk, game, seated))
        change.log(
            "game_corrected" if stored else "game_entered",
            slot=slot,
            before=stored and to_json(stored),
            after=to_json(game),
            reported=reported,
        )
    # A report that says something else stays, so that the desk sees the dispute.
    for report in table.reports.filter(number=slot.game, status=TableReport.Status.WAITING):
        if agree(from_json(report.result), game):
            TableReport.objects.filter(pk=report.pk).update(status=TableReport.Status.ACCEPTED)

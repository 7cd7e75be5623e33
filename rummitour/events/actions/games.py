"""Entering, correcting and removing games."""

from functools import cached_property

from django.utils.translation import gettext as _

from rummitour.club.models import User
from rummitour.engine.games import Detail, Game, check_game
from rummitour.engine.ranking import LOWER_IS_BETTER
from rummitour.events import models
from rummitour.events.actions.transactions import EventChange, lock_and_load_event, lock_event
from rummitour.events.game_data import (
    fingerprint,
    from_json,
    rack_rows,
    same_result,
    stored_game,
    to_json,
)
from rummitour.events.log_actions import LogAction
from rummitour.events.models import Event, Qualifier, Ruling, Seat, Table, TableReport
from rummitour.events.round_state import GameRef
from rummitour.wording.refusals import Declined

MAX_GAME_NUMBER = 500_000


class EditConflict(Declined):
    """The game has changed since its writer saw it. `stored` is None if it was removed."""

    def __init__(self, stored: Game | None) -> None:
        super().__init__(_("Someone else changed this game in the meantime. Please look again."))
        self.stored = stored


def save_game(event: Event, by: User | None, slot: GameRef, game: Game, seen: str = "") -> None:
    """Enter or correct a game. Saving the same result again changes nothing.

    `seen` is the fingerprint of the version that the writer meant to replace.
    """
    with lock_event(event, by) as change:
        GameWriter(change, slot).write(game, seen)


def remove_game(event: Event, by: User | None, slot: GameRef, seen: str) -> None:
    with lock_event(event, by) as change:
        row = table_at(change.event, slot).games.filter(number=slot.game).first()
        if row is None:
            return
        stored = stored_game(row)
        if fingerprint(stored) != seen:
            raise EditConflict(stored)
        if Ruling.objects.filter(game=row).exists():
            raise Declined(_("This game was voided by a ruling. Take the ruling back first."))
        row.delete()
        change.log(LogAction.GAME_REMOVED, slot=slot, before=to_json(stored))


def set_table_closed(event: Event, by: User | None, round: int, table: int, closed: bool) -> None:
    with lock_event(event, by) as change:
        row = table_at(change.event, GameRef(round, table, 1))
        if row.closed != closed:
            Table.objects.filter(pk=row.pk).update(closed=closed)
            change.log(
                LogAction.TABLE_CLOSED if closed else LogAction.TABLE_REOPENED,
                round=round,
                table=table,
            )


def close_tables(event: Event, by: User | None) -> None:
    """Close every table that still owes a result."""
    with lock_and_load_event(event, by) as (change, state):
        for round in state.announced_rounds:
            for table in filter(lambda table: table.missing, round.tables.values()):
                Table.objects.filter(pk=table.pk).update(closed=True)
                change.log(LogAction.TABLE_CLOSED, round=round.number, table=table.number)


def table_at(event: Event, slot: GameRef) -> Table:
    tables = Table.objects.select_related("round__stage").filter(
        round__event=event, round__number=slot.round, round__announced=True, number=slot.table
    )
    table = next(iter(tables), None)
    if table is None or not 1 <= slot.game <= MAX_GAME_NUMBER:
        raise Declined(_("This table is no longer being played: the round was undone or redrawn."))
    return table


class GameWriter:
    """Checks and writes one game while the event is locked.

    It reads the table's games and reports only once, because other saves are waiting for the lock.
    """

    def __init__(self, change: EventChange, slot: GameRef) -> None:
        self.change, self.slot = change, slot
        self.table = table_at(change.event, slot)
        self.rows = {row.number: row for row in models.Game.objects.filter(table=self.table)}
        self.reports = list(TableReport.objects.filter(table=self.table))
        row = self.rows.get(slot.game)
        self.stored = stored_game(row) if row else None

    @property
    def waiting(self) -> dict[int, Game]:
        """The waiting reports of this game, by their primary keys."""
        return {
            report.pk: from_json(report.result)
            for report in self.reports
            if (report.number, report.status) == (self.slot.game, TableReport.Status.WAITING)
        }

    @cached_property
    def _entry_ids(self) -> dict[int, int]:
        return dict(Seat.objects.filter(table=self.table).values_list("entry__serial", "entry"))

    def check(self, game: Game) -> None:
        rules = self.change.event.rules
        check_game(game, rules)
        if game.detail is not Detail.RACKS and set(rules.ranking) & set(LOWER_IS_BETTER):
            raise Declined(_("This event ranks by the tiles left, so every rack must be entered."))
        if not {hand.player for hand in game.hands} <= self._entry_ids.keys():
            raise Declined(_("The players at this table have changed. Please check the names."))

    def write(self, game: Game, seen: str, reported: bool = False) -> None:
        self.check(game)
        if game != self.stored and fingerprint(self.stored) == seen:
            self._store(game, reported)
        elif self.stored is None or not same_result(game, self.stored):
            raise EditConflict(self.stored)
        # A report with another result keeps waiting, so that the desk sees the dispute.
        if confirmed := [pk for pk, other in self.waiting.items() if same_result(other, game)]:
            TableReport.objects.filter(pk__in=confirmed).update(status=TableReport.Status.ACCEPTED)

    def _store(self, game: Game, reported: bool) -> None:
        if row := self.rows.get(self.slot.game):
            row.racks.all().delete()
        else:
            row = models.Game(event=self.change.event, table=self.table, number=self.slot.game)
        row.detail = game.detail.value
        row.save()
        models.Rack.objects.bulk_create(rack_rows(row.pk, game, self._entry_ids))
        if (stage := self.table.round.stage).number > 1:
            # A qualifier who played has taken their seat, even if they were marked as gone.
            played = [self._entry_ids[hand.player] for hand in game.hands]
            Qualifier.objects.filter(stage=stage, entry__in=played).update(declined=False)
        self.change.log(
            LogAction.GAME_CORRECTED if self.stored else LogAction.GAME_ENTERED,
            slot=self.slot,
            before=self.stored and to_json(self.stored),
            after=to_json(game),
            reported=reported,
        )

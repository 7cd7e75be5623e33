"""Changing a drawn round. A table that has a result keeps its players."""

from collections.abc import Collection, Mapping, Sequence
from itertools import count

from django.db.models import Max
from django.utils.translation import gettext as _

from rummitour.club.models import User
from rummitour.engine.limits import MAX_TABLE_SIZE, MIN_TABLE_SIZE
from rummitour.engine.seating import Seating
from rummitour.events.actions.reports import highest_game_number
from rummitour.events.actions.rounds import create_tables, new_seed, round_of, started_tables
from rummitour.events.actions.transactions import (
    EventChange,
    lock_and_load_event,
    prepare_then_lock_event,
)
from rummitour.events.draws import redraw_some
from rummitour.events.log_actions import LogAction
from rummitour.events.models import Event, Seat, Table
from rummitour.events.round_state import RoundState
from rummitour.events.state import EventState
from rummitour.wording.refusals import Declined


def unseated(state: EventState, round: RoundState) -> list[int]:
    """Return the players who are here but have no seat, because they came after the draw."""
    if round.stage != state.stage.number:
        return []
    placed = {*round.table_of, *round.sitting_out}
    return [player for player in state.to_seat if player not in placed]


def swap(
    event: Event, by: User | None, number: int, one: int, other: int, seen: str | None = None
) -> None:
    """Exchange two players' seats.

    `seen` is the fingerprint of the draw, so that a form sent twice does not swap them back.
    """
    with lock_and_load_event(event, by) as (change, state):
        round = _changeable_round(state, number)
        if seen not in (None, round.fingerprint):
            raise Declined(_("The tables have changed in the meantime. Please look again."))
        if not {one, other} <= {*round.table_of, *round.sitting_out}:
            raise Declined(_("One of these players is no longer in this round."))
        swapped = {one: other, other: one}
        tables = {
            table.number: [swapped.get(player, player) for player in table.seats]
            for table in round.tables.values()
        }
        _replace_seating(
            change, state, round, tables, [swapped.get(p, p) for p in round.sitting_out]
        )
        change.log(LogAction.SWAPPED, round=number, players=[one, other])


def seat_by_hand(event: Event, by: User | None, number: int, wanted: Mapping[int, int]) -> None:
    """Seat players at the table numbers in `wanted`. Everyone else who is here sits out."""
    with lock_and_load_event(event, by) as (change, state):
        round = _changeable_round(state, number)
        started = started_tables(round)
        tables = {n: list(round.tables[n].seats) for n in started}
        fixed = {player for players in tables.values() for player in players}
        drawn = [player for table in round.tables.values() for player in table.seats]
        movable = [p for p in dict.fromkeys([*drawn, *state.to_seat]) if p not in fixed]
        sitting_out = []
        for player in filter(set(state.to_seat).__contains__, movable):
            if player in wanted:
                tables.setdefault(wanted[player], []).append(player)
            else:
                sitting_out.append(player)
        if not tables:
            raise Declined(_("Give the players their table numbers first."))
        for table, players in sorted(tables.items()):
            if table not in started and not MIN_TABLE_SIZE <= len(players) <= MAX_TABLE_SIZE:
                sentence = _("A table needs two to six players, but table %(table)d has %(count)d.")
                raise Declined(sentence % {"table": table, "count": len(players)})
        _replace_seating(change, state, round, tables, sitting_out)
        change.log(LogAction.SEATED_BY_HAND, round=number)


def redraw_tables(event: Event, by: User | None, number: int, chosen: Collection[int]) -> None:
    """Draw some tables again, together with latecomers and those who sit out."""
    seed, numbers = new_seed(), sorted(chosen)

    def prepare(state: EventState) -> Seating:
        round = _changeable_round(state, number)
        if not numbers:
            raise Declined(_("Tick the tables to draw again."))
        if not set(numbers) <= round.tables.keys():
            raise Declined(_("The tables have changed in the meantime. Please look again."))
        _refuse_if_started(round, set(numbers))
        seated = [player for n in numbers for player in round.tables[n].playing]
        players = [*seated, *round.sitting_out, *unseated(state, round)]
        return redraw_some(state, number, players, numbers, seed)

    with prepare_then_lock_event(event, by, prepare) as (change, state, seating):
        round = state.rounds[number]
        tables = {n: list(table.seats) for n, table in round.tables.items() if n not in numbers}
        free = [*numbers, *_free_table_numbers(len(seating.tables), set(round.tables))]
        tables.update(zip(free, map(list, seating.tables), strict=False))
        _replace_seating(change, state, round, tables, seating.sitting_out)
        change.log(LogAction.TABLES_REDRAWN, round=number, tables=numbers, seed=seed)


def join_table(event: Event, by: User | None, number: int, player: int, table: int) -> None:
    """Give a latecomer a free chair, from the table's next game on."""
    with lock_and_load_event(event, by) as (change, state):
        round = _changeable_round(state, number)
        if player in round.table_of:
            return
        joined = round.tables.get(table)
        if not joined or player not in state.to_seat or len(joined.playing) >= event.table_size:
            raise Declined(_("There is no free chair at this table."))
        entry = state.entries[player]
        Seat.objects.filter(round=round.pk, entry=entry).delete()
        last = Seat.objects.filter(table=joined.pk).aggregate(last=Max("position"))["last"]
        Seat.objects.create(
            round_id=round.pk,
            table_id=joined.pk,
            position=last + 1,
            entry=entry,
            first_game=highest_game_number(Table.objects.get(pk=joined.pk)) + 1,
        )
        change.log(LogAction.JOINED_TABLE, round=number, table=table, players=[player])


def _free_table_numbers(how_many: int, taken: set[int]) -> list[int]:
    free = (number for number in count(1) if number not in taken)
    return [next(free) for _each in range(how_many)]


def _changeable_round(state: EventState, number: int) -> RoundState:
    round = round_of(state, number)
    if round not in (state.round, state.draft) or round.stage != state.stage.number:
        raise Declined(_("Only the seating of the latest round can be changed."))
    if state.stage.is_placement or not state.event.features.draws_rounds:
        raise Declined(_("The tables of this round are fixed."))
    return round


def _refuse_if_started(round: RoundState, numbers: set[int]) -> None:
    if started := numbers & started_tables(round):
        sentence = _("Table %(table)d has a result already, so its players cannot change.")
        raise Declined(sentence % {"table": min(started)})


def _replace_seating(
    change: EventChange,
    state: EventState,
    round: RoundState,
    tables: Mapping[int, list[int]],
    sitting_out: Sequence[int],
) -> None:
    """Change the round's seating to this one. Only the tables that differ are rewritten."""
    before = {number: table.seats for number, table in round.tables.items()}
    differing = {n for n in before.keys() | tables.keys() if before.get(n) != tables.get(n)}
    _refuse_if_started(round, differing)
    Table.objects.filter(round=round.pk, number__in=differing).delete()
    new = {number: tables[number] for number in sorted(differing) if number in tables}
    create_tables(
        change,
        state,
        round.pk,
        new,
        [p for p in sitting_out if state.entries[p].present or p in round.sitting_out],
    )

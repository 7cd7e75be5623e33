"""Giving up a seat in a later stage, and getting it back."""

from collections.abc import Iterable

from rummitour.events.actions.rounds import started_tables
from rummitour.events.actions.transactions import EventChange
from rummitour.events.log_actions import LogAction
from rummitour.events.models import Qualifier, Seat
from rummitour.events.qualifying import contests
from rummitour.events.state import EventState


def may_give_up_seat(state: EventState, player: int) -> bool:
    stage = state.stage
    rounds = state.rounds_of(stage.number)
    if stage.number == 1 or stage.is_placement or len(rounds) > 1:
        return False
    table = rounds[0].table_of.get(player) if rounds else None
    started = table is not None and table.number in started_tables(rounds[0])
    return player in state.in_stage(stage.number) and not started


def give_up_seat(change: EventChange, state: EventState, player: int) -> None:
    entry = state.entries[player]
    Qualifier.objects.update_or_create(stage=state.stage, entry=entry, defaults={"declined": True})
    seats = Seat.objects.filter(round__stage=state.stage, entry=entry)
    seats.filter(table=None).delete()
    seats.update(left=True)
    change.log(LogAction.SEAT_DECLINED, stage=state.stage.number, players=[player])


def may_take_seat_back(state: EventState, player: int) -> bool:
    """Tell whether the seat that this player gave up is still free."""
    qualifiers = state.qualifiers[state.stage.number]
    if player not in qualifiers or not qualifiers[player].declined:
        return False
    return any(
        sum(p in qualifiers and not qualifiers[p].declined for p in contest.ranks) < contest.places
        for contest in contests(state, state.stage)
        if player in contest.ranks
    )


def take_seat_back(change: EventChange, state: EventState, player: int) -> None:
    Qualifier.objects.filter(stage=state.stage, entry=state.entries[player]).update(declined=False)
    take_chairs(state, [player])
    change.log(LogAction.SEAT_RETURNED, stage=state.stage.number, players=[player])


def take_chairs(state: EventState, players: Iterable[int]) -> None:
    """Seat these players in a drawn stage, each in their own chair or in one that was given up."""
    given_up = Qualifier.objects.filter(stage=state.stage, declined=True).values("entry")
    seats = Seat.objects.filter(round__stage=state.stage).order_by("pk")
    for entry in map(state.entries.__getitem__, players):
        if seats.filter(entry=entry).update(left=False):
            continue
        if chair := seats.filter(entry__in=given_up, table__games=None).first():
            Seat.objects.filter(pk=chair.pk).update(entry=entry, left=False)

"""Games between any players, outside a round: those of open play, and a night's extra games."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager, nullcontext
from dataclasses import replace
from uuid import UUID

from django.db import transaction
from django.utils.translation import gettext as _

from rummitour.club.actions.members import find_or_add_members
from rummitour.club.actions.transactions import lock_club
from rummitour.club.models import Player, User
from rummitour.engine.games import Game
from rummitour.events import models
from rummitour.events.actions.entries import add_entries, refuse_if_merged, unsaved_entry
from rummitour.events.actions.game_writer import GameDetails, GameWriter
from rummitour.events.actions.transactions import EventChange, lock_event
from rummitour.events.models import Event
from rummitour.events.round_state import GameRef
from rummitour.wording.refusals import Declined

# The serial of a player in the event, a member who is not in it yet, or an unsaved newcomer.
Person = int | Player
# The people at a table, by the numbers that stand for them in a game that is not stored yet.
People = Mapping[int, Person]


def save_open_game(
    event: Event,
    by: User | None,
    people: People,
    game: Game,
    details: GameDetails,
    seen: str = "",
    refuse_duplicate: bool = False,
) -> GameRef:
    """Add a game, or correct the one that has `details.id`. A form sent twice counts once."""
    with lock_event_with_people(event, by, people) as (change, serials):
        game = with_serials(game, serials)
        writer = open_game_writer(change, details.id)
        if refuse_duplicate:
            writer.refuse_duplicate(game, details.date)
        writer.write(game, seen, details)
        return writer.ref


def open_game_writer(change: EventChange, id: UUID | None) -> GameWriter:
    """Return the writer of the open game that has this id, or else of a new one."""
    row = models.Game.objects.filter(uuid=id).first() if id else None
    if row and (row.event_id != change.event.pk or row.table_id):
        raise Declined(_("There is no such game."))
    if row:
        return GameWriter(change, GameRef.open(row.number))
    return GameWriter.for_new_open_game(change)


@contextmanager
def lock_event_with_people(
    event: Event, by: User | None, people: People, *, even_if_finished: bool = False
) -> Iterator[tuple[EventChange, dict[int, int]]]:
    """Lock the event, enter the people who are not in it, and yield everyone's serial.

    If the block is refused, the newcomers are not kept either.
    """
    members = {key: each for key, each in people.items() if isinstance(each, Player)}
    with transaction.atomic() if members else nullcontext():
        if members:
            members = _saved_members(members)
        with lock_event(event, by, even_if_finished=even_if_finished) as change:
            serials = {key: each for key, each in people.items() if isinstance(each, int)}
            serials |= _enter(change, members) if members else {}
            if len(set(serials.values())) < len(serials):
                raise Declined(_("The same player is in this game twice. Please check the names."))
            yield change, serials


def with_serials(game: Game, serials: Mapping[int, int]) -> Game:
    return replace(game, hands=tuple(replace(h, player=serials[h.player]) for h in game.hands))


def _saved_members(members: dict[int, Player]) -> dict[int, Player]:
    lock_club()
    refuse_if_merged(members.values())
    # The unsaved ones are copied, because a refusal would leave them with keys that do not exist.
    new = {key: Player(name=each.name) for key, each in members.items() if not each.pk}
    return members | dict(zip(new, find_or_add_members(new.values()) if new else (), strict=True))


def _enter(change: EventChange, members: dict[int, Player]) -> dict[int, int]:
    entries = change.event.entries.filter(player__in=members.values())
    serial_of = dict(entries.values_list("player", "serial"))
    lacking = {member.pk: member for member in members.values() if member.pk not in serial_of}
    if lacking and not change.event.features.players_join_by_playing:
        sentence = _("%(name)s is not in this event. Add them under Players first.")
        raise Declined(sentence % {"name": next(iter(lacking.values()))})
    new = [unsaved_entry(each) for each in lacking.values()]
    serial_of.update(zip(lacking, (each.serial for each in add_entries(change, new)), strict=True))
    return {key: serial_of[member.pk] for key, member in members.items()}

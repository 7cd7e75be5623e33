"""Storing a list of names as members of the club, or as an event's entrants."""

from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass

from django.db import transaction

from rummitour.club.actions.members import find_or_add_members
from rummitour.club.actions.transactions import lock_and_save_club
from rummitour.club.models import Player, User
from rummitour.events.actions.entries import enter_members
from rummitour.events.models import Entry, Event
from rummitour.formats.members import Member


@dataclass(frozen=True)
class MembersImported:
    """`players` has the member for each line, and `changed` counts new clubs and categories."""

    players: list[Player]
    added: int
    changed: int


def import_members(listed: Sequence[Member]) -> MembersImported:
    """Add new members. A club or category in the list replaces a member's; a blank does not."""
    with lock_and_save_club():
        before = Player.objects.count()
        players = _find_or_add(listed)
        changed = {}
        for member, player in zip(listed, players, strict=True):
            wanted = (member.club or player.club, member.category or player.category)
            if wanted != (player.club, player.category) and not player.anonymised:
                player.club, player.category = wanted
                changed[player.pk] = player
        Player.objects.bulk_update(changed.values(), ["club", "category"], batch_size=200)
        return MembersImported(players, Player.objects.count() - before, len(changed))


def import_entries(event: Event, by: User | None, listed: Sequence[Member]) -> list[Entry]:
    """Enter those who are not in yet, as not checked in. Members' own details stay as they are."""
    with transaction.atomic():
        entrants = []
        for member, player in zip(listed, _find_or_add(listed), strict=True):
            entrant = copy(player)
            entrant.club = member.club or player.club
            entrant.category = member.category or player.category
            entrants.append(entrant)
        return enter_members(event, by, entrants, present=False)


def _find_or_add(listed: Sequence[Member]) -> list[Player]:
    return find_or_add_members(
        Player(name=member.name, club=member.club, category=member.category) for member in listed
    )

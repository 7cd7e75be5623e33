"""Storing what a file holds: a night's results, members, or an event's entrants."""

import datetime
from collections import Counter
from collections.abc import Mapping, Sequence
from copy import copy
from dataclasses import dataclass, replace

from django.db import transaction
from django.utils import timezone

from rummitour.club.actions.members import find_or_add_members
from rummitour.club.actions.transactions import lock_and_save_club
from rummitour.club.bulk import ProgressCallback, no_progress
from rummitour.club.models import Player, User
from rummitour.club.queries import members_by_key
from rummitour.engine.games import Game
from rummitour.engine.names import name_key
from rummitour.engine.rules import Rules
from rummitour.events.actions.entries import enter_members
from rummitour.events.actions.lifecycle import create_event
from rummitour.events.actions.transactions import lock_event
from rummitour.events.kinds import EventKind
from rummitour.events.log_actions import LogAction
from rummitour.events.models import Entry, Event, Qualifier, Stage
from rummitour.formats.members import Member
from rummitour.imports.nights import Night
from rummitour.imports.round_layout import UnsavedRound, lay_out
from rummitour.imports.write_rounds import write_rounds


@dataclass(frozen=True)
class MembersImported:
    """`players` has the member for each line. `changed` got another club or category."""

    players: list[Player]
    added: int
    changed: int


def members_for(nights: Sequence[Night]) -> dict[str, Player]:
    """By the nights' names. Strangers are added."""
    clubs: dict[str, str] = {}
    for night in nights:
        for player, name in night.names.items():
            clubs[name] = clubs.get(name) or night.results.clubs.get(player, "")
    known = members_by_key()
    found = {name: known[key] for name in clubs if (key := name_key(name)) in known}
    strangers = [name for name in clubs if name not in found]
    if strangers:
        added = find_or_add_members(Player(name=name, club=clubs[name]) for name in strangers)
        found.update(zip(strangers, added, strict=True))
    return found


def import_night(
    by: User | None,
    night: Night,
    members: Mapping[str, Player],
    name: str,
    date: datetime.date,
    rules: Rules,
    public: bool = False,
    advance: ProgressCallback = no_progress,
) -> Event:
    """A finished event. Get `members` from `members_for`, in the same transaction."""
    serials = {player: serial for serial, player in enumerate(night.names, 1)}
    games = night.games
    if any(player != serial for player, serial in serials.items()):
        games = [replace(filed, game=_renumbered(filed.game, serials)) for filed in games]
    rounds = lay_out(games)
    for round in rounds:
        for table in round.tables.values():
            table.closed = len(table.games) < (rules.games_per_round or 0)
    players = _players_by_stage(rounds)

    with transaction.atomic():
        event = create_event(
            by,
            name,
            date,
            rules,
            _stages(night, rounds, players),
            kind=EventKind.CHAMPIONSHIP if len(players) > 1 else EventKind.CLUB,
            visibility=Event.Visibility.PUBLIC if public else Event.Visibility.PRIVATE,
            table_size=max(len(filed.game.hands) for filed in games),
            source_digest=night.digest,
            last_serial=len(serials),
        )
        with lock_event(event, by) as change:
            entries = Entry.objects.bulk_create(
                Entry(
                    event=event,
                    serial=serial,
                    start_number=serial,
                    player=(member := members[night.names[player]]),
                    club=night.results.clubs.get(player) or member.club,
                    category=member.category,
                )
                for player, serial in serials.items()
            )
            Qualifier.objects.bulk_create(
                Qualifier(stage=stage, entry=entries[serial - 1])
                for stage in event.stages.filter(number__gt=1)
                for serial in sorted(players[stage.number])
            )
            write_rounds(event, rounds, advance)
            change.event.finished_at = timezone.now()
            change.log(LogAction.IMPORTED, source="results", games=len(games))
    return event


def import_members(listed: Sequence[Member]) -> MembersImported:
    """Add the strangers. A club or category in the list replaces a member's; a blank does not."""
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


def _renumbered(game: Game, serials: Mapping[int, int]) -> Game:
    return Game(tuple(replace(h, player=serials[h.player]) for h in game.hands), game.detail)


def _players_by_stage(rounds: Sequence[UnsavedRound]) -> dict[int, set[int]]:
    players: dict[int, set[int]] = {}
    for round in rounds:
        for table in round.tables.values():
            players.setdefault(round.stage, set()).update(table.seats)
    return players


def _stages(
    night: Night, rounds: Sequence[UnsavedRound], players: Mapping[int, set[int]]
) -> list[Stage]:
    lengths = Counter(round.stage for round in rounds)
    stages = [
        Stage(name=name, rounds=lengths[number], started=True)
        for number, name in enumerate(night.stage_names, 1)
    ]
    for number, stage in enumerate(stages[1:], 2):
        stage.places = len(players[number])
        # A file does not say how its cuts were made, so nobody counts as passed over.
        stage.absent_at_cut = sorted(players[number - 1] - players[number])
    return stages

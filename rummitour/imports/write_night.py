"""Storing one night of a results file as a finished event."""

import datetime
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace

from django.db import transaction
from django.utils import timezone

from rummitour.club.actions.members import find_or_add_members
from rummitour.club.bulk import ProgressCallback, no_progress
from rummitour.club.models import Player, User
from rummitour.club.queries import members_by_key
from rummitour.engine.games import Game
from rummitour.engine.names import name_key
from rummitour.engine.rules import Rules
from rummitour.events.actions.lifecycle import create_event
from rummitour.events.actions.transactions import lock_event
from rummitour.events.kinds import EventKind
from rummitour.events.log_actions import LogAction
from rummitour.events.models import Entry, Event, Qualifier, Stage
from rummitour.imports.nights import Night
from rummitour.imports.round_layout import UnsavedRound, lay_out
from rummitour.imports.write_rounds import write_rounds


def members_for(nights: Sequence[Night]) -> dict[str, Player]:
    """Map each name in the nights to its member, and add the members who are new."""
    clubs: dict[str, str] = {}
    for night in nights:
        for player, name in night.names.items():
            clubs[name] = clubs.get(name) or night.results.clubs.get(player, "")
    known = members_by_key()
    found = {name: known[key] for name in clubs if (key := name_key(name)) in known}
    new_names = [name for name in clubs if name not in found]
    if new_names:
        added = find_or_add_members(Player(name=name, club=clubs[name]) for name in new_names)
        found.update(zip(new_names, added, strict=True))
    return found


def import_night(
    by: User | None,
    night: Night,
    members: Mapping[str, Player],
    name: str,
    date: datetime.date,
    rules: Rules,
    public: bool = False,
    progress: ProgressCallback = no_progress,
) -> Event:
    """Store a finished event. Get `members` from `members_for`, in the same transaction."""
    serials = {player: serial for serial, player in enumerate(night.names, 1)}
    games = night.games
    if any(player != serial for player, serial in serials.items()):
        games = [replace(listed, game=_renumbered(listed.game, serials)) for listed in games]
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
            table_size=max(len(listed.game.hands) for listed in games),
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
            write_rounds(event, rounds, progress)
            change.event.finished_at = timezone.now()
            change.log(LogAction.IMPORTED, source="results", games=len(games))
    return event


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

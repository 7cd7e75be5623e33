"""Splitting a results file into the events that it would become. Nothing here writes."""

import datetime
import hashlib
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from django.utils.translation import gettext as _

from rummitour.club.queries import members_by_key
from rummitour.engine import standings as engine
from rummitour.engine.games import Game, Hand
from rummitour.engine.names import name_key
from rummitour.engine.rules import Rules
from rummitour.events.game_data import hand_to_json
from rummitour.events.models import Event
from rummitour.formats.results import FiledGame, Results
from rummitour.wording.refusals import Declined


@dataclass(frozen=True)
class Night:
    """The games of one date in a file. The same games always give the same `digest`."""

    date: datetime.date | None
    games: Sequence[FiledGame]
    results: Results
    names: Mapping[int, str]
    digest: str

    @cached_property
    def stages(self) -> dict[int, list[Game]]:
        """Return the games of each stage that this night played, by the stage's index."""
        found = defaultdict(list)
        for listed in self.games:
            found[listed.stage].append(listed.game)
        return dict(sorted(found.items()))

    @property
    def stage_names(self) -> list[str]:
        return [self.results.stage_names[index] for index in self.stages]

    @property
    def rack_count(self) -> int:
        return sum(len(listed.game.hands) for listed in self.games)

    def standings(self, rules: Rules) -> list[engine.Row]:
        entrants = [engine.Entrant(player, name) for player, name in self.names.items()]
        return engine.standings(entrants, [engine.Stage(g) for g in self.stages.values()], rules)


def nights_of(
    results: Results, one_event: bool = False, meant: Mapping[str, str] = {}
) -> list[Night]:
    """Return a night for each date, with names file_spelling as the members' are.

    `meant` gives, for a name in the file, the name of the player who was meant.
    """
    written = {entrant.id: entrant.name for entrant in results.entrants}
    members = members_by_key()
    file_spelling = {name_key(name): name for name in written.values()}
    first_of: dict[str, int] = {}
    names, same = {}, {}
    for player, name in written.items():
        key = name_key(meant.get(name, name))
        names[player] = (
            members[key].label if key in members else file_spelling.get(key, meant.get(name, ""))
        )
        same[player] = first_of.setdefault(names[player], player)

    by_date: defaultdict[datetime.date | None, list[FiledGame]] = defaultdict(list)
    first_date = next((listed.date for listed in results.games if listed.date), None)
    for listed in results.games:
        by_date[first_date if one_event else listed.date].append(listed)
    keys = {player: name_key(name) for player, name in written.items()}
    nights = []
    for date, games in by_date.items():
        digest = _digest(games, keys)
        if len(first_of) < len(written):
            games = [_merge_spellings(listed, same, written) for listed in games]
        players = sorted({hand.player for listed in games for hand in listed.game.hands})
        nights.append(Night(date, games, results, {p: names[p] for p in players}, digest))
    return nights


def imported_before(nights: Sequence[Night]) -> list[list[Event]]:
    """List for each night the events that hold its games already, newest first."""
    by_digest = defaultdict(list)
    for event in Event.objects.exclude(source_digest="").order_by("-pk"):
        by_digest[event.source_digest].append(event)
    # On another date, the same few games are no repeat: Anna may well beat Bob again.
    return [
        [event for event in by_digest[night.digest] if night.date in (None, event.date)]
        for night in nights
    ]


def on_the_same_dates(nights: Sequence[Night], undated: datetime.date | None = None) -> list[Event]:
    """Return the imported events of which these nights may be a corrected version."""
    dates = {night.date or undated for night in nights}
    digests = {"", *(night.digest for night in nights)}
    return [e for e in Event.objects.all() if e.date in dates and e.source_digest not in digests]


def _merge_spellings(
    listed: FiledGame, same: Mapping[int, int], written: Mapping[int, str]
) -> FiledGame:
    seen: dict[int, int] = {}
    for hand in listed.game.hands:
        other = seen.setdefault(same[hand.player], hand.player)
        if other != hand.player:
            sentence = _(
                "%(one)s and %(other)s count as one member, but both play in this game. "
                "Change one of the names."
            )
            values = {"one": written[other], "other": written[hand.player]}
            raise Declined(sentence % values).at(line=listed.line)
    hands = tuple(replace(hand, player=same[hand.player]) for hand in listed.game.hands)
    return replace(listed, game=Game(hands, listed.game.detail))


def _digest(games: Sequence[FiledGame], keys: Mapping[int, str]) -> str:
    """Hash the games, whatever the file's format and the order of its rows and columns."""
    lines = ("\t".join(sorted(_hand_text(h, keys) for h in each.game.hands)) for each in games)
    return hashlib.sha256("\n".join(sorted(lines)).encode()).hexdigest()


def _hand_text(hand: Hand, keys: Mapping[int, str]) -> str:
    # Digests are stored, so a new field of `Hand` must add nothing here while it has its default.
    values = hand_to_json(hand) | {"player": keys[hand.player]}
    return "|".join(map(str, values.values()))

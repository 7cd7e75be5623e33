"""A results file as the events that it would become. Nothing here writes."""

import datetime
import hashlib
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from django.utils.translation import gettext as _

from rummitour.club.queries import members_by_key
from rummitour.engine import standings as engine
from rummitour.engine.games import Game
from rummitour.engine.names import name_key
from rummitour.engine.rules import Rules
from rummitour.events.models import Event
from rummitour.formats.results import FiledGame, Results
from rummitour.wording.refusals import Declined


@dataclass(frozen=True)
class Night:
    """`date` is the file's, if it has one. `digest` is the same for the same games."""

    date: datetime.date | None
    games: Sequence[FiledGame]
    results: Results
    names: Mapping[int, str]
    digest: str

    @cached_property
    def stages(self) -> dict[int, list[Game]]:
        """By their index in the file; a night has only those that it played."""
        found = defaultdict(list)
        for filed in self.games:
            found[filed.stage].append(filed.game)
        return dict(sorted(found.items()))

    @property
    def stage_names(self) -> list[str]:
        return [self.results.stage_names[index] for index in self.stages]

    @property
    def rack_count(self) -> int:
        return sum(len(filed.game.hands) for filed in self.games)

    def standings(self, rules: Rules) -> list[engine.Row]:
        entrants = [engine.Entrant(player, name) for player, name in self.names.items()]
        return engine.standings(entrants, [engine.Stage(g) for g in self.stages.values()], rules)


def nights_of(
    results: Results, one_event: bool = False, meant: Mapping[str, str] = {}
) -> list[Night]:
    """A night for each date, with the members' own spellings.

    `meant` gives, for a name in the file, the name of the player who was meant.
    """
    written = {entrant.id: entrant.name for entrant in results.entrants}
    members = members_by_key()
    spelt = {name_key(name): name for name in written.values()}
    first_of: dict[str, int] = {}
    names, same = {}, {}
    for player, name in written.items():
        key = name_key(meant.get(name, name))
        names[player] = (
            members[key].label if key in members else spelt.get(key, meant.get(name, ""))
        )
        same[player] = first_of.setdefault(names[player], player)

    by_date: defaultdict[datetime.date | None, list[FiledGame]] = defaultdict(list)
    first_date = next((filed.date for filed in results.games if filed.date), None)
    for filed in results.games:
        by_date[first_date if one_event else filed.date].append(filed)
    keys = {player: name_key(name) for player, name in written.items()}
    nights = []
    for date, games in by_date.items():
        digest = _digest(games, keys)
        if len(first_of) < len(written):
            games = [_with_one_player_each(filed, same, written) for filed in games]
        players = sorted({hand.player for filed in games for hand in filed.game.hands})
        nights.append(Night(date, games, results, {p: names[p] for p in players}, digest))
    return nights


def imported_before(nights: Sequence[Night]) -> list[list[Event]]:
    """For each night, the events that hold its games already, newest first."""
    by_digest = defaultdict(list)
    for event in Event.objects.exclude(source_digest="").order_by("-pk"):
        by_digest[event.source_digest].append(event)
    # On another date, the same few games are no repeat: Anna may well beat Bob again.
    return [
        [event for event in by_digest[night.digest] if night.date in (None, event.date)]
        for night in nights
    ]


def on_the_same_dates(nights: Sequence[Night], undated: datetime.date | None = None) -> list[Event]:
    """Imported events that these nights may be a corrected version of."""
    dates = {night.date or undated for night in nights}
    digests = {"", *(night.digest for night in nights)}
    return [e for e in Event.objects.all() if e.date in dates and e.source_digest not in digests]


def _with_one_player_each(
    filed: FiledGame, same: Mapping[int, int], written: Mapping[int, str]
) -> FiledGame:
    seen: dict[int, int] = {}
    for hand in filed.game.hands:
        other = seen.setdefault(same[hand.player], hand.player)
        if other != hand.player:
            sentence = _(
                "%(one)s and %(other)s count as one member, but both play in this game. "
                "Change one of the names."
            )
            values = {"one": written[other], "other": written[hand.player]}
            raise Declined(sentence % values).at(line=filed.line)
    hands = tuple(replace(hand, player=same[hand.player]) for hand in filed.game.hands)
    return replace(filed, game=Game(hands, filed.game.detail))


def _digest(games: Sequence[FiledGame], keys: Mapping[int, str]) -> str:
    """Whatever the file's format, and the order of its rows and columns."""
    lines = (
        "\t".join(
            sorted(
                f"{keys[h.player]}|{h.rack}|{h.opened.value}|{h.score}|{h.winner}"
                for h in filed.game.hands
            )
        )
        for filed in games
    )
    return hashlib.sha256("\n".join(sorted(lines)).encode()).hexdigest()

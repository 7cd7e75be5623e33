"""Games in a form that can be compared, whatever their source, detail and order of players."""

import datetime
import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from rummitour.club.queries import members_by_key
from rummitour.engine.games import Detail, Game, count_of
from rummitour.engine.names import name_key
from rummitour.engine.refusal import Refusal
from rummitour.engine.rules import Rules
from rummitour.engine.scoring import score_game
from rummitour.events.loading import load_states
from rummitour.events.models import Event
from rummitour.events.round_state import PlayedGame
from rummitour.events.state import EventState

# The `name_key` of each player in a game, sorted.
Company = tuple[str, ...]
# What each of a company lost, or None where only the winner is known.
Losses = tuple[int, ...] | None

# Two honest losses are equal about once in 2 ** 4 times.
_BITS_PER_LOSS = 4


class ComparedGame:
    """A game with its players in a fixed order. `people` maps its player numbers to keys."""

    __slots__ = ("_seats", "company", "game", "losses", "rules", "winners")

    def __init__(self, game: Game, rules: Rules, people: Mapping[int, str]) -> None:
        self.game, self.rules = game, rules
        keys = [people[hand.player] for hand in game.hands]
        self._seats = tuple(sorted(range(len(keys)), key=keys.__getitem__))
        self.company: Company = tuple(sorted(keys))
        self.winners, self.losses = self._outcome(rules)

    @property
    def bits(self) -> float:
        """How unlikely it is that the same players repeat this result, as a power of two."""
        size = len(self.company)
        return math.log2(size) + (_BITS_PER_LOSS * (size - 1) if self.losses else 0)

    def is_same(self, other: "ComparedGame") -> bool:
        """Tell whether the two agree in everything that both record, under either's rules."""
        if (self.company, self.winners) != (other.company, other.winners):
            return False
        if self.losses is None or other.losses is None:
            return True
        both_have_racks = self.game.detail is other.game.detail is Detail.RACKS
        if self.rules is other.rules and not both_have_racks:
            return self.losses == other.losses
        for rules in (self.rules, other.rules):
            try:
                if both_have_racks and self._counts(rules) == other._counts(rules):
                    return True
                if not both_have_racks and self.losses_under(rules) == other.losses_under(rules):
                    return True
            except Refusal:
                continue
        return False

    def differs_in_one_figure(self, other: "ComparedGame") -> bool:
        """Tell whether all losses but one agree. Two players have no second loss to agree in."""
        if (self.company, self.winners) != (other.company, other.winners) or len(self.company) < 3:
            return False
        return sum(a != b for a, b in zip(self.losses or (), other.losses or (), strict=False)) == 1

    def losses_under(self, rules: Rules) -> Losses:
        if rules is self.rules or self.game.detail is not Detail.RACKS:
            return self.losses
        try:
            return self._outcome(rules)[1]
        except Refusal:
            # These rules need a rack that the game's own rules replaced with a penalty.
            return self.losses

    def _counts(self, rules: Rules) -> list[int]:
        return [count_of(self.game.hands[seat], rules) for seat in self._seats]

    def _outcome(self, rules: Rules) -> tuple[tuple[bool, ...], Losses]:
        by_seat = score_game(self.game, rules)
        scores = [by_seat[seat] for seat in self._seats]
        winners = tuple([score.won for score in scores])
        if self.game.detail is Detail.WINNER:
            return winners, None
        # Winners count as 0, because an odd point between two of them goes by seat order.
        return winners, tuple([0 if score.won else score.tile_points or 0 for score in scores])


@dataclass(eq=False)
class StoredNight:
    """An event's games of one date. `free` has the indexes that no game of the sheet has met."""

    state: EventState
    date: datetime.date
    played: list[PlayedGame]
    games: list[ComparedGame]
    free: dict[int, None] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.free = dict.fromkeys(range(len(self.games)))

    @property
    def event(self) -> Event:
        return self.state.event

    @property
    def was_imported(self) -> bool:
        return bool(self.event.source_digest)

    @property
    def is_untouched(self) -> bool:
        return len(self.free) == len(self.games)


def stored_nights(event_ids: Iterable[int], rules: Rules) -> list[StoredNight]:
    """Load these events' nights, oldest first. `rules` are those of the sheet."""
    members, nights = members_by_key(), []
    for state in load_states(event_ids).values():
        keys = {serial: name_key(name) for serial, name in state.names.items()}
        # A quick game holds typed names, which may be old spellings of members' names.
        people = {serial: members[k].key if k in members else k for serial, k in keys.items()}
        own = rules if state.rules == rules else state.rules
        for date, played in state.games_by_date.items():
            games = [ComparedGame(each.game, own, people) for each in played]
            nights.append(StoredNight(state, date, played, games))
    return sorted(nights, key=lambda night: (night.date, night.event.pk))

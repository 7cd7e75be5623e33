"""The people who can be tapped as the players of an open game."""

from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from rummitour.club.models import Player
from rummitour.club.queries import members, members_by_key
from rummitour.club.short_names import short_member_names
from rummitour.engine.limits import MAX_NAME_LENGTH
from rummitour.engine.names import name_key, name_order, tidy_name
from rummitour.events.actions.open_games import Person
from rummitour.events.models import Entry
from rummitour.events.round_state import TableState
from rummitour.events.state import EventState

_GAMES_LOOKED_BACK = 200
_SHOWN_AT_FIRST = 12
_MAX_SHORT_LIST = 20
_NEWCOMER = "new:"


@dataclass(frozen=True)
class Candidate:
    """A person who can be chosen.

    Forms send `key`, which is "e" and a serial, "m" and a member's id, or "new:" and a name.
    """

    key: str
    name: str
    person: Person
    # The key that this player had before they were entered.
    member_key: str = ""

    @property
    def is_new(self) -> bool:
        return isinstance(self.person, Player) and self.person.pk is None


@dataclass(frozen=True)
class Candidates:
    """Everyone on offer, by key, with those who played most recently first."""

    offered: dict[str, Candidate]
    # A stored game may have a player who is not on offer, and an old form may name a member who
    # has been entered since.
    others: dict[str, Candidate]
    takes_newcomers: bool

    @property
    def groups(self) -> tuple[list[Candidate], list[Candidate]]:
        """The candidates to show at once, and the rest of a long list, sorted by name."""
        everyone = list(self.offered.values())
        shown = len(everyone) if len(everyone) <= _MAX_SHORT_LIST else _SHOWN_AT_FIRST
        return everyone[:shown], sorted(everyone[shown:], key=lambda each: name_order(each.name))

    def by_key(self, key: str) -> Candidate | None:
        if key.startswith(_NEWCOMER):
            return self.by_name(key.removeprefix(_NEWCOMER))
        return self.offered.get(key) or self.others.get(key)

    def by_name(self, name: str) -> Candidate | None:
        """Return the one with this name or else, where the event takes them, a newcomer."""
        name = tidy_name(name)
        if known := self._by_name_key.get(name_key(name)):
            return known
        # An archived member and an old spelling are in no list, but they are not newcomers.
        if member := self._members.get(name_key(name)):
            return self.by_key(f"m{member.pk}") or Candidate(_NEWCOMER + name, name, member)
        if self.takes_newcomers and 0 < len(name) <= MAX_NAME_LENGTH:
            return Candidate(_NEWCOMER + name, name, Player(name=name))
        return None

    @cached_property
    def _members(self) -> dict[str, Player]:
        return members_by_key() if self.takes_newcomers else {}

    @cached_property
    def _by_name_key(self) -> dict[str, Candidate]:
        return {name_key(each.name): each for each in self.offered.values()}


def players_of(state: EventState, table: TableState) -> Candidates:
    seated = [Candidate(entry_key(serial), state.names[serial], serial) for serial in table.seats]
    return Candidates({each.key: each for each in seated}, {}, takes_newcomers=False)


def entry_key(serial: int) -> str:
    return f"e{serial}"


def candidates_of(state: EventState, public: bool = False) -> Candidates:
    """Return the candidates of the desk's `state`. With `public`, they have their public names."""
    return state.cached(("candidates", public), lambda: _candidates(state, public))


def _candidates(state: EventState, public: bool) -> Candidates:
    club, names = state.event.club, (state.public if public else state).names
    takes_newcomers = state.event.features.players_join_by_playing
    latest = islice(reversed(state.open_games.values()), _GAMES_LOOKED_BACK)
    recent = [player for played in latest for player in played.players]
    offered: dict[str, Candidate] = {}
    others: dict[str, Candidate] = {}
    for serial in dict.fromkeys([*recent, *state.by_name]):
        entry = state.entries[serial]
        candidate = Candidate(entry_key(serial), names[serial], serial, f"m{entry.player_id}")
        anonymised = entry.player and entry.player.anonymised
        never_came = entry.status == Entry.Status.EXPECTED and not takes_newcomers
        gone = anonymised or never_came or state.ruled_out(serial)
        (others if gone else offered)[candidate.key] = candidate
        others[candidate.member_key] = candidate
    short = short_member_names(club) if public and club.short_public_names else {}
    for member in members() if takes_newcomers else ():
        if (key := f"m{member.pk}") not in others:
            offered[key] = Candidate(key, short.get(member.pk, member.label), member.freeze())
    return Candidates(offered, others, takes_newcomers)

"""Finding members who may be on the list twice."""

from collections import defaultdict
from typing import NamedTuple

from rummitour.club.cache import VersionedCache
from rummitour.club.models import Club, Player
from rummitour.engine.lookalikes import Likeness, Pair, lookalikes
from rummitour.engine.names import name_key
from rummitour.events.models import Entry, Event
from rummitour.leagues.models import DifferentPeople


class DuplicatePair(NamedTuple):
    """Two members with similar names. `busier` has been in more events, so is the one to keep."""

    busier: Player
    other: Player
    likeness: Likeness


_alike: VersionedCache[dict[Pair, Likeness]] = VersionedCache(1)


def likely_duplicates() -> list[DuplicatePair]:
    """Find members with similar names, unless they shared an event or are known to differ."""
    version = Club.current().version
    members = Player.objects.filter(merged_into=None, anonymised=False).in_bulk()
    alike = _alike.get(None, version, lambda: lookalikes({pk: p.name for pk, p in members.items()}))
    dismissed = set(DifferentPeople.objects.values_list("first", "second"))
    events = defaultdict(set)
    for player, event in Entry.objects.values_list("player", "event").order_by():
        events[player].add(event)
    found = []
    for pair, likeness in alike.items():
        if pair in dismissed or not members.keys() >= set(pair):
            continue
        one, other = sorted((members[pk] for pk in pair), key=lambda p: -len(events[p.pk]))
        if name_key(one.name) != name_key(other.name) and not events[one.pk] & events[other.pk]:
            found.append(DuplicatePair(one, other, likeness))
    return found


def shared_events(one: Player, other: Player) -> list[Event]:
    """Return the events that both members were in, including those in the bin."""
    return list(Event.everything.filter(entries__player=one).filter(entries__player=other))

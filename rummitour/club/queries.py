"""Reading the member list."""

from collections import Counter
from collections.abc import Mapping

from django.db.models import F

from rummitour.club.cache import VersionedCache
from rummitour.club.models import Club, Player
from rummitour.engine.names import name_key, name_order

_short_names: VersionedCache[dict[int, str]] = VersionedCache(1)


def members(archived: bool = False) -> list[Player]:
    players = Player.objects.filter(archived=archived, merged_into=None)
    return sorted(players, key=lambda player: name_order(player.label))


def members_by_key() -> dict[str, Player]:
    """Return the members by `name_key`. A merged member's name gives the member who was kept."""
    players = Player.objects.in_bulk()
    found = {}
    for player in players.values():
        kept = player
        while kept.merged_into_id:
            kept = players[kept.merged_into_id]
        found[player.key] = kept
    return found


def short_member_names(club: Club) -> dict[int, str]:
    """Return every member's short public name, by primary key.

    Equal names are told apart across the whole club, so a name means one person on every page.
    """

    def read() -> dict[int, str]:
        players = Player.objects.order_by(F("merged_into").asc(nulls_first=True), "pk")
        return _numbered({p.pk: p.name if p.anonymised else _shorten(p.name) for p in players})

    return _short_names.get(club.pk, club.version, read)


def short_names(names: Mapping[int, str]) -> dict[int, str]:
    """Shorten the names of players who are not members to a first name and an initial."""
    return _numbered({key: _shorten(name) for key, name in names.items()})


def _numbered(names: dict[int, str]) -> dict[int, str]:
    seen: Counter[str] = Counter()
    for key, name in names.items():
        seen[name_key(name)] += 1
        if (number := seen[name_key(name)]) > 1:
            names[key] = f"{name} ({number})"
    return names


def _shorten(name: str) -> str:
    surname, comma, given = (part.strip() for part in name.partition(","))
    words = [*given.split(), surname] if comma and surname and given else name.split()
    return f"{words[0]} {words[-1][0]}." if len(words) > 1 else name

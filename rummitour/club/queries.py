"""Reading the member list."""

from collections import Counter
from collections.abc import Mapping

from rummitour.club.models import Player
from rummitour.engine.names import name_key, name_order


def members(archived: bool = False) -> list[Player]:
    players = Player.objects.filter(archived=archived, merged_into=None)
    return sorted(players, key=lambda player: name_order(player.label))


def members_by_key() -> dict[str, Player]:
    """By `name_key`. A merged member's spelling leads to the member who was kept."""
    players = Player.objects.in_bulk()
    found = {}
    for player in players.values():
        kept = player
        while kept.merged_into_id:
            kept = players[kept.merged_into_id]
        found[player.key] = kept
    return found


def short_names(players: Mapping[int, Player], others: Mapping[int, str] = {}) -> dict[int, str]:
    """First name and initial, numbered where two would look alike. `others` are no members."""
    shortened = {key: p.name if p.anonymised else _shorten(p.name) for key, p in players.items()}
    shortened |= {key: _shorten(name) for key, name in others.items()}
    seen: Counter[str] = Counter()
    names = {}
    # The longest-standing member keeps the plain name, whichever event is shown.
    for key in sorted(shortened, key=lambda key: players[key].pk if key in players else key):
        short = shortened[key]
        seen[name_key(short)] += 1
        number = seen[name_key(short)]
        names[key] = short if number == 1 else f"{short} ({number})"
    return names


def _shorten(name: str) -> str:
    surname, comma, given = (part.strip() for part in name.partition(","))
    words = [*given.split(), surname] if comma and surname and given else name.split()
    return f"{words[0]} {words[-1][0]}." if len(words) > 1 else name

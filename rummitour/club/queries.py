"""Reading the member list."""

from rummitour.club.models import Player
from rummitour.engine.names import name_order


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

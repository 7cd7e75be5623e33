"""Reading the member list."""

from rummitour.club.models import MemberAlias, Player
from rummitour.engine.names import name_order


def members(archived: bool = False) -> list[Player]:
    players = Player.objects.filter(archived=archived, merged_into=None)
    return sorted(players, key=lambda player: name_order(player.label))


def members_by_key() -> dict[str, Player]:
    """Return the members by the `name_key` of their names and aliases.

    A merged member's name gives the member who was kept.
    """
    players = Player.objects.in_bulk()
    found = {}
    for player in players.values():
        kept = player
        while kept.merged_into_id:
            kept = players[kept.merged_into_id]
        found[player.key] = kept
    for key, player_id in MemberAlias.objects.values_list("key", "player"):
        if player_id in players:
            found.setdefault(key, found[players[player_id].key])
    return found

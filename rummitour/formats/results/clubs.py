"""Read the clubs in a rack list, which may show that one name stands for two people."""

from collections.abc import Mapping, Sequence

from rummitour.engine.names import name_key
from rummitour.engine.refusal import Refusal
from rummitour.formats.people import checked_name
from rummitour.formats.reading import Role
from rummitour.formats.results.collector import GameCollector, Key


def read_clubs(
    collector: GameCollector, players: Sequence[int | Refusal], games: Mapping[Key, list[int]]
) -> None:
    """Collect the clubs. A name in two clubs is a fault only at two tables in one round."""
    table, names = collector.table, collector.roster.names
    cells = table.column(Role.CLUB)
    seen: set[tuple[int, str]] = set()
    in_two_clubs = set()
    for position, (player, cell) in enumerate(zip(players, cells, strict=True)):
        if not cell or isinstance(player, Refusal) or (player, cell) in seen:
            continue
        seen.add((player, cell))
        try:
            club = checked_name(cell)
        except Refusal as refusal:
            collector.faults.add(refusal, **table.place_in(Role.CLUB, position))
            continue
        if club and name_key(first := collector.clubs.setdefault(player, club)) != name_key(club):
            in_two_clubs.add(player)
            note = Refusal("note_two_clubs", club=club, first=first)
            collector.notes.add(note, line=table.lines[position], player=names[player])

    seats: dict[tuple[object, ...], tuple[Key, int]] = {}
    for key, positions in games.items() if in_two_clubs and table.has(Role.ROUND) else ():
        for position in positions:
            if isinstance(player := players[position], int) and player in in_two_clubs:
                other, at = seats.setdefault((key[:3], player), (key, position))
                if other.table != key.table and _differ(cells[at], cells[position]):
                    fault = Refusal("namesakes", name=names[player], other=table.lines[at])
                    collector.faults.add(fault, line=table.lines[position])


def _differ(club: str, other: str) -> bool:
    return bool(club and other) and name_key(club) != name_key(other)

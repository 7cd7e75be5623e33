"""The hash that an imported event keeps of its sheet, and the old names that it can confirm."""

import hashlib
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import combinations, permutations

from django.db.models import Count

from rummitour.club.models import Player
from rummitour.engine.games import Game, Hand
from rummitour.engine.names import name_key
from rummitour.events.game_data import hand_to_json, stored_games
from rummitour.events.models import Event

_MAX_EVENTS, _MAX_GAMES_AN_EVENT = 60, 400
_MAX_RENAMED_AN_EVENT = 2
# The search stops after hashing this many games, which takes about a third of a second.
_MAX_GAMES_HASHED = 100_000

# Each game's hands, as the player's number and the text of the rest.
_Texts = Sequence[Sequence[tuple[int, str]]]


def source_digest(games: Iterable[Game], keys: Mapping[int, str]) -> str:
    """Hash the games and the names as written, whatever the order of rows and columns."""
    return _digest(_texts(games), keys)


def renamed_since_import(unknown: Collection[str], present: Collection[int]) -> dict[str, Player]:
    """Find the members who had these names when an earlier sheet was imported.

    The first release kept no old names, but an event's digest still fits only the names of its
    sheet. The members in `present` are in today's sheet, and so are not tried.
    """
    names = {name_key(name): name for name in unknown}
    found: dict[str, Player] = {}
    events = Event.objects.exclude(source_digest="").annotate(size=Count("games"))
    budget = _MAX_GAMES_HASHED
    for event in events.filter(size__lte=_MAX_GAMES_AN_EVENT)[:_MAX_EVENTS] if names else ():
        entries = event.entries.select_related("player")
        members = {entry.serial: entry.player for entry in entries if entry.player}
        absent = [serial for serial, member in members.items() if member.pk not in present]
        if not absent or len(members) < len(entries):
            continue
        texts = _texts(game for _number, game in stored_games(event.games.all()))
        keys = {serial: member.key for serial, member in members.items()}
        for guess in _guesses(absent, list(names)):
            if (budget := budget - len(texts) - 1) < 0:
                return found
            if _digest(texts, keys | guess) == event.source_digest:
                found |= {names[key]: members[serial] for serial, key in guess.items()}
                break
    return found


def _guesses(serials: list[int], keys: list[str]) -> Iterator[dict[int, str]]:
    for count in range(_MAX_RENAMED_AN_EVENT + 1):
        for renamed in combinations(serials, count):
            for old_keys in permutations(keys, count):
                yield dict(zip(renamed, old_keys, strict=True))


def _texts(games: Iterable[Game]) -> _Texts:
    return [[(hand.player, _hand_text(hand)) for hand in game.hands] for game in games]


def _hand_text(hand: Hand) -> str:
    # Digests are stored, so a new field of `Hand` must add nothing here while it has its default.
    return "|".join(map(str, (hand_to_json(hand) | {"player": ""}).values()))


def _digest(games: _Texts, keys: Mapping[int, str]) -> str:
    lines = ("\t".join(sorted([keys[player] + text for player, text in game])) for game in games)
    return hashlib.sha256("\n".join(sorted(lines)).encode()).hexdigest()

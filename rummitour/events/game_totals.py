"""Adding up a long list of games without scoring all of them again after each save."""

import threading
from collections import defaultdict
from collections.abc import Sequence

from cachetools import LRUCache, cached

from rummitour.engine.games import Game
from rummitour.engine.rules import Rules
from rummitour.engine.tally import Tallies, Tally, add_up, pooled

_BLOCK = 100


def game_totals(games: Sequence[Game], rules: Rules) -> dict[int, Tally]:
    """Return each player's tally of these games. Full blocks of games come from a cache."""
    parts = defaultdict(list)
    for start in range(0, len(games), _BLOCK):
        block = tuple(games[start : start + _BLOCK])
        tallies = _cached_add_up(block, rules)[1] if len(block) == _BLOCK else add_up(block, rules)
        for player, tally in tallies.items():
            parts[player].append(tally)
    return {player: pooled(tallies) for player, tallies in parts.items()}


# A reloaded event reuses its unchanged game objects, and their ids are quicker to hash than their
# racks. The cached value holds the games, so that no other object can get one of those ids.
@cached(LRUCache(200), lambda games, rules: (*map(id, games), rules), threading.Lock())
def _cached_add_up(games: Sequence[Game], rules: Rules) -> tuple[Sequence[Game], Tallies]:
    return games, add_up(games, rules)

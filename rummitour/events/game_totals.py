"""Adding up a long list of games without scoring all of them again after each save."""

import threading
from collections import defaultdict
from collections.abc import Sequence

from cachetools import LRUCache, cached

from rummitour.engine.games import Game
from rummitour.engine.rules import Rules
from rummitour.engine.tally import Tallies, Tally, add_up, pooled

_LONG_LIST = 100
_GROUPS = 61


def game_totals(games: Sequence[Game], rules: Rules) -> dict[int, Tally]:
    """Return each player's tally of these games.

    A long list is split into groups whose tallies are cached. A game's group does not depend on its
    place in the list, so a new or corrected game changes only one or two groups.
    """
    if len(games) < _LONG_LIST:
        return dict(add_up(games, rules))
    groups, parts = defaultdict(list), defaultdict(list)
    for game in games:
        groups[id(game) % _GROUPS].append(game)
    for group in groups.values():
        for player, tally in _cached_add_up(group, rules)[1].items():
            parts[player].append(tally)
    return {player: pooled(tallies) for player, tallies in parts.items()}


# A reloaded event reuses its unchanged game objects, and their ids are quicker to hash than their
# racks. The cached value holds the games, so that no other object can get one of those ids.
@cached(LRUCache(8 * _GROUPS), lambda games, rules: (*map(id, games), rules), threading.Lock())
def _cached_add_up(games: Sequence[Game], rules: Rules) -> tuple[Sequence[Game], Tallies]:
    return games, add_up(games, rules)

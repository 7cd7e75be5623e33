"""A cache of each event's results, summarised by member for seasons, ratings and records.

A summary holds no names, so renaming a member leaves it valid. A merge changes whose games they
are, so it renews the versions of the events concerned.
"""

import math
import threading
from collections.abc import Mapping

from cachetools import Cache

from rummitour.engine.nights import NightResult
from rummitour.engine.scoring import score_game
from rummitour.engine.standings import Award
from rummitour.events.loading import load_states
from rummitour.events.state import EventState

# Whole states are large, so only this many are in memory at a time.
_BATCH = 50

# It has no size limit, because the ratings need every event of the club at once.
_summaries: Cache[int, tuple[str, NightResult]] = Cache(math.inf)
_lock = threading.Lock()


def results_of(versions: Mapping[int, str]) -> dict[int, NightResult]:
    """Return the summaries of events given as {primary key: results version}.

    Do not call it while changing one of them: it would cache data that may be rolled back.
    """
    with _lock:
        stale = [pk for pk, version in versions.items() if _summaries.get(pk, ("",))[0] != version]
        for start in range(0, len(stale), _BATCH):
            for pk, state in load_states(stale[start : start + _BATCH]).items():
                _summaries[pk] = state.event.results_version, summarise(state)
        return {pk: _summaries[pk][1] for pk in versions}


def clear_cache() -> None:
    """Empty the cache, as a restart does."""
    with _lock:
        _summaries.clear()


def summarise(state: EventState) -> NightResult:
    ids = {serial: entry.player_id or -serial for serial, entry in state.entries.items()}
    rules = state.rules
    games, awards = [], []
    jokers: dict[int, int] = {}
    for number in range(1, state.stage.number + 1):
        stage = state.engine_stage(number)
        for game in stage.games:
            games.append([s._replace(player=ids[s.player]) for s in score_game(game, rules)])
            for hand in game.hands:
                if hand.rack and hand.rack.jokers:
                    jokers[ids[hand.player]] = jokers.get(ids[hand.player], 0) + hand.rack.jokers
        awards += [Award(ids[award.player], award.wins, award.points) for award in stage.awards]
        if rules.bye_wins or rules.bye_points:
            awards += [
                Award(ids[player], rules.bye_wins, rules.bye_points) for player in stage.byes
            ]
    ranks = {ids[row.player]: row.rank for row in state.standings() if row.rank}
    guests = [ids[serial] for serial, entry in state.entries.items() if entry.guest]
    return NightResult(games, awards, ranks, guests, jokers)

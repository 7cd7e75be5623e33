"""Each event's `NightResult`, kept by the event's own stamp.

A digest holds no name, so a change to the member list leaves it alone. A merge changes whose
games they are, and renews the stamps of the events that it touches.
"""

import gc
import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, nullcontext
from typing import Any

from rummitour.engine.nights import NightResult
from rummitour.engine.scoring import Score, score_game
from rummitour.engine.standings import Award
from rummitour.events.loading import load_states
from rummitour.events.state import EventState

# Whole states are large, so only this many are in memory at a time.
_BATCH = 50

_digests: dict[int, tuple[str, NightResult]] = {}
_lock = threading.Lock()


def results_of(stamps: Mapping[int, str]) -> dict[int, NightResult]:
    """For events given as {primary key: stamp}. Never call it while changing one of them."""
    with _lock:
        stale = [pk for pk, stamp in stamps.items() if _digests.get(pk, ("",))[0] != stamp]
        with _collector_paused() if len(stale) > _BATCH else nullcontext():
            for start in range(0, len(stale), _BATCH):
                for pk, state in load_states(stale[start : start + _BATCH]).items():
                    _digests[pk] = state.event.stamp, digest(state)
        return {pk: _digests[pk][1] for pk in stamps}


@contextmanager
def _collector_paused() -> Iterator[None]:
    """Games hold no cycles, and looking for some takes a third of the time of a long history."""
    running = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if running:
            gc.enable()


def forget() -> None:
    """As after a restart."""
    with _lock:
        _digests.clear()


def digest(state: EventState) -> NightResult:
    ids = {serial: entry.player_id or -serial for serial, entry in state.entries.items()}
    rules = state.rules
    games, awards = [], []
    jokers: dict[int, int] = {}
    for number in range(1, state.stage.number + 1):
        stage = state.engine_stage(number)
        for game in stage.games:
            games.append([Score(ids[score[0]], *score[1:]) for score in score_game(game, rules)])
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


def to_json(result: NightResult) -> dict[str, Any]:
    """What a closed season's table rests on."""
    return {
        "games": [[list(score) for score in scores] for scores in result.games],
        "awards": [[award.player, award.wins, award.points] for award in result.awards],
        "ranks": [list(pair) for pair in sorted(result.ranks.items())],
        "guests": sorted(result.guests),
    }


def from_json(data: dict[str, Any]) -> NightResult:
    return NightResult(
        [[Score(*score) for score in scores] for scores in data["games"]],
        [Award(*award) for award in data["awards"]],
        dict(data["ranks"]),
        data["guests"],
    )

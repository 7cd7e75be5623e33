"""The club's ratings, recomputed from the first night that has changed."""

import threading
from dataclasses import dataclass
from typing import NamedTuple

from cachetools import Cache

from rummitour.engine.ratings import START, Rater, Rating
from rummitour.events.state import EventState
from rummitour.leagues.history import EventResult, history


class RatingStep(NamedTuple):
    """One night, and its players' ratings after it."""

    night: EventResult
    after: dict[int, Rating]


@dataclass(frozen=True)
class Ratings:
    steps: list[RatingStep]
    now: dict[int, Rating]

    @property
    def players(self) -> set[int]:
        return set().union(*(step.night.result.tallies for step in self.steps))

    def last_changes(self) -> dict[int, int]:
        """Return how much the latest night changed the rating of each of its players."""
        before = {pk: each.shown for step in self.steps[:-1] for pk, each in step.after.items()}
        last = self.steps[-1].after if self.steps else {}
        return {pk: each.shown - before.get(pk, START) for pk, each in last.items()}


# There are two lists of steps, because visitors' ratings use only the public nights.
_steps: Cache[bool, list[RatingStep]] = Cache(2)
_lock = threading.Lock()


def club_ratings(public: bool) -> Ratings:
    nights = history(public)
    rater = Rater()
    with _lock:
        known = max(
            (_unchanged_ratings(steps, nights) for steps in _steps.values()), key=len, default=[]
        )
        steps: list[RatingStep] = []
        now: dict[int, Rating] = {}
        for index, night in enumerate(nights):
            after = known[index] if index < len(known) else rater.after(night.result.games, now)
            steps.append(RatingStep(night, after))
            now |= after
        _steps[public] = steps
    return Ratings(steps, now)


def clear_cache() -> None:
    """Empty the cache, as a restart does."""
    with _lock:
        _steps.clear()


def order_by_rating(state: EventState) -> list[int]:
    """Return the serials by rating, best first. An unrated player counts as average."""
    ratings = club_ratings(public=False).now

    def key(serial: int) -> tuple[float, int]:
        entry = state.entries[serial]
        rating = ratings.get(entry.player_id or 0)
        return -(rating.strength if rating else START), entry.start_number

    return sorted(state.entries, key=key)


def _unchanged_ratings(
    steps: list[RatingStep], nights: list[EventResult]
) -> list[dict[int, Rating]]:
    same = []
    for step, night in zip(steps, nights, strict=False):
        then, now = step.night.result.games, night.result.games
        if then is not now and then != now:
            break
        same.append(step.after)
    return same

"""The round clock as a page shows it."""

from dataclasses import dataclass

from rummitour.events.actions.room import seconds_left
from rummitour.events.models import Event


@dataclass(frozen=True)
class Clock:
    """A clock's state. While it runs, the page counts down to `ends_at`, in server milliseconds."""

    shown: str
    ends_at: int | None
    paused: bool

    @property
    def started(self) -> bool:
        return self.paused or self.ends_at is not None


def clock_of(event: Event) -> Clock:
    minutes, seconds = divmod(seconds_left(event), 60)
    ends_at = round(event.clock_ends_at.timestamp() * 1000) if event.clock_ends_at else None
    return Clock(f"{minutes}:{seconds:02}", ends_at, event.clock_seconds_left is not None)

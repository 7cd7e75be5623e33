"""Finding seasons, and naming their players."""

import datetime
from collections.abc import Iterable
from typing import NamedTuple

from django.db.models import Count, Max, Min, Q

from rummitour.club.models import Club, Player
from rummitour.club.queries import short_member_names
from rummitour.engine.names import name_key
from rummitour.events.models import Event
from rummitour.leagues.models import Season


class SeasonSpan(NamedTuple):
    """A season with its first and last dates, which are the day it began while it has no night."""

    season: Season
    first: datetime.date
    last: datetime.date
    nights: int


def season_spans() -> list[SeasonSpan]:
    """Open seasons first, and the latest first among them."""
    kept = Q(nights__event__discarded=False)
    seasons = Season.objects.annotate(
        first=Min("nights__event__date", filter=kept),
        last=Max("nights__event__date", filter=kept),
        size=Count("nights", filter=kept),
    )
    found = [
        SeasonSpan(s, s.first or s.started_on, s.last or s.started_on, s.size) for s in seasons
    ]
    return sorted(found, key=lambda s: (not s.season.closed, s.last, s.season.pk), reverse=True)


def public_seasons() -> list[Season]:
    """The running one first."""
    return [span.season for span in season_spans() if span.season.public]


def running_season() -> Season | None:
    return next((span.season for span in season_spans() if not span.season.closed), None)


def season_for(date: datetime.date) -> Season | None:
    """The running season, unless the date lies before it and belongs to an earlier one."""
    every = season_spans()
    if not every or (running := every[0]).season.closed:
        return None
    if date >= running.first:
        return running.season
    earlier = [span for span in every[1:] if span.nights and date <= span.last]
    if not earlier:
        return running.season
    # A closed season has had its champion, and takes no night without being reopened.
    return next((s.season for s in earlier if s.first <= date and not s.season.closed), None)


def season_of(event: Event) -> Season | None:
    return Season.objects.filter(nights__event=event).first()


def find_season(name_or_slug: str) -> Season | None:
    """A name comes first, because it can be changed to what is another season's slug."""
    seasons, key = list(Season.objects.all()), name_key(name_or_slug)
    named = [season for season in seasons if name_key(season.name) == key]
    return next(iter(named or [season for season in seasons if season.slug == key]), None)


def names_of(players: Iterable[int], public: bool) -> dict[int, str]:
    """By primary key. A closed season may name a member who has since been merged."""
    everyone = Player.objects.in_bulk()
    kept = {}
    for pk in players:
        player = everyone[pk]
        while player.merged_into_id:
            player = everyone[player.merged_into_id]
        kept[pk] = player
    if public and (club := Club.current()).short_public_names:
        short = short_member_names(club)
        return {pk: short[player.pk] for pk, player in kept.items()}
    return {pk: player.label for pk, player in kept.items()}

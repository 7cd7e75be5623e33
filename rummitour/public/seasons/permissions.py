"""Decides which seasons a visitor may see. A view asks here before it looks in any cache."""

from django.http import Http404, HttpRequest

from rummitour.leagues.models import Season
from rummitour.web.access import is_staff


def visible_season(request: HttpRequest, slug: str) -> Season:
    """Return the season, or raise 404 if this visitor may not see it."""
    season = Season.objects.filter(slug=slug).first()
    if season and (season.public or is_staff(request)):
        return season
    raise Http404


def require_public_league(request: HttpRequest) -> None:
    """Hide profiles, ratings and records from visitors unless a season is public."""
    if not (Season.objects.filter(public=True).exists() or is_staff(request)):
        raise Http404

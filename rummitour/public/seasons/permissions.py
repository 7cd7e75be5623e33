"""Which seasons a visitor may see. Ask here first, and only then look in a cache."""

from django.http import Http404, HttpRequest

from rummitour.leagues.models import Season
from rummitour.web.access import is_staff


def visible_season(request: HttpRequest, slug: str) -> Season:
    """To those who may not see it, a season does not exist."""
    season = Season.objects.filter(slug=slug).first()
    if season and (season.public or is_staff(request)):
        return season
    raise Http404


def require_public_league(request: HttpRequest) -> None:
    """Players' pages, ratings and records are public only in a club with a public season."""
    if not (Season.objects.filter(public=True).exists() or is_staff(request)):
        raise Http404

"""The public addresses of files and of JSON. Whoever asks, they hold only public names."""

from collections.abc import Callable, Hashable

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from rummitour.club.models import Club
from rummitour.events.loading import state_of
from rummitour.events.models import Event
from rummitour.events.state import EventState
from rummitour.leagues.history import season_version
from rummitour.leagues.queries import public_seasons
from rummitour.public.permissions import visible_event
from rummitour.public.seasons.permissions import visible_season
from rummitour.reports import json_feeds
from rummitour.reports.files import season_file, standings_file
from rummitour.reports.responses import file_response
from rummitour.reports.seasons.league_reports import season_nights_report, season_report
from rummitour.reports.standings import StandingsFilter, club_report, event_report, has_clubs
from rummitour.web.access import for_anyone, is_staff
from rummitour.web.error_pages import notice
from rummitour.wording.refusals import Declined

_FORMATS = ("json", "csv", "xlsx", "pdf")
_FOR_OTHER_SITES = {
    "Access-Control-Allow-Origin": "*",
    "Access-Control-Allow-Headers": "If-None-Match",
    "Access-Control-Expose-Headers": "ETag",
    "Access-Control-Max-Age": "86400",
}

_read_only = require_http_methods(["GET", "HEAD", "OPTIONS"])


def asked_standings(request: HttpRequest, state: EventState) -> tuple[StandingsFilter, bool]:
    """Which standings the address names, and whether by club."""
    if request.GET.get("by") == "club" and has_clubs(state):
        return StandingsFilter(), True
    asked = (request.GET.get(key, "") for key in ("after", "category", "per"))
    return StandingsFilter.asked(state, *asked), False


@for_anyone
@_read_only
def event_download(request: HttpRequest, slug: str, format: str) -> HttpResponse:
    event = visible_event(request, slug)
    if format not in _FORMATS:
        raise Http404
    state = state_of(event).public
    view, by_club = asked_standings(request, state)

    def make() -> bytes:
        if format != "json":
            return standings_file(state, format, view, by_club)
        report = club_report(state) if by_club else event_report(state, view)
        return json_feeds.encoded(json_feeds.standings_feed(state, report))

    return _results(request, event, f"standings.{format}", (view, by_club), make)


@for_anyone
@_read_only
def event_games(request: HttpRequest, slug: str) -> HttpResponse:
    event = visible_event(request, slug)

    def make() -> bytes:
        return json_feeds.encoded(json_feeds.games_feed(state_of(event).public))

    return _results(request, event, "games.json", None, make)


@for_anyone
@_read_only
def event_rounds(request: HttpRequest, slug: str) -> HttpResponse:
    event = visible_event(request, slug)

    def make() -> bytes:
        return json_feeds.encoded(json_feeds.rounds_feed(state_of(event).public))

    version = event.state_key
    return _send(request, f"{slug}-rounds.json", "event", version, make, event.is_public)


@for_anyone
@_read_only
def season_download(request: HttpRequest, slug: str, format: str) -> HttpResponse:
    season = visible_season(request, slug)
    if format not in _FORMATS:
        raise Http404
    by_night = request.GET.get("by") == "night"

    def make() -> bytes:
        if format != "json":
            return season_file(season, format, True, by_night)
        report = (season_nights_report if by_night else season_report)(season, True)
        return json_feeds.encoded(json_feeds.season_feed(season, report))

    name, key = f"{slug}-standings.{format}", ("season", by_night)
    return _send(request, name, key, season_version(season), make, season.public)


@for_anyone
@_read_only
def club_index(request: HttpRequest) -> HttpResponse:
    club, events = Club.current(), Event.objects.filter(visibility=Event.Visibility.PUBLIC)
    seasons = public_seasons()
    version = (
        club.version,
        *events.values_list("results_version"),
        *(season.pk for season in seasons),
    )

    def make() -> bytes:
        return json_feeds.encoded(json_feeds.club_feed(club, events, seasons))

    return _send(request, "club.json", None, version, make, public=True)


def _results(
    request: HttpRequest, event: Event, name: str, key: Hashable, make: Callable[[], bytes]
) -> HttpResponse:
    """For what visitors may not have while the standings are held back."""
    if event.standings_held and not is_staff(request) and request.method != "OPTIONS":
        if name.endswith(".json"):
            headers = _FOR_OTHER_SITES if event.is_public else {}
            return JsonResponse({"error": "standings_held"}, status=404, headers=headers)
        advice = _("The organiser is keeping the standings back for now. Please try again later.")
        return notice(_("Not published yet"), advice, 404)
    version = event.state_key
    return _send(request, f"{event.slug}-{name}", ("event", key), version, make, event.is_public)


def _send(
    request: HttpRequest,
    name: str,
    key: Hashable,
    version: Hashable,
    make: Callable[[], bytes],
    public: bool,
) -> HttpResponse:
    """Browsers give another site's script no answer with "*" if they sent our cookies for it."""
    if request.method == "OPTIONS":
        response = HttpResponse(status=204)
    else:
        try:
            response = file_response(request, name, key, version, make)
        except Declined as refusal:
            return notice(_("This file could not be made"), refusal.sentence, 409)
    if public:
        for header, value in _FOR_OTHER_SITES.items():
            response[header] = value
    return response

"""The public addresses of files and of JSON. Whoever asks, they hold only public names."""

from collections.abc import Callable, Hashable

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from rummitour.club.models import Club
from rummitour.events.loading import state_of
from rummitour.events.models import Event
from rummitour.events.state import EventState
from rummitour.leagues.queries import public_seasons
from rummitour.publishing.downloads import feeds
from rummitour.publishing.downloads.files import season_file, standings_file
from rummitour.publishing.downloads.responses import file_response
from rummitour.publishing.event_reports import View, club_report, event_report, has_clubs
from rummitour.publishing.seasons.reports import season_nights_report, season_report, season_stamp
from rummitour.publishing.seasons.visiting import visible_season
from rummitour.publishing.visiting import is_staff, visible_event
from rummitour.web.access import for_anyone
from rummitour.web.errors import notice
from rummitour.wording.refusals import Declined

_FORMATS = ("json", "csv", "xlsx", "pdf")
_FOR_OTHER_SITES = {
    "Access-Control-Allow-Origin": "*",
    "Access-Control-Allow-Headers": "If-None-Match",
    "Access-Control-Expose-Headers": "ETag",
    "Access-Control-Max-Age": "86400",
}

_read_only = require_http_methods(["GET", "HEAD", "OPTIONS"])


def asked_standings(request: HttpRequest, state: EventState) -> tuple[View, bool]:
    """Which standings the address names, and whether by club."""
    if request.GET.get("by") == "club" and has_clubs(state):
        return View(), True
    asked = (request.GET.get(key, "") for key in ("after", "category", "per"))
    return View.asked(state, *asked), False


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
        return feeds.encoded(feeds.standings_feed(state, report))

    return _results(request, event, f"standings.{format}", (view, by_club), make)


@for_anyone
@_read_only
def event_games(request: HttpRequest, slug: str) -> HttpResponse:
    event = visible_event(request, slug)

    def make() -> bytes:
        return feeds.encoded(feeds.games_feed(state_of(event).public))

    return _results(request, event, "games.json", None, make)


@for_anyone
@_read_only
def event_rounds(request: HttpRequest, slug: str) -> HttpResponse:
    event = visible_event(request, slug)

    def make() -> bytes:
        return feeds.encoded(feeds.rounds_feed(state_of(event).public))

    stamp = (event.stamp, event.club.stamp)
    return _send(request, f"{slug}-rounds.json", "event", stamp, make, event.is_public)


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
        return feeds.encoded(feeds.season_feed(season, report))

    name, key = f"{slug}-standings.{format}", ("season", by_night)
    return _send(request, name, key, season_stamp(season), make, season.public)


@for_anyone
@_read_only
def club_index(request: HttpRequest) -> HttpResponse:
    club, events = Club.current(), Event.objects.filter(visibility=Event.Visibility.PUBLIC)
    seasons = public_seasons()
    stamp = (club.stamp, *events.values_list("stamp"), *(season.pk for season in seasons))

    def make() -> bytes:
        return feeds.encoded(feeds.club_feed(club, events, seasons))

    return _send(request, "club.json", None, stamp, make, public=True)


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
    stamp = (event.stamp, event.club.stamp)
    return _send(request, f"{event.slug}-{name}", ("event", key), stamp, make, event.is_public)


def _send(
    request: HttpRequest,
    name: str,
    key: Hashable,
    stamp: Hashable,
    make: Callable[[], bytes],
    public: bool,
) -> HttpResponse:
    """Browsers give another site's script no answer with "*" if they sent our cookies for it."""
    if request.method == "OPTIONS":
        response = HttpResponse(status=204)
    else:
        try:
            response = file_response(request, name, key, stamp, make)
        except Declined as refusal:
            return notice(_("This file could not be made"), refusal.sentence, 409)
    if public:
        for header, value in _FOR_OTHER_SITES.items():
            response[header] = value
    return response

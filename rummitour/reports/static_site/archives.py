"""Packs a static site into a zip file, or an event into one HTML file.

Every link is relative and names its file, so that a site also works from a folder.
"""

import base64
import io
import zipfile
from collections.abc import Callable, Sequence

from django.conf import settings
from django.db.models import QuerySet

from rummitour.club.models import Club
from rummitour.events.loading import load_states
from rummitour.events.models import Event
from rummitour.events.state import EventState
from rummitour.formats.report import as_csv
from rummitour.leagues.models import Season
from rummitour.leagues.queries import public_seasons
from rummitour.reports.pdf import club_logo
from rummitour.reports.public_event import PublicEvent, public_event
from rummitour.reports.seasons.league_reports import season_report
from rummitour.reports.standings import event_report
from rummitour.reports.static_site.pages import (
    EventWithWinners,
    PageAssets,
    club_page,
    event_page,
    open_game_pages,
    season_page,
    winners_of,
)

_STYLESHEETS = ("base", "controls", "figures", "site")
_EVENTS_IN_MEMORY = 10


def event_html(state: EventState) -> bytes:
    club, png = state.event.club, club_logo()
    logo = f"data:image/png;base64,{base64.b64encode(png).decode()}" if png else ""
    return event_page(public_event(state), PageAssets(club, logo, style=_style())).encode()


def event_site(state: EventState) -> bytes:
    return _zipped(lambda site: site.add_event(public_event(state), ""))


def season_site(season: Season) -> bytes:
    """Return the season's site, in which only the public nights get a page."""
    nights = Event.objects.public().filter(night__season=season)
    return _zipped(lambda site: site.add_season(season, site.add_events(nights), ""))


def club_site() -> bytes:
    def fill(site: _Site) -> None:
        events, seasons = site.add_events(Event.objects.public()), public_seasons()
        for season in seasons:
            nights = set(season.nights.values_list("event", flat=True))
            listed = [each for each in events if each[0].pk in nights]
            site.add_season(season, listed, f"seasons/{season.slug}/")
        site.add("index.html", club_page(seasons, events, site.assets("")))

    return _zipped(fill)


class _Site:
    """Writes a site's files into a zip archive. A `folder` is empty or ends with a slash."""

    def __init__(self, archive: zipfile.ZipFile, club: Club) -> None:
        self._archive, self._club, self._logo = archive, club, club_logo()
        self.add("style.css", _style())
        if self._logo:
            self.add("logo.png", self._logo)

    def add(self, path: str, content: str | bytes) -> None:
        entry = zipfile.ZipInfo(path, self._club.today().timetuple()[:6])
        # By default only the owner could read it, and a web host would answer 403.
        entry.external_attr = 0o100644 << 16
        self._archive.writestr(entry, content, zipfile.ZIP_DEFLATED)

    def assets(self, folder: str) -> PageAssets:
        root = "../" * folder.count("/")
        return PageAssets(self._club, f"{root}logo.png" if self._logo else "", root)

    def add_event(self, state: PublicEvent, folder: str) -> None:
        self.add(f"{folder}index.html", event_page(state, self.assets(folder)))
        for name, page in open_game_pages(state, self.assets(folder)):
            self.add(folder + name, page)
        if not state.held:
            self.add(f"{folder}standings.csv", as_csv(event_report(state), bom=True))

    def add_events(self, events: QuerySet[Event]) -> list[EventWithWinners]:
        listed, keys = [], list(events.values_list("pk", flat=True))
        for first in range(0, len(keys), _EVENTS_IN_MEMORY):
            states = load_states(keys[first : first + _EVENTS_IN_MEMORY])
            for state in map(public_event, states.values()):
                if state.event.is_public:
                    self.add_event(state, f"events/{state.event.slug}/")
                    listed.append((state.event, winners_of(state)))
        return listed

    def add_season(self, season: Season, nights: Sequence[EventWithWinners], folder: str) -> None:
        self.add(f"{folder}index.html", season_page(season, nights, self.assets(folder)))
        self.add(f"{folder}standings.csv", as_csv(season_report(season, public=True), bom=True))


def _zipped(fill: Callable[[_Site], None]) -> bytes:
    file, club = io.BytesIO(), Club.current()
    with zipfile.ZipFile(file, "w") as archive:
        fill(_Site(archive, club))
    return file.getvalue()


def _style() -> str:
    folder = settings.PACKAGE_DIR / "static" / "css"
    return "".join((folder / f"{name}.css").read_text("utf-8") for name in _STYLESHEETS)

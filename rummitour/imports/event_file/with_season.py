"""Event files together with their season, for the commands and the browser."""

from dataclasses import dataclass, field

from django.db import transaction
from django.utils.translation import gettext as _

from rummitour.club.actions.transactions import lock_club
from rummitour.club.bulk import ProgressCallback, no_progress
from rummitour.club.models import User
from rummitour.club.snapshots import snapshot_read
from rummitour.engine.season_rules import SeasonRules, settings_of, with_settings
from rummitour.events.models import Event
from rummitour.imports.event_file.duplicates import earlier_version, identical_event
from rummitour.imports.event_file.history import read_settings
from rummitour.imports.event_file.import_event import store_event
from rummitour.imports.event_file.reading import ParsedEvent, read_name
from rummitour.imports.event_file.writing import as_bytes, event_document
from rummitour.leagues.actions.seasons import add_night, create_season, remove_night
from rummitour.leagues.models import Season
from rummitour.leagues.queries import find_season, season_of


@dataclass(frozen=True)
class ImportedEvent:
    """Unless `new`, the event was here already. `remarks` say what is not as in the file."""

    event: Event
    new: bool = True
    is_copy: bool = False
    remarks: list[str] = field(default_factory=list)


def export_event(event: Event) -> bytes:
    with snapshot_read():
        about = None
        if season := season_of(event):
            settings = settings_of(season.rules)
            about = {"name": season.name, "public": season.public, "settings": settings}
        return as_bytes(event_document(event, about))


def season_in(filed: ParsedEvent) -> Season | None:
    """Unsaved."""
    node = filed.root.get("season", None)
    if node.value is None:
        return None
    place = node.only("name", "public", "settings").get("settings", {})
    settings = read_settings(place)
    with place.checking():
        with_settings(SeasonRules(), settings)
    public = node.get("public", False).flag()
    return Season(name=read_name(node.get("name")), public=public, settings=settings)


def import_event(
    by: User | None,
    filed: ParsedEvent,
    replace: bool = False,
    advance: ProgressCallback = no_progress,
) -> ImportedEvent:
    wanted = season_in(filed)
    with transaction.atomic():
        lock_club()
        earlier, twin = earlier_version(filed), identical_event(filed)
        if twin and (twin == earlier or not replace):
            sentence = _("This event is already here, just as in the file. Nothing was changed.")
            return ImportedEvent(twin, new=False, remarks=[sentence])
        if earlier and not (replace or earlier.discarded):
            sentence = _(
                "Another version of this event is already here, and stays as it is. The file was "
                "stored as a copy that counts for no season and no rating."
            )
            copy = store_event(by, filed, advance=advance)
            return ImportedEvent(copy, is_copy=True, remarks=[sentence])

        remarks = []
        season = season_of(earlier) if earlier else None
        if earlier and not earlier.discarded:
            # A closed season refuses this, because its table is fixed.
            remove_night(earlier, by)
            remarks.append(_("The version that was here before is now in the bin."))
        event = store_event(by, filed, replace=True, advance=advance)
        if wanted:
            season = find_season(wanted.name) or create_season(
                wanted.name, wanted.rules, wanted.public
            )
        if season and season.closed:
            sentence = _("The season %(name)s is closed, so the event was not added to it.")
            remarks.append(sentence % {"name": season.name})
        elif season:
            add_night(season, event, by)
        return ImportedEvent(event, remarks=remarks)

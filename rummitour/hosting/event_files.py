"""Event files together with their season, for the commands and the browser."""

from dataclasses import dataclass, field

from django.db import transaction
from django.utils.translation import gettext as _

from rummitour.club.actions.door import lock_club
from rummitour.club.models import User
from rummitour.club.stamps import consistent_read
from rummitour.engine.season_rules import SeasonRules, settings_of, with_settings
from rummitour.events.actions.receiving import receive_event
from rummitour.events.bulk import Advance, unwatched
from rummitour.events.event_file.history import read_settings
from rummitour.events.event_file.reading import FiledEvent, read_name
from rummitour.events.event_file.sameness import earlier_version, unchanged_twin
from rummitour.events.event_file.writing import as_bytes, event_document
from rummitour.events.models import Event
from rummitour.leagues.actions.seasons import add_night, create_season, remove_night
from rummitour.leagues.models import Season
from rummitour.leagues.queries import find_season, season_of


@dataclass(frozen=True)
class Received:
    """Unless `new`, the event was here already. `remarks` say what is not as in the file."""

    event: Event
    new: bool = True
    is_copy: bool = False
    remarks: list[str] = field(default_factory=list)


def export_event(event: Event) -> bytes:
    with consistent_read():
        about = None
        if season := season_of(event):
            settings = settings_of(season.rules)
            about = {"name": season.name, "public": season.public, "settings": settings}
        return as_bytes(event_document(event, about))


def season_in(filed: FiledEvent) -> Season | None:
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
    by: User | None, filed: FiledEvent, replace: bool = False, advance: Advance = unwatched
) -> Received:
    wanted = season_in(filed)
    with transaction.atomic():
        lock_club()
        earlier, twin = earlier_version(filed), unchanged_twin(filed)
        if twin and (twin == earlier or not replace):
            sentence = _("This event is already here, just as in the file. Nothing was changed.")
            return Received(twin, new=False, remarks=[sentence])
        if earlier and not (replace or earlier.discarded):
            sentence = _(
                "Another version of this event is already here, and stays as it is. The file was "
                "stored as a copy that counts for no season and no rating."
            )
            copy = receive_event(by, filed, advance=advance)
            return Received(copy, is_copy=True, remarks=[sentence])

        remarks = []
        season = season_of(earlier) if earlier else None
        if earlier and not earlier.discarded:
            # A closed season refuses this, because its table is fixed.
            remove_night(earlier, by)
            remarks.append(_("The version that was here before is now in the bin."))
        event = receive_event(by, filed, replace=True, advance=advance)
        if wanted:
            season = find_season(wanted.name) or create_season(
                wanted.name, wanted.rules, wanted.public
            )
        if season and season.closed:
            sentence = _("The season %(name)s is closed, so the event was not added to it.")
            remarks.append(sentence % {"name": season.name})
        elif season:
            add_night(season, event, by)
        return Received(event, remarks=remarks)

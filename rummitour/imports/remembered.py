"""What an import inherits from the one before it."""

from dataclasses import dataclass

from rummitour.events.models import Event
from rummitour.formats.reading import ReadOptions
from rummitour.leagues.models import ResultsImport, Season


@dataclass(frozen=True)
class LastImport:
    """The event that the last import wrote, as it is today, and how its sheet was read."""

    event: Event
    reading: ReadOptions | None = None


def last_import(season: Season | None = None) -> LastImport | None:
    """Return the last import into this season, or the last of all. Binned events do not count."""
    records = ResultsImport.objects.filter(event__discarded=False).defer("undo")
    events = Event.objects.exclude(source_digest="").order_by("-pk")
    if season:
        records, events = (
            records.filter(event__night__season=season),
            events.filter(night__season=season),
        )
    if record := records.first():
        return LastImport(record.event, ReadOptions.from_json(record.reading))
    # The first release kept no record of its imports.
    event = events.first()
    return LastImport(event) if event else None

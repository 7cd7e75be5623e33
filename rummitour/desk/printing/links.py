"""Lists the registry's documents for the Print and Publish pages."""

from collections.abc import Iterable
from typing import NamedTuple

from rummitour.events.models import Event
from rummitour.events.state import EventState
from rummitour.reports.documents import EVENT_DOCUMENTS, Document, Outlet, files_at
from rummitour.reports.file_formats import FORMATS
from rummitour.web.network import room_address


class Link(NamedTuple):
    """A link to a document in one format."""

    name: str
    format: str
    title: str
    hint: str
    inline: bool
    document: Document


def desk_links(documents: Iterable[Document], provisional: bool = False) -> list[Link]:
    """Return a link for each format of each document that the desk has."""
    return [
        Link(
            name,
            format,
            str(document.title),
            str((provisional and document.provisional_hint) or document.hint),
            FORMATS[format].inline,
            document,
        )
        for (name, format), document in files_at(Outlet.DESK, documents).items()
    ]


def ready_papers(event: Event, state: EventState) -> dict[str, Link]:
    """Return the PDFs that would have something on them, by name."""
    links = desk_links(EVENT_DOCUMENTS, provisional=not state.event.finished)
    return {
        link.name: link
        for link in links
        if link.format == "pdf"
        and link.document.is_ready(state)
        and (not link.document.has_room_code or address_for_codes(event))
    }


def address_for_codes(event: Event) -> str | None:
    """Return the address that QR codes start with, or None if they would lead nowhere."""
    return None if event.is_private else room_address()

"""What every public page of an event is drawn with."""

from collections.abc import Callable
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string

from rummitour.events.loading import state_of
from rummitour.events.models import Event
from rummitour.public.permissions import visible_event
from rummitour.reports.public_event import PublicEvent, public_event
from rummitour.web.access import is_staff
from rummitour.web.page_cache import cached_page

Context = dict[str, Any]


def event_page(
    request: HttpRequest, slug: str, template: str, build: Callable[[Event, PublicEvent], Context]
) -> HttpResponse:
    """Checks access, then serves from the cache. `build` gets the public state."""
    version = visible_event(request, slug).page_key

    def draw() -> str:
        event = visible_event(request, slug)
        state = public_event(state_of(event))
        context = {"event": event, "state": state, "club": event.club, "staff": is_staff(request)}
        return render_to_string(template, context | build(event, state), request)

    return cached_page(request, version, draw, rereads=True)

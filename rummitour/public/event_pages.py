"""Serves an event's public pages from the cache, after checking access."""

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


def event_page_response(
    request: HttpRequest, slug: str, template: str, build: Callable[[Event, PublicEvent], Context]
) -> HttpResponse:
    """Render a public page of an event. `build` returns the page's own context."""
    version = visible_event(request, slug).page_key

    def render() -> str:
        event = visible_event(request, slug)
        state = public_event(state_of(event))
        context = {"event": event, "state": state, "club": event.club, "staff": is_staff(request)}
        return render_to_string(template, context | build(event, state), request)

    return cached_page(request, version, render, rereads=True)

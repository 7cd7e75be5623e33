"""Helpers that all of an event's desk pages use."""

from collections.abc import Callable
from functools import partial
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import URLPattern, path

from rummitour.events.loading import event_by_slug, state_of
from rummitour.events.models import Event


def desk_event(slug: str) -> Event:
    if event := event_by_slug(slug):
        return event
    raise Http404


def event_screen(
    request: HttpRequest, template: str, event: Event, tab: str = "more", /, **context: Any
) -> HttpResponse:
    """Render a template that extends desk/event.html, with `tab` marked as current."""
    shared = {"event": event, "state": state_of(event), "club": event.club, "tab": tab}
    shared["calling"] = partial(calling_tables, event)
    return render(request, template, shared | context)


def calling_tables(event: Event) -> list[int]:
    """Return the numbers of the tables that are calling the referee, the first to call first."""
    calls = event.table_keys.filter(calling_since__isnull=False).order_by("calling_since")
    return list(calls.values_list("number", flat=True))


def event_path(route: str, view: Callable[..., HttpResponse], name: str) -> URLPattern:
    return path(f"desk/events/<slug:slug>/{route}", view, name=name)

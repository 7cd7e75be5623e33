"""Decides which events a visitor may see. A view asks here before it looks in any cache."""

from datetime import timedelta
from hmac import compare_digest

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse

from rummitour.events.loading import event_by_slug
from rummitour.events.models import Event
from rummitour.web.access import is_staff

_COOKIE_AGE = timedelta(days=7)


def visible_event(request: HttpRequest, slug: str) -> Event:
    """Return the event with its club, or raise 404 if this visitor may not see it."""
    event = event_by_slug(slug)
    if event and (event.is_public or _has_room_link(request, event) or is_staff(request)):
        return event
    raise Http404


def room_path(event: Event) -> str:
    """Return the path behind the room's QR code. It has the secret unless the event is public."""
    if event.is_public:
        return reverse("event-me", args=[event.slug])
    return reverse("room", args=[event.room_key])


def set_room_cookie(response: HttpResponse, event: Event, secret: str) -> None:
    """Let this browser see the event.

    The cookie holds the link's own secret, so that revoking the link also ends the visit.
    """
    set_event_cookie(response, event, "room", secret)


def set_event_cookie(response: HttpResponse, event: Event, name: str, value: str) -> None:
    response.set_cookie(
        f"{settings.COOKIE_PREFIX}-{name}",
        value,
        max_age=_COOKIE_AGE,
        path=f"/events/{event.slug}/",
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )


def event_cookie(request: HttpRequest, name: str) -> str:
    return request.COOKIES.get(f"{settings.COOKIE_PREFIX}-{name}", "")


def _has_room_link(request: HttpRequest, event: Event) -> bool:
    secret = event_cookie(request, "room")
    if event.is_private or not secret or not secret.isprintable():
        return False
    if compare_digest(secret.encode(errors="replace"), event.room_key.encode()):
        return True
    return event.table_keys.filter(secret=secret).exists()

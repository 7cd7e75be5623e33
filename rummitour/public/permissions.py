"""Which events a visitor may see. Ask here first, and only then look in a cache."""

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
    """With its club. To those who may not see it, an event does not exist."""
    event = event_by_slug(slug)
    if event and (event.is_public or _is_in_the_room(request, event) or is_staff(request)):
        return event
    raise Http404


def room_path(event: Event) -> str:
    """The path behind the room's QR code. It holds the secret unless the event is public."""
    if event.is_public:
        return reverse("event-me", args=[event.slug])
    return reverse("room", args=[event.room_key])


def set_room_cookie(response: HttpResponse, event: Event, secret: str) -> None:
    """The cookie holds the link's own secret, so that revoking the link ends the visit too."""
    remember(response, event, "room", secret)


def remember(response: HttpResponse, event: Event, what: str, value: str) -> None:
    response.set_cookie(
        f"{settings.COOKIE_PREFIX}-{what}",
        value,
        max_age=_COOKIE_AGE,
        path=f"/events/{event.slug}/",
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )


def remembered(request: HttpRequest, what: str) -> str:
    return request.COOKIES.get(f"{settings.COOKIE_PREFIX}-{what}", "")


def _is_in_the_room(request: HttpRequest, event: Event) -> bool:
    secret = remembered(request, "room")
    if event.is_private or not secret or not secret.isprintable():
        return False
    if compare_digest(secret.encode(errors="replace"), event.room_key.encode()):
        return True
    return event.table_keys.filter(secret=secret).exists()

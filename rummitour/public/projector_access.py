"""A signed cookie that keeps a projector running after the staff who opened it sign out.

It opens the projector page of one event and nothing else. It ends when the page has not been
opened for a month, or when that staff account is switched off.
"""

from datetime import timedelta
from typing import NamedTuple

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.crypto import salted_hmac

from rummitour.club.models import User
from rummitour.events.models import Event
from rummitour.web.access import is_staff, staff_user

_AGE = timedelta(days=31)


class ProjectorGrant(NamedTuple):
    """Who opened the projector, and a hash of the room's code that it showed them, if any."""

    user: str
    room_code: str

    def shows_room_code(self, event: Event) -> bool:
        """A code that was made or switched on after the sign-out is not shown."""
        return not event.is_private and self.room_code == _room_code_hash(event)


def projector_grant(request: HttpRequest, event: Event) -> ProjectorGrant | None:
    if is_staff(request):
        room_code = "" if event.is_private else _room_code_hash(event)
        return ProjectorGrant(str(staff_user(request).pk), room_code)
    value = request.get_signed_cookie(_cookie_name(), None, salt=event.uuid.hex, max_age=_AGE)
    user, _dot, room_code = (value or "").partition(".")
    if user and User.objects.filter(pk=user, is_active=True).exists():
        return ProjectorGrant(user, room_code)
    return None


def set_projector_cookie(response: HttpResponse, event: Event, grant: ProjectorGrant) -> None:
    response.set_signed_cookie(
        _cookie_name(),
        ".".join(grant),
        salt=event.uuid.hex,
        max_age=_AGE,
        path=reverse("event-projector", args=[event.slug]),
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )


def _cookie_name() -> str:
    return f"{settings.COOKIE_PREFIX}-projector"


def _room_code_hash(event: Event) -> str:
    return salted_hmac("projector", event.room_key, algorithm="sha256").hexdigest()[:16]

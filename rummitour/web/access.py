"""Decorators that say who may open a view. A view without one is closed to everyone."""

from collections.abc import Callable
from typing import Any, TypeVar

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

from rummitour.club.models import Role, User
from rummitour.web.forms import wants_json

View = TypeVar("View", bound=Callable[..., HttpResponseBase])
ANYONE = "anyone"


def _open_to(audience: str) -> Callable[[View], View]:
    def mark(view: View) -> View:
        vars(view)["audience"] = audience
        return view

    return mark


# A view that is open to anyone must check by itself that its event or season is visible.
for_anyone = _open_to(ANYONE)
for_scorers = _open_to(Role.SCORER)
for_organisers = _open_to(Role.ORGANISER)
for_the_owner = _open_to(Role.OWNER)


def staff_user(request: HttpRequest) -> User:
    """Return the signed-in user, in a view that is for staff."""
    if not isinstance(request.user, User):
        raise PermissionDenied
    return request.user


def is_staff(request: HttpRequest) -> bool:
    return settings.SESSION_COOKIE_NAME in request.COOKIES and request.user.is_authenticated


class AccessMiddleware(MiddlewareMixin):
    """Refuses a request unless the view's decorator admits this user."""

    def process_view(
        self, request: HttpRequest, view: Callable[..., Any], args: Any, kwargs: Any
    ) -> HttpResponse | None:
        audience = getattr(view, "audience", None)
        if audience == ANYONE:
            return None
        if audience is None:
            raise PermissionDenied
        if not request.user.is_authenticated:
            if request.method == "GET":
                return redirect_to_login(request.get_full_path())
            if not wants_json(request):
                sentence = _(
                    "Not saved: your sign-in had ended. Sign in again in another tab, then use "
                    "Back here to return to what you typed."
                )
                messages.error(request, sentence)
            return redirect_to_login("/")
        if not staff_user(request).has_role(audience):
            raise PermissionDenied
        return None

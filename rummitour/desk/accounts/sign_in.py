"""Signing in with a password, a link or an invitation, and signing out."""

from django.contrib import auth, messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET, require_POST

from rummitour.club.actions import staff as actions
from rummitour.club.models import Link, User
from rummitour.desk.accounts.forms import PasswordForm, SignInForm
from rummitour.web.access import for_anyone, for_scorers, staff_user
from rummitour.web.error_pages import dead_link
from rummitour.web.error_reporting import report_errors
from rummitour.web.forms import local_address, posted


@for_anyone
def with_password(request: HttpRequest) -> HttpResponse:
    form = SignInForm(posted(request))
    if form.is_valid():
        # Use the stored spelling, so that another spelling does not get further attempts.
        known = actions.staff_named(form.cleaned_data["username"])
        name = known.username if known else form.cleaned_data["username"]
        if user := auth.authenticate(
            request, username=name, password=form.cleaned_data["password"]
        ):
            auth.login(request, user)
            return redirect(local_address(request.GET.get("next", "")))
        form.add_error(None, _("The name or the password is wrong."))
    return render(request, "desk/accounts/sign_in.html", {"form": form})


@for_anyone
@require_GET
def with_link(request: HttpRequest, secret: str) -> HttpResponse:
    if user := actions.use_link(secret, Link.Purpose.SIGN_IN):
        _sign_in(request, user)
    elif not request.user.is_authenticated:
        return dead_link(_("It was used, or is too old. Start Rummitour again to get a fresh one."))
    return redirect("home")


@for_anyone
def invitation(request: HttpRequest, secret: str) -> HttpResponse:
    link = actions.find_link(secret, Link.Purpose.INVITATION)
    if link is None:
        return dead_link(_("It was used, or is too old. Please ask for a new invitation."))
    form = PasswordForm(posted(request))
    if form.is_valid():
        with report_errors(form):
            if user := actions.accept_invitation(secret, form.cleaned_data["password"]):
                _sign_in(request, user)
            return redirect("home")
    return render(request, "desk/accounts/password.html", {"form": form, "account": link.user})


@for_scorers
def password(request: HttpRequest) -> HttpResponse:
    form = PasswordForm(posted(request))
    if form.is_valid():
        with report_errors(form):
            actions.set_password(staff_user(request), form.cleaned_data["password"])
            auth.update_session_auth_hash(request, staff_user(request))
            messages.success(request, _("Your password is saved."))
            return redirect("club")
    return render(request, "desk/accounts/password.html", {"form": form, "account": request.user})


@for_scorers
@require_POST
def sign_out(request: HttpRequest) -> HttpResponse:
    auth.logout(request)
    return redirect("home")


def _sign_in(request: HttpRequest, user: User) -> None:
    # Signing in again would renew the CSRF token, and spoil a form open in another tab.
    if request.user != user:
        auth.login(request, user, "django.contrib.auth.backends.ModelBackend")

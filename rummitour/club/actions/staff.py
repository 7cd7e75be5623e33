"""Actions on staff accounts, and on the single-use links with which staff sign in."""

import hashlib
from datetime import timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from rummitour.club.actions.transactions import lock_and_save_club
from rummitour.club.models import Link, Role, User
from rummitour.club.tokens import new_secret
from rummitour.engine.names import name_key
from rummitour.wording.refusals import Declined

OWNER_NAME = "owner"
LIFETIMES = {
    Link.Purpose.SIGN_IN: timedelta(minutes=30),
    Link.Purpose.INVITATION: timedelta(days=7),
}


def get_owner() -> User:
    """Return the owner's account, and create it without a password on the first start.

    Whoever can run the program owns the club.
    """
    if owner := User.objects.filter(role=Role.OWNER).first():
        return owner
    with lock_and_save_club():
        owner = User.objects.filter(role=Role.OWNER).first()
        return owner or User.objects.create_user(OWNER_NAME, role=Role.OWNER)


def staff_named(name: str) -> User | None:
    key = name_key(name)
    return next((user for user in User.objects.all() if name_key(user.username) == key), None)


def issue_link(user: User, purpose: Link.Purpose) -> str:
    """Create a single-use link for this user, and return its secret."""
    secret, now = new_secret(), timezone.now()
    with transaction.atomic():
        Link.objects.filter(expires_at__lt=now).delete()
        if purpose == Link.Purpose.INVITATION:
            Link.objects.filter(user=user, purpose=purpose).delete()
        Link.objects.create(
            digest=_digest(secret), purpose=purpose, user=user, expires_at=now + LIFETIMES[purpose]
        )
    return secret


def find_link(secret: str, purpose: Link.Purpose) -> Link | None:
    links = Link.objects.filter(purpose=purpose, user__is_active=True).select_related("user")
    return links.filter(digest=_digest(secret), expires_at__gt=timezone.now()).first()


def use_link(secret: str, purpose: Link.Purpose) -> User | None:
    link = find_link(secret, purpose)
    # If two requests use the link at once, only one of them deletes the row.
    return link.user if link and Link.objects.filter(pk=link.pk).delete()[0] else None


def invite(name: str, role: Role) -> str:
    """Add or reactivate a staff account, and return the secret of its invitation link.

    Someone who has not accepted yet gets a new link, and the earlier one stops working.
    """
    with lock_and_save_club():
        user = staff_named(name) or User(username=name, is_active=False)
        if user.is_active and not is_invited(user):
            raise Declined(_("Someone on the staff already has this name."))
        user.role, user.is_active = role, True
        user.set_unusable_password()
        user.save()
        return issue_link(user, Link.Purpose.INVITATION)


def is_invited(user: User) -> bool:
    """Tell whether this member of the staff has yet to accept their invitation."""
    return not user.owns and not user.has_usable_password()


def accept_invitation(secret: str, password: str) -> User | None:
    with transaction.atomic():
        if user := use_link(secret, Link.Purpose.INVITATION):
            set_password(user, password)
        return user


def set_password(user: User, password: str) -> None:
    user.set_password(password)
    user.save(update_fields=["password"])


def dismiss(user: User) -> None:
    """Deactivate a staff account. It is not deleted, because events' logs refer to it."""
    if user.owns:
        raise Declined(_("The owner cannot be removed."))
    with lock_and_save_club():
        User.objects.filter(pk=user.pk).update(is_active=False)


def _digest(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()

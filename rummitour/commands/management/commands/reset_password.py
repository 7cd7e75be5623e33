import getpass
import sys
from argparse import ArgumentParser
from typing import Any

from axes.utils import reset
from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from rummitour.club.actions.staff import OWNER_NAME, get_owner, set_password, staff_named
from rummitour.club.models import User
from rummitour.commands.base import PlainCommand
from rummitour.server.database import prepare_database
from rummitour.wording.refusals import Declined


class Command(PlainCommand):
    help = "Gives someone on the staff a new password, typed or from standard input."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name", nargs="?", default=OWNER_NAME)

    def handle(self, *args: Any, **options: Any) -> None:
        prepare_database()
        get_owner()
        user = staff_named(options["name"])
        if user is None or not user.is_active:
            names = ", ".join(
                User.objects.filter(is_active=True).values_list("username", flat=True)
            )
            sentence = _("Nobody on the staff is called “%(name)s”. Choose from: %(names)s.")
            raise Declined(sentence % {"name": options["name"], "names": names})
        password = _ask() if sys.stdin.isatty() else sys.stdin.readline().rstrip("\r\n")
        try:
            validate_password(password)
        except ValidationError as error:
            raise Declined(" ".join(error.messages)) from None
        set_password(user, password)
        reset(username=user.username)
        self.stderr.write(_("The password is saved."), str)


def _ask() -> str:
    password = getpass.getpass(_("New password") + ": ")
    if password != getpass.getpass(_("The same again") + ": "):
        raise Declined(_("The two passwords differ."))
    return password

"""Runs `manage.py` again for each empty line on standard input, as a fork to save loading it.

The parent opens no file of the club's, so each child starts from what is on the disk.
"""

import os
import signal
from pathlib import Path

import django


def load_the_code():
    os.environ["DJANGO_SETTINGS_MODULE"] = "rummitour.settings"
    django.setup()
    from django.core.management import load_command_class
    from django.db.migrations.loader import MigrationLoader
    from django.template.loader import get_template
    from django.urls import reverse
    from django.utils import translation

    load_command_class("rummitour.commands", "serve")
    MigrationLoader(None)
    reverse("home")
    translation.activate("en")
    for path in (templates := Path(__file__).parents[2] / "templates").rglob("*.html"):
        get_template(path.relative_to(templates).as_posix())


if __name__ == "__main__":
    load_the_code()
    from rummitour.cli import main

    while (child := os.fork()) != 0:
        signal.signal(signal.SIGTERM, lambda *_: (os.kill(child, signal.SIGKILL), os._exit(0)))
        os.waitpid(child, 0)
        signal.signal(signal.SIGTERM, signal.SIG_DFL)
        if not os.read(0, 1):
            os._exit(0)
    main()

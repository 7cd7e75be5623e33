"""An empty club in a throw-away folder, for benchmarks that need the database."""

import atexit
import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager

import django


def set_up_django() -> None:
    """Before anything reads the settings, so that the user's own club is never touched."""
    if "RUMMITOUR_BENCHMARK" not in os.environ:
        folder = tempfile.mkdtemp(prefix="rummitour-benchmark-")
        atexit.register(shutil.rmtree, folder, ignore_errors=True)
        os.environ.update(RUMMITOUR_BENCHMARK="1", RUMMITOUR_DATA_DIR=folder, DATABASE_URL="")
    os.environ["DJANGO_SETTINGS_MODULE"] = "rummitour.settings"
    django.setup()


@contextmanager
def fresh_club() -> Iterator[None]:
    """Import models inside. A server started from here shares the folder, and so the club."""
    set_up_django()
    from django.core.management import call_command

    from rummitour.server.database import prepare_database

    prepare_database()
    call_command("flush", interactive=False, verbosity=0)
    yield

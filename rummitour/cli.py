"""The `rummitour` command, which `manage.py` also runs."""

import io
import os
import sys


def main() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "rummitour.settings"
    # A Windows pipe defaults to a code page that cannot hold every player's name.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")

    from django.core.management import execute_from_command_line

    execute_from_command_line(sys.argv)

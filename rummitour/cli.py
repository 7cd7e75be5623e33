"""The `rummitour` command, which `manage.py` also runs."""

import io
import os
import sys
import tempfile
from importlib.util import find_spec


def main() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "rummitour.settings"
    # A Windows pipe defaults to a code page that cannot hold every player's name.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")

    if sys.argv[1:2] == ["serve"] and "--demo" in sys.argv:
        # Before the settings are read, so that the demo cannot reach the real data.
        with tempfile.TemporaryDirectory(
            prefix="rummitour-demo-", ignore_cleanup_errors=True
        ) as path:
            os.environ.update(RUMMITOUR_DEMO="1", RUMMITOUR_DATA_DIR=path, DATABASE_URL="")
            _run()
    else:
        _run()


def _run() -> None:
    if os.environ.get("DATABASE_URL", "").startswith("postgres") and not find_spec("psycopg"):
        sys.exit('DATABASE_URL needs the PostgreSQL driver. Run: pip install "psycopg[binary]"')

    from django.core.management import execute_from_command_line

    execute_from_command_line(sys.argv)

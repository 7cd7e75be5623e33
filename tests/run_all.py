"""`python run.py test --all`: every test on SQLite, then the database tests on PostgreSQL.

It uses the server in TEST_DATABASE_URL, or else starts a throw-away one if PostgreSQL is installed.
"""

import os
import secrets
import shutil
import socket
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

import pytest

ON_SQLITE = "not postgres"
ON_POSTGRES = "database and not browser and not sqlite"


def postgres_programs():
    """Debian keeps the server's programs off the PATH."""
    found = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb")) or [shutil.which("initdb")]
    return found[-1] and Path(found[-1]).parent


@contextmanager
def throw_away_postgres(programs):
    # PostgreSQL refuses to run as root.
    user = "postgres" if hasattr(os, "geteuid") and os.geteuid() == 0 else None
    with tempfile.TemporaryDirectory(prefix="rummitour-postgres-") as folder:

        def run(program, options, *more):
            command = [programs / program, "-D", "data", *options.split(), *more]
            subprocess.run(command, cwd=folder, user=user, check=True, stdout=subprocess.DEVNULL)

        password = secrets.token_hex()
        Path(folder, "password").write_text(password)
        if user:
            shutil.chown(folder, user)
        with socket.create_server(("127.0.0.1", 0)) as free:
            port = free.getsockname()[1]
        run("initdb", "-U postgres -E UTF8 --locale=C.UTF-8 -A scram-sha-256 --pwfile=password -N")
        server = f"-h 127.0.0.1 -p {port} -k '' -c fsync=off -c synchronous_commit=off"
        run("pg_ctl", "start -w -l log -o", server)
        try:
            yield f"postgres://postgres:{password}@127.0.0.1:{port}/postgres"
        finally:
            run("pg_ctl", "stop -m immediate")


def passes(selection, database_url=""):
    command = [sys.executable, "-m", "pytest", *sys.argv[1:], "-m", selection]
    status = subprocess.call(command, env=os.environ | {"TEST_DATABASE_URL": database_url})
    # The arguments may name tests that all belong to the other database.
    return status in (pytest.ExitCode.OK, pytest.ExitCode.NO_TESTS_COLLECTED)


def passes_on_postgres():
    if url := os.environ.get("TEST_DATABASE_URL"):
        return passes(ON_POSTGRES, url)
    if programs := postgres_programs():
        with throw_away_postgres(programs) as url:
            return passes(ON_POSTGRES, url)
    print("PostgreSQL is not installed, so no test was run on it.")
    return not os.environ.get("RUMMITOUR_NO_SKIPS")


if __name__ == "__main__":
    results = [passes(ON_SQLITE), passes_on_postgres()]
    sys.exit(0 if all(results) else 1)

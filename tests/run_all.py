"""`python run.py test --all`: every test on SQLite, and the database tests on PostgreSQL too.

It uses the server in TEST_DATABASE_URL, or else starts a throw-away one if PostgreSQL is installed.
"""

import os
import secrets
import shutil
import socket
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, nullcontext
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


def passes(selection, *options, database_url="", output=None):
    command = [sys.executable, "-m", "pytest", *sys.argv[1:], *options, "-m", selection]
    variables = os.environ | {"TEST_DATABASE_URL": database_url}
    status = subprocess.call(command, env=variables, stdout=output, stderr=output)
    # The arguments may name tests that all belong to the other database.
    return status in (pytest.ExitCode.OK, pytest.ExitCode.NO_TESTS_COLLECTED)


def passes_on_postgres(output):
    url, programs = os.environ.get("TEST_DATABASE_URL"), postgres_programs()
    if not (url or programs):
        print("PostgreSQL is not installed, so no test was run on it.", file=output)
        return not os.environ.get("RUMMITOUR_NO_SKIPS")
    # This run is half as long as the other, so it gets half as many workers.
    workers = f"--maxprocesses={max(os.cpu_count() // 2, 1)}"
    with nullcontext(url) if url else throw_away_postgres(programs) as url:
        return passes(ON_POSTGRES, workers, database_url=url, output=output)


def main():
    # The two runs overlap, because each often waits for a server or a browser.
    with (
        tempfile.TemporaryFile("w+", encoding="utf-8", errors="replace") as output,
        ThreadPoolExecutor() as pool,
    ):
        on_postgres = pool.submit(passes_on_postgres, output)
        results = [passes(ON_SQLITE), on_postgres.result()]
        output.seek(0)
        print("On PostgreSQL:", output.read(), sep="\n")
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())

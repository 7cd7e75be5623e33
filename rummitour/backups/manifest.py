"""The table in a backup that has its time, its Rummitour version and a digest of all its rows.

SQLite's integrity check finds a broken structure, but not a changed digit in a rack.
"""

import datetime
import hashlib
import sqlite3
from typing import NamedTuple

from django.utils import timezone

from rummitour import __version__

TABLE = "rummitour_backup"


class Manifest(NamedTuple):
    made: datetime.datetime
    version: str
    digest: str


def table_names(file: sqlite3.Connection) -> list[str]:
    query = "SELECT name FROM sqlite_master WHERE type = 'table' ORDER BY name"
    return [name for (name,) in file.execute(query) if not name.startswith("sqlite_")]


def write_manifest(file: sqlite3.Connection) -> None:
    file.execute(f"DROP TABLE IF EXISTS {TABLE}")
    file.execute(f"CREATE TABLE {TABLE} (made TEXT, version TEXT, digest TEXT)")
    values = (timezone.now().isoformat(), __version__, digest_of(file))
    file.execute(f"INSERT INTO {TABLE} VALUES (?, ?, ?)", values)


def read_manifest(file: sqlite3.Connection) -> Manifest | None:
    """Return the manifest, or None for a plain copy of the database, which is a backup too."""
    if TABLE not in table_names(file):
        return None
    made, version, digest = file.execute(f"SELECT made, version, digest FROM {TABLE}").fetchone()
    return Manifest(datetime.datetime.fromisoformat(made), str(version), digest)


def digest_of(file: sqlite3.Connection) -> str:
    digest = hashlib.sha256()
    for table in table_names(file):
        if table != TABLE:
            digest.update(table.encode())
            quoted = table.replace('"', '""')
            rows = file.execute(f'SELECT * FROM "{quoted}" ORDER BY rowid')
            while batch := rows.fetchmany(1000):
                # Unlike repr, ascii does not depend on the Unicode version of this Python.
                digest.update(ascii(batch).encode())
    return digest.hexdigest()

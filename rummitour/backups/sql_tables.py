"""Copying every model's rows from one database to another, of the same kind or not."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from django.apps.registry import Apps
from django.db import DEFAULT_DB_ALIAS, connections, models
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.executor import MigrationExecutor
from django.db.utils import ConnectionHandler

from rummitour.club.bulk import ProgressCallback, insert_rows, no_progress
from rummitour.club.tokens import new_version

Model = type[models.Model]

# Who is signed in, or failed to, belongs to the running server and not to the club.
SERVERS_OWN_APPS = ("sessions", "axes")
# A link that was used since the backup must not work a second time.
LINKS = "club_link"

_BATCH = 5_000
_SAME_EVERYWHERE = (models.IntegerField, models.CharField, models.TextField, models.BooleanField)


def club_models(apps: Apps) -> list[Model]:
    return [
        model
        for model in apps.get_models(include_auto_created=True)
        if model._meta.app_label not in SERVERS_OWN_APPS and not model._meta.proxy
    ]


@contextmanager
def scratch_database(path: Path) -> Iterator[BaseDatabaseWrapper]:
    """A connection to a temporary SQLite file, which only this thread knows."""
    options = {"init_command": "PRAGMA synchronous=OFF"}
    config = {"ENGINE": "django.db.backends.sqlite3", "NAME": str(path), "OPTIONS": options}
    scratch = ConnectionHandler({DEFAULT_DB_ALIAS: config})[DEFAULT_DB_ALIAS]
    scratch.alias = str(path)
    connections[scratch.alias] = scratch
    try:
        yield scratch
    finally:
        scratch.close()
        del connections[scratch.alias]


def migrate(scratch: BaseDatabaseWrapper, only: set[tuple[str, str]] | None = None) -> None:
    """Bring it up to date, or apply `only` these migrations."""
    live = connections[DEFAULT_DB_ALIAS]
    # A data migration that names no database must not reach the club's real one.
    connections[DEFAULT_DB_ALIAS] = scratch
    try:
        executor = MigrationExecutor(scratch)
        plan = [
            (migration, backwards)
            for migration, backwards in executor.migration_plan(executor.loader.graph.leaf_nodes())
            if only is None or (migration.app_label, migration.name) in only
        ]
        executor.migrate(None, plan)
    finally:
        connections[DEFAULT_DB_ALIAS] = live


def replace_rows(
    wanted: Sequence[Model],
    source: BaseDatabaseWrapper,
    target: BaseDatabaseWrapper,
    advance: ProgressCallback = no_progress,
) -> None:
    """Inside a transaction on `target`, which checks its foreign keys only at the end.

    Every version is new, so that nothing cached passes for the copied data.
    """
    quote = target.ops.quote_name
    with target.cursor() as cursor:
        for model in wanted:
            cursor.execute(f"DELETE FROM {quote(model._meta.db_table)}")
    for model in wanted:
        if model._meta.db_table != LINKS:
            fields = model._meta.local_concrete_fields
            names, rows = [field.name for field in fields], _rows(model, fields, source, target)
            insert_rows(model, names, rows, advance, target.alias)


def _rows(
    model: Model, fields: Sequence[Any], source: BaseDatabaseWrapper, target: BaseDatabaseWrapper
) -> Iterator[list[Any]]:
    versions = [n for n, field in enumerate(fields) if field.default is new_version]
    spelt = [
        (n, field)
        for n, field in enumerate(fields)
        if not isinstance(getattr(field, "target_field", field), _SAME_EVERYWHERE)
    ]
    stored = model._base_manager.using(source.alias).order_by("pk")
    for values in stored.values_list(*(field.attname for field in fields)).iterator(_BATCH):
        row = list(values)
        for n in versions:
            row[n] = new_version()
        for n, field in spelt:
            row[n] = field.get_db_prep_save(row[n], target)
        yield row

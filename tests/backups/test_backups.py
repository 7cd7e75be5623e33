"""The commands backup and restore, on whichever database the tests use."""

import os
import sqlite3
import subprocess
import sys
import threading
from contextlib import closing
from pathlib import Path

import pytest
from django.apps import apps
from django.core.management import CommandError, call_command
from django.db import connection, connections

from rummitour.backups import restore, sql_tables
from rummitour.backups.create import write_backup
from rummitour.backups.storage import BackupReason, backup_folder, backups_in
from rummitour.club.actions.members import add_member
from rummitour.club.actions.preferences import set_logo
from rummitour.club.actions.staff import issue_link
from rummitour.club.models import Club, Link, Player
from rummitour.events.loading import current_state
from rummitour.events.models import Event
from rummitour.server.database import prepare_database
from tests.builders import enter, figures, next_round, night
from tests.imports.helpers import command, eventful, small_png

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def path(tmp_path):
    return tmp_path / "my club #1%.sqlite3"


def everything():
    """Every row of every model, without the stamps."""
    return {
        model._meta.label: [
            {
                name: bytes(value) if isinstance(value, memoryview) else value
                for name, value in row.items()
                if not name.endswith("version")
            }
            for row in model._base_manager.order_by("pk").values()
        ]
        for model in sql_tables.club_models(apps)
    }


def sql(path, statement):
    with closing(sqlite3.connect(path)) as file, file:
        return file.execute(statement).fetchall()


def test_a_restore_brings_every_row_back_with_new_stamps_and_can_be_undone(path, owner):
    event = eventful()
    set_logo(small_png())
    before, table = everything(), figures(event)
    stamps = {
        Club.current().version,
        *Event.objects.values_list("results_version", "page_version").get(),
    }
    command("backup", path)
    set_logo(None)
    night(["Late", "Comer"])
    after = everything()

    command("restore", path, "--yes")
    assert everything() == before and figures(event) == table
    assert stamps.isdisjoint(
        {
            Club.current().version,
            *Event.objects.values_list("results_version", "page_version").get(),
        }
    )
    [replaced] = backups_in(backup_folder())
    command("restore", replaced.path, "--yes")
    assert replaced.reason is BackupReason.RESTORE and everything() == after


def test_new_rows_follow_the_restored_ones(path):
    Player.objects.create(pk=90_000, name="Anna", key="anna")
    write_backup(path)
    call_command("flush", interactive=False, verbosity=0)
    command("restore", path)
    assert add_member("Bob").pk > 90_000


def test_a_backup_lets_nobody_in(path, desk, owner):
    issue_link(owner, Link.Purpose.SIGN_IN)
    write_backup(path)
    assert desk.session.session_key.encode() not in path.read_bytes()
    assert Link.objects.get().digest.encode() not in path.read_bytes()


def test_it_asks_before_replacing_anything(path):
    write_backup(path)
    add_member("Anna")
    with pytest.raises(CommandError, match="--yes"):
        command("restore", path)
    assert Player.objects.count() == 1


def test_a_backup_is_of_one_moment_while_results_come_in(path):
    event, stop = night(4), threading.Event()
    next_round(event)

    def score():
        while not stop.is_set():
            enter(event, [0, 5, 6, 7])
        connections.close_all()

    scorer = threading.Thread(target=score)
    scorer.start()
    try:
        for _each in range(2):
            write_backup(path)
            [(games, racks, logged)] = sql(
                path,
                "SELECT (SELECT count(*) FROM events_game), (SELECT count(*) FROM events_rack), "
                "(SELECT count(*) FROM events_logentry WHERE action = 'game_entered')",
            )
            assert racks == 4 * games == 4 * logged
    finally:
        stop.set()
        scorer.join()
    assert current_state(event).games


def test_a_bad_file_is_refused_and_changes_nothing(path):
    add_member("Annabel")
    write_backup(path)
    good = path.read_bytes()
    add_member("Bob")
    before = everything()
    newer = "INSERT INTO django_migrations (app, name, applied) VALUES ('events', '9999_x', '2099')"
    for spoil, message in [
        (b"", "not a Rummitour backup"),
        (b"name\nAnna\n", "not a Rummitour backup"),
        (good[: len(good) // 2], "damaged"),
        (good[:20_000] + bytes(9_000) + good[29_000:], "damaged"),
        (good.replace(b"Annabel", b"Annabal"), "damaged"),
        ("DROP TABLE django_migrations", "not a Rummitour backup"),
        ("DELETE FROM rummitour_backup", "damaged"),
        (newer, "newer Rummitour"),
        ("UPDATE rummitour_backup SET version = '99.0'", "newer Rummitour"),
    ]:
        path.write_bytes(spoil if isinstance(spoil, bytes) else good)
        if isinstance(spoil, str):
            sql(path, spoil)
        with pytest.raises(CommandError, match=message):
            command("restore", path, "--yes")
    assert everything() == before and not backups_in(backup_folder())


def test_a_failure_halfway_changes_nothing(path, monkeypatch):
    write_backup(path)
    night(4)
    before = everything()
    monkeypatch.setattr(restore, "lock_club", lambda: int("unreadable"))
    with pytest.raises(CommandError, match="nothing was changed"):
        command("restore", path, "--yes")
    assert everything() == before


def test_an_update_is_backed_up_first_and_that_backup_restores():
    add_member("Anna")
    call_command("migrate", "leagues", "zero", verbosity=0, skip_checks=True)
    prepare_database()
    prepare_database()
    [backup] = backups_in(backup_folder())
    assert backup.reason is BackupReason.UPDATE
    assert not sql(backup.path, "SELECT * FROM sqlite_master WHERE name = 'leagues_season'")
    untouched = backup.path.read_bytes()
    add_member("Bob")
    command("restore", backup.path, "--yes")
    assert Player.objects.get().name == "Anna" and backup.path.read_bytes() == untouched


def test_paths(tmp_path):
    assert Path(command("backup", tmp_path)[0].strip()).parent == tmp_path
    for name, wrong, message in [
        ("backup", tmp_path / "no" / "folder", "Cannot write"),
        ("restore", tmp_path / "nothing", "There is no file"),
        ("restore", tmp_path, "is a folder"),
    ]:
        with pytest.raises(CommandError, match=message):
            command(name, wrong)
    if connection.vendor == "sqlite":
        with pytest.raises(CommandError, match="in use"):
            command("backup", connection.settings_dict["NAME"])


@pytest.mark.postgres
@pytest.mark.process
@pytest.mark.skipif(connection.vendor != "postgresql", reason="set TEST_DATABASE_URL")
def test_a_club_moves_from_postgresql_to_sqlite_and_back(path, tmp_path):
    def on_sqlite(*arguments):
        own = {"DATABASE_URL": "", "RUMMITOUR_DATA_DIR": str(tmp_path / "laptop")}
        manage = [sys.executable, Path(__file__).parents[2] / "manage.py", *arguments]
        subprocess.run(manage, env=os.environ | own, check=True, capture_output=True)

    eventful()
    set_logo(small_png())
    before = everything()
    write_backup(path)
    on_sqlite("restore", path)
    on_sqlite("backup", path)
    add_member("Later")
    command("restore", path, "--yes")
    assert everything() == before

import datetime
import shutil
from pathlib import Path

import pytest

from rummitour.engine.refusal import Refusal
from rummitour.events.actions import lifecycle
from rummitour.hosting.backups import second_folder, shelf
from rummitour.hosting.backups.automatic import AutomaticBackups, automatic_backups
from rummitour.hosting.backups.shelf import Kept, Occasion, backup_folder, keep_backup, kept_in
from rummitour.hosting.housekeeping import CHORES
from tests.builders import enter, next_round, night

NOW = datetime.datetime(2026, 3, 5, 22, tzinfo=datetime.UTC)


@pytest.fixture(autouse=True)
def quick_backups(monkeypatch):
    """These tests are about when and where; test_backups.py is about what."""
    monkeypatch.setattr(shelf, "write_backup", lambda path: path.write_text("backup"))


def after_the_chore():
    # A new one each time, as after a restart.
    AutomaticBackups()()
    return [backup.occasion.value for backup in reversed(kept_in(backup_folder()))]


def test_a_backup_a_day_and_one_after_each_round(db):
    assert automatic_backups in CHORES and after_the_chore() == []
    event = night(8)
    next_round(event)
    enter(event, [0, 1, 2, 3])
    assert after_the_chore() == after_the_chore() == ["daily"]
    enter(event, [0, 1, 2, 3], table=2)
    assert after_the_chore() == after_the_chore() == ["daily", "round"]
    lifecycle.finish(event, None)
    assert after_the_chore() == ["daily", "round", "round"]


def test_a_round_that_is_left_unfinished_counts_when_the_next_begins(db):
    event = night(8)
    next_round(event)
    enter(event, [0, 1, 2, 3])
    after_the_chore()
    next_round(event)
    assert after_the_chore() == ["daily", "round"]


def test_yesterdays_backup_does_not_do_for_today(db):
    night(2)
    keep_backup(Occasion.DAILY).rename(
        backup_folder() / shelf.file_name(NOW.replace(year=2020), Occasion.DAILY)
    )
    assert after_the_chore() == ["daily", "daily"]


def test_a_failure_is_kept_for_the_page_and_not_repeated_at_once(db, monkeypatch, caplog):
    def refuse(path):
        raise Refusal("file_empty")

    night(2)
    monkeypatch.setattr(shelf, "write_backup", refuse)
    chore = AutomaticBackups()
    chore()
    chore()
    assert chore.failure and len(caplog.records) == 1


def test_thinning_keeps_the_recent_and_a_few_of_the_old():
    hourly = [
        Kept(NOW - datetime.timedelta(hours=n), Occasion.ROUND, Path()) for n in range(20_000)
    ]
    update = Kept(NOW - datetime.timedelta(days=400, minutes=1), Occasion.UPDATE, Path())
    kept = shelf.worth_keeping([*hourly, update])
    assert {*hourly[:12], update} <= kept and len(kept) < 50
    assert {backup.made.year for backup in kept} == {2023, 2024, 2025, 2026}
    assert sum(backup.made > NOW - datetime.timedelta(days=13) for backup in kept) >= 24


def test_thinning_leaves_other_files_and_survives_a_wrong_clock():
    backup_folder().mkdir()
    (own := backup_folder() / "rummitour-mine.sqlite3").touch()
    for minute in range(30):
        (
            backup_folder() / shelf.file_name(NOW.replace(year=2999, minute=minute), Occasion.ROUND)
        ).touch()
    assert keep_backup(Occasion.ROUND).exists() and own.exists()
    assert len(kept_in(backup_folder())) == 13


def test_a_stick_that_was_out_catches_up(db, tmp_path):
    (stick := tmp_path / "stick").mkdir()
    second_folder.set_second_folder(f'"{stick}"')
    shutil.rmtree(stick)
    night(2)
    assert after_the_chore() == ["daily"] and not stick.exists()
    stick.mkdir()
    after_the_chore()
    assert [path.read_text() for path in stick.glob("*/*")] == ["backup"]


def test_a_second_folder_must_be_there_and_elsewhere(tmp_path, data_folder):
    for wrong in (tmp_path / "missing", "relative", data_folder):
        with pytest.raises(Refusal):
            second_folder.set_second_folder(str(wrong))
    assert second_folder.second_folder() is None

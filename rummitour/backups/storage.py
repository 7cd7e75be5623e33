"""The backups that Rummitour keeps by itself, in the data folder and perhaps a second one."""

import datetime
import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from rummitour.backups.create import write_backup

_TIME = "%Y-%m-%d-%H%M%S"
_LATEST = 12
_OF_EACH_OCCASION = 5
# The last backup of so many days, weeks, months and years. Periods without one do not count,
# so a laptop that rests all summer loses nothing.
_PERIODS = (("%Y-%j", 14), ("%G-%V", 8), ("%Y-%m", 12), ("%Y", 100))


class BackupReason(models.TextChoices):
    DAILY = "daily", _("Daily")
    ROUND = "round", _("After a round")
    UPDATE = "update", _("Before an update")
    RESTORE = "restore", _("Before a restore")
    MANUAL = "manual", _("On request")


_NAME = re.compile(rf"rummitour-([0-9-]{{17}})Z-({'|'.join(BackupReason.values)})\.sqlite3")


@dataclass(frozen=True, order=True)
class BackupFile:
    made: datetime.datetime
    occasion: BackupReason
    path: Path
    size: int = 0


def backup_folder() -> Path:
    return Path(settings.DATA_DIR) / "backups"


def file_name(made: datetime.datetime, occasion: BackupReason) -> str:
    return f"rummitour-{made.astimezone(datetime.UTC):{_TIME}}Z-{occasion.value}.sqlite3"


def backups_in(folder: Path) -> list[BackupFile]:
    """Newest first. Files under other names are not ours, and are never touched."""
    found = []
    for path in folder.glob("rummitour-*"):
        if match := _NAME.fullmatch(path.name):
            with suppress(ValueError, FileNotFoundError):
                made = datetime.datetime.strptime(f"{match[1]}Z", f"{_TIME}%z")
                found.append(BackupFile(made, BackupReason(match[2]), path, path.stat().st_size))
    return sorted(found, reverse=True)


def store_backup(occasion: BackupReason) -> Path:
    folder = backup_folder()
    # If this fails, so does the writing, which says why.
    with suppress(OSError):
        folder.mkdir(mode=0o700, exist_ok=True)
    made = timezone.now()
    # Two in one second must neither share a name nor lose their order.
    while any(folder.glob(f"rummitour-{made:{_TIME}}Z-*")):
        made += datetime.timedelta(seconds=1)
    path = folder / file_name(made, occasion)
    write_backup(path)
    thin(folder, path.name)
    return path


def thin(folder: Path, newest: str) -> None:
    """`newest` stays even if the clock was wrong and it looks old."""
    backups = backups_in(folder)
    for backup in set(backups) - worth_keeping(backups):
        if backup.path.name != newest:
            # Windows cannot delete a file that is being downloaded; the next thinning will.
            with suppress(OSError):
                backup.path.unlink()


def worth_keeping(backups: Iterable[BackupFile]) -> set[BackupFile]:
    newest_first = sorted(backups, reverse=True)
    keep = set(newest_first[:_LATEST])
    for occasion in (BackupReason.UPDATE, BackupReason.RESTORE, BackupReason.MANUAL):
        keep.update([b for b in newest_first if b.occasion is occasion][:_OF_EACH_OCCASION])
    for period, count in _PERIODS:
        last_of: dict[str, BackupFile] = {}
        for backup in newest_first:
            last_of.setdefault(backup.made.strftime(period), backup)
        keep.update(list(last_of.values())[:count])
    return keep

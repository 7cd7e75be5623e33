"""Reading and writing files on a disk that may be read-only, full or missing."""

import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.utils.translation import gettext as _

from rummitour.engine.refusal import Refusal
from rummitour.wording.refusals import Declined


def new_file_in(folder: Path) -> Path:
    """Create an empty file that only this user can read.

    `tempfile` is avoided because on Windows it retries almost for ever where access is denied.
    """
    path = folder / f".rummitour-{secrets.token_hex(6)}.part"
    os.close(os.open(path, os.O_CREAT | os.O_EXCL | os.O_WRONLY, 0o600))
    return path


def check_writable(folder: Path) -> None:
    new_file_in(folder).unlink()


def copy_atomically(source: Path, target: Path) -> None:
    """Copy a file. If a USB stick is pulled out too early, the earlier `target` stays whole."""
    partial = new_file_in(target.parent)
    try:
        with partial.open("wb") as writing, source.open("rb") as reading:
            shutil.copyfileobj(reading, writing)
            writing.flush()
            os.fsync(writing.fileno())
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)


@contextmanager
def refuse_read_errors(path: str | Path) -> Iterator[None]:
    """Raise a `Refusal` that names `path` if it is a folder, or if the block cannot read it."""
    try:
        # Windows reports opening a folder as a matter of permission.
        if Path(path).is_dir():
            raise Refusal("file_is_folder", path=str(path))
        yield
    except (FileNotFoundError, NotADirectoryError, ValueError):
        raise Refusal("file_missing", path=str(path)) from None
    except OSError as error:
        raise Refusal("file_unreadable", path=str(path), reason=error.strerror) from None


@contextmanager
def refuse_write_errors(path: str | Path) -> Iterator[None]:
    """Raise a `Refusal` that names `path` if the block cannot write."""
    try:
        yield
    except OSError as error:
        sentence = _("Cannot write to %(path)s: %(reason)s.")
        raise Declined(sentence % {"path": path, "reason": error.strerror}) from None

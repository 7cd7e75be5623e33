"""Creating files in a folder that may be read-only."""

import os
import secrets
from pathlib import Path


def new_file_in(folder: Path) -> Path:
    """Create an empty file that only this user can read.

    `tempfile` is avoided because on Windows it retries almost for ever where access is denied.
    """
    path = folder / f".rummitour-{secrets.token_hex(6)}.part"
    os.close(os.open(path, os.O_CREAT | os.O_EXCL | os.O_WRONLY, 0o600))
    return path


def check_writable(folder: Path) -> None:
    new_file_in(folder).unlink()

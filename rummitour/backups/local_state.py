"""Small JSON files in the data folder, for what belongs to this machine and survives a restore."""

import json
import secrets
from typing import Any

from django.conf import settings


def read_note(name: str) -> dict[str, Any]:
    try:
        note = json.loads((settings.DATA_DIR / name).read_bytes())
    except (OSError, ValueError):
        return {}
    return note if isinstance(note, dict) else {}


def write_note(name: str, note: dict[str, Any]) -> None:
    partial = settings.DATA_DIR / f"{name}.{secrets.token_hex(4)}.part"
    try:
        partial.write_text(json.dumps(note), "utf-8")
        partial.replace(settings.DATA_DIR / name)
    finally:
        partial.unlink(missing_ok=True)

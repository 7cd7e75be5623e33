"""Small JSON files for state that belongs to this computer, and that a restore leaves alone."""

import json
import secrets
from typing import Any

from django.conf import settings


def read_state(name: str) -> dict[str, Any]:
    try:
        state = json.loads((settings.DATA_DIR / name).read_bytes())
    except (OSError, ValueError):
        return {}
    return state if isinstance(state, dict) else {}


def write_state(name: str, state: dict[str, Any]) -> None:
    partial = settings.DATA_DIR / f"{name}.{secrets.token_hex(4)}.part"
    try:
        partial.write_text(json.dumps(state), "utf-8")
        partial.replace(settings.DATA_DIR / name)
    finally:
        partial.unlink(missing_ok=True)

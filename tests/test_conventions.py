"""Decisions that are made in one place must not be made anywhere else."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
SOURCES = {
    path.relative_to(ROOT).as_posix(): path.read_text("utf-8")
    for pattern in ("rummitour/**/*.py", "templates/**/*.html")
    for path in ROOT.glob(pattern)
    if "migrations" not in path.parts
}


@pytest.mark.parametrize(
    ("pattern", "allowed_in"),
    [
        (r"request\.POST", ["rummitour/web/forms.py"]),
        (r"event\.kind *(==|!=|in )|(==|!=|is) *EventKind\.|is_quick|is_championship", []),
        (r"\.log\(\s*[\"']", []),
        (r"\b(events_event|club_club)\b", []),
    ],
    ids=["forms read the request", "features describe a kind", "log actions", "table names"],
)
def test_it_stands_only_where_it_belongs(pattern, allowed_in):
    assert len(SOURCES) > 300
    assert [name for name, text in SOURCES.items() if re.search(pattern, text)] == allowed_in

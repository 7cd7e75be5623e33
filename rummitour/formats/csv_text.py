"""Writing CSV that a spreadsheet can open safely, and undoing that when reading."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

# Apostrophes before a formula are guarded too, so that taking one off is always right,
# while a name such as 't Hart is left alone both ways.
_FORMULA = re.compile(r"'*(?:[\t\r]|\s*[=+\-@＝＋－＠])")


def write_csv(rows: Iterable[Sequence[str | float | None]], *, bom: bool = False) -> bytes:
    """UTF-8. Excel needs `bom` to see that."""
    text = io.StringIO()
    csv.writer(text).writerows(
        [guard(cell) if isinstance(cell, str) else cell for cell in row] for row in rows
    )
    return text.getvalue().encode("utf-8-sig" if bom else "utf-8")


def guard(text: str) -> str:
    return f"'{text}" if _FORMULA.match(text) else text


def unguard(text: str) -> str:
    return text[1:] if text.startswith("'") and _FORMULA.match(text) else text

"""A file as rows of text, whatever its format."""

from dataclasses import dataclass

Cells = tuple[str, ...]


@dataclass(frozen=True)
class Sheet:
    """A sheet's rows that hold something, each with its number in `lines`.

    Rows may differ in length. `separator` is None in a workbook; `spaced` says that a space
    follows each one, as in prose.
    """

    lines: list[int]
    rows: list[Cells]
    name: str | None = None
    hidden: bool = False
    separator: str | None = None
    spaced: bool = False
    has_siblings: bool = False


@dataclass(frozen=True)
class Book:
    sheets: tuple[Sheet, ...]
    encoding: str | None = None
    encodings: tuple[str, ...] = ()


def cell_at(cells: Cells, index: int) -> str:
    return cells[index] if index < len(cells) else ""

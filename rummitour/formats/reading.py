"""What the user may say about a file, and what we tell them about how it was understood."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

CELL_KINDS = ("scores", "racks", "wins")
DATE_ORDERS = ("dmy", "mdy")


class Role(StrEnum):
    """What a column holds. On a score pad, each player's column has the role `PLAYER`."""

    DATE = "date"
    STAGE = "stage"
    ROUND = "round"
    TABLE = "table"
    GAME = "game"
    PLAYER = "player"
    FIRST_NAME = "first_name"
    MIDDLE_NAME = "middle_name"
    LAST_NAME = "last_name"
    CLUB = "club"
    CATEGORY = "category"
    RACK = "rack"
    SCORE = "score"
    OPENED = "opened"
    WINNER = "winner"
    IGNORE = "ignore"


KEY_ROLES = (Role.DATE, Role.STAGE, Role.ROUND, Role.TABLE, Role.GAME)
NAME_ROLES = (Role.PLAYER, Role.FIRST_NAME, Role.MIDDLE_NAME, Role.LAST_NAME)
RESULT_ROLES = (Role.RACK, Role.SCORE, Role.WINNER)


class Shape(StrEnum):
    RACK_LIST = "rack_list"
    SCORE_PAD = "score_pad"
    MEMBERS = "members"


@dataclass(frozen=True)
class ReadOptions:
    """`columns` maps a column's index to a `Role`.

    Without `exact_dates`, dates only tell games apart: a doubt about them that cannot change
    the standings stops nothing, and the dates that come back must not be stored.
    """

    cells: str | None = None
    date_order: str | None = None
    encoding: str | None = None
    sheet: str | None = None
    columns: Mapping[int, str] = field(default_factory=dict)
    exact_dates: bool = True


DEFAULT_OPTIONS = ReadOptions()


@dataclass(frozen=True, slots=True)
class Column:
    index: int
    letter: str
    heading: str
    role: Role
    samples: tuple[str, ...]


@dataclass(frozen=True)
class Layout:
    """`encodings` lists the code pages to choose from, and is empty if the file is in Unicode.

    A workbook has no `encoding`, and text has no `sheet`. `roles` are what a column may be
    changed to. `heading_line` is None for a list of names without a heading.
    """

    shape: Shape
    encoding: str | None
    encodings: tuple[str, ...]
    sheet: str | None
    sheets: tuple[str, ...]
    heading_line: int | None
    columns: tuple[Column, ...]
    roles: tuple[Role, ...]

"""Read the names in a file, and give each distinct player a number."""

from rummitour.engine.limits import MAX_NAME_LENGTH, MAX_PLAYERS
from rummitour.engine.names import name_key, tidy_name
from rummitour.engine.refusal import Refusal
from rummitour.formats.cells import is_error
from rummitour.formats.reading import Role
from rummitour.formats.sheet_table import SheetTable


def names_in(table: SheetTable) -> list[str]:
    """Return each row's name, from one column or from its parts."""
    if table.has(Role.PLAYER):
        return table.column(Role.PLAYER)
    parts = (table.column(role) for role in (Role.FIRST_NAME, Role.MIDDLE_NAME, Role.LAST_NAME))
    return list(map(_full_name, *parts))


def _full_name(first: str, middle: str, last: str) -> str:
    # A column headed "Name" may hold the whole name, even beside one of its parts.
    if is_error(last) or (first and last.startswith(f"{first} ")):
        return last
    if is_error(first) or (last and first.endswith(f" {last}")):
        return first
    return " ".join(part for part in (first, middle, last) if part)


def checked_name(cell: str) -> str:
    """Return a player's, club's or stage's name as it is stored. It may be blank."""
    if is_error(cell):
        raise Refusal("cell_error", text=cell)
    name = tidy_name(cell)
    if len(name) > MAX_NAME_LENGTH:
        raise Refusal("name_too_long", most=MAX_NAME_LENGTH)
    return name


class Roster:
    """Numbers the players from 1, and keeps the first spelling of each name."""

    def __init__(self) -> None:
        self.names: dict[int, str] = {}
        self._by_key: dict[str, int] = {}
        self._by_cell: dict[str, int | Refusal] = {}

    def player(self, cell: str, line: int | None) -> int | Refusal:
        """Return the player's number, or the name's fault. Too many players raise a refusal."""
        if cell not in self._by_cell:
            self._by_cell[cell] = self._enter(cell)
            if len(self.names) > MAX_PLAYERS:
                raise Refusal("too_many_names", most=MAX_PLAYERS).at(line=line)
        return self._by_cell[cell]

    def find(self, cell: str) -> int | None:
        return self._by_key.get(name_key(cell))

    def _enter(self, cell: str) -> int | Refusal:
        try:
            name = checked_name(cell)
        except Refusal as refusal:
            return refusal.with_traceback(None)
        if not name:
            return Refusal("name_missing")
        player = self._by_key.setdefault(name_key(name), len(self._by_key) + 1)
        self.names.setdefault(player, name)
        return player

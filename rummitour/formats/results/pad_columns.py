"""Which columns of a score pad are players.

A heading alone cannot say: Mesa is a table in Spanish and a surname too. So a column with a
doubtful heading is a player's when the games make more sense with it than without.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from rummitour.engine.limits import MAX_PLAYERS
from rummitour.engine.refusal import Refusal
from rummitour.formats.cells import has_digit, is_dash, is_error, whole_number
from rummitour.formats.headings import (
    is_aside,
    is_number_sign,
    is_summary,
    mentions_total,
    numbered,
    role_of,
)
from rummitour.formats.reading import KEY_ROLES, Role
from rummitour.formats.results.dates import is_date
from rummitour.formats.results.values import is_negative, is_value, is_zero
from rummitour.formats.sheets import cell_at
from rummitour.formats.table import Table, repeats_heading

_CHOICES = (Role.PLAYER, Role.IGNORE)
_COUNTERS = (Role.ROUND, Role.TABLE, Role.GAME)
_EVIDENCE_ROWS = 500
_MOST_DOUBTFUL = 50

# A column's filled cells, by the row's position.
Filled = dict[int, str]


def assign_pad_roles(table: Table, chosen: Mapping[int, Role]) -> None:
    columns = _filled_columns(table)
    first = min(columns)
    doubtful = []
    for index, filled in sorted(columns.items()):
        heading = cell_at(table.headings, index)
        if index in chosen:
            table.roles[index] = chosen[index]
        elif not _holds_values(filled, index == first or not _is_name(heading)):
            table.roles[index] = _role_without_values(table, index, filled, index == first)
        elif _is_name(heading) and index != first:
            table.roles[index] = Role.PLAYER
        else:
            doubtful.append(index)
    if len(table.indexes(Role.PLAYER)) > MAX_PLAYERS:
        table.problem = Refusal("too_many_names", most=MAX_PLAYERS).at(line=table.heading_line)
        return
    if len(doubtful) > _MOST_DOUBTFUL:
        table.doubt("no_headings", None, _CHOICES)
        return
    evidence = _Evidence([columns[n] for n in table.indexes(Role.PLAYER)])
    evidence.note_kind([columns[n] for n in doubtful if _is_name(cell_at(table.headings, n))])
    for index in doubtful:
        table.roles[index] = _weigh(table, index, columns[index], evidence, index == first)
        if table.roles[index] is Role.PLAYER:
            evidence.add(columns[index])
    _check_is_a_pad(table, chosen)


def _filled_columns(table: Table) -> dict[int, Filled]:
    """The first rows' cells, and every cell of a column that these leave nearly empty."""
    columns: defaultdict[int, Filled] = defaultdict(dict)
    columns.update({n: {} for n, heading in enumerate(table.headings) if heading})
    is_repeat = repeats_heading(table)
    for position, row in enumerate(table.rows):
        filled = [(index, cell) for index, cell in enumerate(row) if cell]
        if position < _EVIDENCE_ROWS:
            label = filled[0][1]
            if mentions_total(label) or is_summary(label):
                columns.setdefault(filled[0][0], {})
                continue
            if is_repeat(row):
                continue
        for index, cell in filled:
            if position < _EVIDENCE_ROWS or len(columns[index]) < 10:
                columns[index][position] = cell
    return dict(columns)


def _is_name(heading: str) -> bool:
    known = role_of(heading) is not Role.IGNORE or is_aside(heading) or is_number_sign(heading)
    return bool(heading) and not known


def _holds_values(filled: Filled, mostly: bool) -> bool:
    """Under a name, one value is enough: the other cells are then faults, and get reported."""
    cells = [cell for cell in filled.values() if not is_dash(cell)]
    values = [cell for cell in cells if (is_value(cell) and not is_date(cell)) or is_error(cell)]
    return 2 * len(values) > len(cells) if mostly else bool(values) or not cells


def _role_without_values(table: Table, index: int, filled: Filled, is_first: bool) -> Role:
    heading = cell_at(table.headings, index)
    role = role_of(heading)
    if not (role is Role.DATE or table.has(Role.DATE)) and (is_first or not heading):
        role = Role.DATE if 2 * sum(map(is_date, filled.values())) > len(filled) else role
    if role in (*KEY_ROLES, Role.WINNER) and not table.has(role):
        return role
    if is_first and not table.has(Role.GAME):
        return Role.GAME
    if _is_name(heading) and len(table.notes) < _MOST_DOUBTFUL:
        table.notes.append(Refusal("note_column_ignored").at(column=table.label(index)))
    return Role.IGNORE


class _Evidence:
    """The rows as the columns known to be players have them."""

    def __init__(self, players: Sequence[Filled]) -> None:
        self.rows: defaultdict[int, list[str]] = defaultdict(list)
        self.signed = False
        self.only_marks = True
        for filled in players:
            self.add(filled)

    def add(self, filled: Filled) -> None:
        for position, cell in filled.items():
            self.rows[position].append(cell)
            if is_value(cell) and whole_number(cell) not in (0, 1):
                self.only_marks = False
        self.note_kind([filled])

    def note_kind(self, columns: Sequence[Filled]) -> None:
        self.signed = self.signed or any(is_negative(c) for f in columns for c in f.values())

    def needs(self, filled: Filled) -> bool:
        gain = sum(
            self._is_game([*self.rows[position], cell]) - self._is_game(self.rows[position])
            for position, cell in filled.items()
        )
        return gain > 0

    def is_row_sum(self, filled: Filled) -> bool:
        return all(whole_number(cell) == _sum(self.rows[n]) for n, cell in filled.items())

    def _is_game(self, cells: list[str]) -> bool:
        if len(cells) < 2:
            return False
        if self.signed or any(map(is_negative, cells)):
            return _sum(cells) == 0
        if self.only_marks and all(whole_number(cell) in (0, 1) for cell in cells):
            return _sum(cells) == 1
        return sum(map(is_zero, cells)) == 1


def _sum(cells: list[str]) -> int:
    return sum(whole_number(cell) or 0 for cell in cells)


def _weigh(table: Table, index: int, filled: Filled, evidence: _Evidence, is_first: bool) -> Role:
    """The role of a column of values whose heading, or whose place, is not plainly a player's."""
    heading = cell_at(table.headings, index)
    role = role_of(heading)
    numbers = [whole_number(cell) or 0 for cell in filled.values() if is_value(cell)]
    counts = min(numbers, default=0) > 0
    in_a_row = counts and max(numbers) - min(numbers) < len(set(numbers))
    as_label = role if role in KEY_ROLES else Role.GAME if is_first else Role.IGNORE
    if table.has(as_label):
        as_label = Role.IGNORE

    if not heading:
        explained = is_first or in_a_row or evidence.is_row_sum(filled)
        if not explained and (evidence.needs(filled) or not evidence.signed):
            table.doubt("column_unnamed", index, _CHOICES)
        return as_label
    # Nobody is called Round, and a first column that counts up is the label.
    if heading.lower() in KEY_ROLES or is_number_sign(heading):
        return as_label
    if is_first and in_a_row and not (evidence.signed and evidence.needs(filled)):
        return as_label
    if evidence.needs(filled):
        return Role.PLAYER
    if role in _COUNTERS or _is_name(heading):
        if not counts:
            return Role.PLAYER
        rising = is_first and numbers == sorted(numbers) and role in _COUNTERS
        if not (in_a_row or rising or evidence.signed):
            table.doubt("player_or_not", index, _CHOICES)
    elif not evidence.is_row_sum(filled):
        table.notes.append(Refusal("note_column_ignored").at(column=table.label(index)))
    return as_label


def _check_is_a_pad(table: Table, chosen: Mapping[int, Role]) -> None:
    players = table.indexes(Role.PLAYER)
    for index in players:
        heading = cell_at(table.headings, index)
        found = numbered(heading) if has_digit(heading) else None
        if not heading:
            table.doubt("column_unnamed", index, _CHOICES)
        elif index not in chosen and ((found and found[0] is not Role.PLAYER) or is_date(heading)):
            table.problem = None
            table.doubt("no_pad", index, _CHOICES)
            return
    if len(players) < 2:
        table.problem = None
        table.doubt("no_headings", None, _CHOICES)

"""Which columns of a score pad are players.

A heading alone cannot say: Mesa is a table in Spanish and a surname too. So a column with a
doubtful heading is a player's when the games make more sense with it than without.
"""

from collections import defaultdict
from collections.abc import Mapping

from rummitour.engine.limits import MAX_PLAYERS
from rummitour.engine.refusal import Refusal
from rummitour.formats.cells import has_digit, is_dash, is_error, whole_number
from rummitour.formats.headings import (
    is_aside,
    is_number_sign,
    is_summary,
    is_total,
    mentions_total,
    numbered,
    role_of,
)
from rummitour.formats.reading import KEY_ROLES, Role
from rummitour.formats.results.dates import is_date
from rummitour.formats.results.pad_evidence import Evidence, Filled
from rummitour.formats.results.values import is_value
from rummitour.formats.sheets import cell_at
from rummitour.formats.table import Table, repeats_heading

_CHOICES = (Role.PLAYER, Role.IGNORE)
_COUNTERS = (Role.ROUND, Role.TABLE, Role.GAME)
_EVIDENCE_ROWS = 500
_MOST_DOUBTFUL = 50


def assign_pad_roles(table: Table, chosen: Mapping[int, Role]) -> None:
    columns = _filled_columns(table)
    if len(columns) > MAX_PLAYERS + _MOST_DOUBTFUL:
        table.problem = Refusal("too_many_names", most=MAX_PLAYERS).at(line=table.heading_line)
        return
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
    # Where the labels stand elsewhere, the first column is like any other.
    labelled = table.has(*KEY_ROLES) or any(
        role_of(cell_at(table.headings, n)) in _COUNTERS
        and next(iter(columns[n].values()), "") == "1"
        for n in doubtful
    )
    if labelled and first in doubtful and _is_name(cell_at(table.headings, first)):
        numbers = [whole_number(cell) for cell in columns[first].values()]
        if len(numbers) < 2 or numbers != list(range(1, len(numbers) + 1)):
            doubtful.remove(first)
            table.roles[first] = Role.PLAYER
    if len(doubtful) > _MOST_DOUBTFUL:
        table.doubt("no_headings", None, _CHOICES)
        return
    evidence = Evidence([columns[n] for n in table.indexes(Role.PLAYER)])
    evidence.note_kind([columns[n] for n in doubtful if cell_at(table.headings, n)])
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
    if not heading or role_of(heading) is not Role.IGNORE:
        return False
    return not any(test(heading) for test in (is_aside, is_number_sign, is_total, is_summary))


def _holds_values(filled: Filled, mostly: bool) -> bool:
    """Under a name, one value is enough: the other cells are then faults, and get reported."""
    cells = [cell for cell in filled.values() if not is_dash(cell)]
    values = [cell for cell in cells if (is_value(cell) and not is_date(cell)) or is_error(cell)]
    return 2 * len(values) > len(cells) if mostly else bool(values) or not cells


def _role_without_values(table: Table, index: int, filled: Filled, is_first: bool) -> Role:
    heading = cell_at(table.headings, index)
    role = role_of(heading)
    if (is_first or not heading) and 2 * sum(map(is_date, filled.values())) > len(filled):
        role = Role.DATE
    if role in (*KEY_ROLES, Role.WINNER) and not table.has(role):
        return role
    if (is_first or (filled and not heading and not table.has(*KEY_ROLES))) and not table.has(
        Role.GAME
    ):
        return Role.GAME
    if _is_name(heading) and len(table.notes) < _MOST_DOUBTFUL:
        table.notes.append(Refusal("note_column_ignored").at(column=table.label(index)))
    return Role.IGNORE


def _weigh(table: Table, index: int, filled: Filled, evidence: Evidence, is_first: bool) -> Role:
    """The role of a column of values whose heading, or whose place, is not plainly a player's."""
    heading = cell_at(table.headings, index)
    role = role_of(heading)
    numbers = [whole_number(cell) or 0 for cell in filled.values() if is_value(cell)]
    counts = min(numbers, default=0) > 0
    in_a_row = counts and max(numbers) - min(numbers) < len(set(numbers))
    as_label = role if role in KEY_ROLES else Role.GAME if is_first else Role.IGNORE
    if table.has(as_label):
        as_label = Role.IGNORE

    gain = evidence.gain(filled)
    if not heading:
        explained = is_first or in_a_row or evidence.explains(filled)
        if not explained and (gain > 0 or not evidence.signed):
            table.doubt("column_unnamed", index, _CHOICES)
        return as_label
    # Nobody is called Round, and a first column that counts up is the label.
    if heading.lower() in KEY_ROLES or (is_number_sign(heading) and in_a_row):
        return as_label
    if is_first and in_a_row and not (evidence.signed and gain > 0):
        return as_label
    if gain > 0:
        return Role.PLAYER
    if evidence.explains(filled) or (evidence.signed and gain < 0):
        return as_label
    if counts and (role in _COUNTERS or is_first or is_number_sign(heading)):
        rising = is_first and numbers == sorted(numbers) and not _is_name(heading)
        if not (in_a_row or rising or evidence.signed):
            table.doubt("player_or_not", index, _CHOICES)
        return as_label
    if is_aside(heading):
        table.notes.append(Refusal("note_column_ignored").at(column=table.label(index)))
        return Role.IGNORE
    if is_total(heading) or role is not Role.IGNORE:
        table.notes.append(Refusal("note_is_a_player", name=heading).at(line=table.heading_line))
    return Role.PLAYER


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

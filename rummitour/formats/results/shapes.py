"""Finding the heading row, and telling a rack list from a score pad."""

from collections.abc import Mapping

from rummitour.formats.cells import has_digit, whole_number
from rummitour.formats.headings import Meaning, is_number_sign, meaning, role_of
from rummitour.formats.reading import (
    KEY_ROLES,
    NAME_ROLES,
    RESULT_ROLES,
    ReadOptions,
    Role,
    Shape,
)
from rummitour.formats.results.pad_columns import assign_pad_roles
from rummitour.formats.results.values import is_value, is_zero
from rummitour.formats.sheets import Book, Cells, Sheet, cell_at
from rummitour.formats.table import (
    TOP_ROWS,
    Table,
    assign_roles,
    choose_table,
    chosen_roles,
    heading_roles,
)

ROLES = tuple(role for role in Role if role is not Role.CATEGORY)

_LIST_ONLY = {Role.RACK, Role.SCORE, Role.OPENED, *NAME_ROLES} - {Role.PLAYER}


def find_results(book: Book, options: ReadOptions) -> Table:
    chosen = chosen_roles(options, ROLES)
    return choose_table(book, options.sheet, lambda sheet: _find(sheet, chosen), _merit)


def _merit(table: Table) -> int:
    """Standings and member lists often stand beside the results, and must not rival them."""
    if not table.rows or (table.problem and table.problem.code.startswith("no_")):
        return 0
    # Standings have a stage column too.
    of_games = (Role.RACK, *(role for role in KEY_ROLES if role is not Role.STAGE))
    return 2 if table.shape is Shape.SCORE_PAD or table.has(*of_games) else 1


def _find(sheet: Sheet, chosen: Mapping[int, Role]) -> Table:
    top = sheet.rows[:TOP_ROWS]
    of_list, of_pad = _list_heading(top), _pad_heading(top)
    heading = next((found for found in (of_list, of_pad) if found is not None), None)
    if heading is None:
        heading = max(
            range(len(top)), key=lambda n: (len(heading_roles(top[n])), sum(map(bool, top[n])))
        )
    table = Table.below(Shape.SCORE_PAD, sheet, heading)
    players = list(chosen.values()).count(Role.PLAYER)
    if not _LIST_ONLY.isdisjoint(chosen.values()) or (
        players < 2 and (of_list is not None or _lists_players(table, chosen))
    ):
        _as_rack_list(table, chosen)
    elif of_pad is not None or players > 1:
        assign_pad_roles(table, chosen)
    else:
        table.doubt("no_headings", None, ROLES)
    return table


def _as_rack_list(table: Table, chosen: Mapping[int, Role]) -> None:
    table.shape = Shape.RACK_LIST
    position = table.sheet.lines.index(table.heading_line or 0)
    if position:
        # A heading merged over two rows is in the upper one.
        above = table.sheet.rows[position - 1]
        if table.sheet.lines[position - 1] + 1 == table.heading_line and sum(map(bool, above)) > 1:
            table.headings = _joined(above, table.headings)
    assign_roles(table, ROLES, chosen)
    if not table.has(*NAME_ROLES):
        table.doubt("no_player_column", None, ROLES)
    elif not table.has(*RESULT_ROLES):
        table.doubt("no_result_column", None, ROLES)


def _joined(above: Cells, row: Cells) -> Cells:
    return tuple(cell_at(row, n) or cell_at(above, n) for n in range(max(len(above), len(row))))


def _list_heading(top: list[Cells]) -> int | None:
    """The row with most headings, among those that name both a player and a result."""
    found = {}
    for position, row in enumerate(top):
        roles = heading_roles(row)
        if roles and position and not any(map(_is_figure, row)):
            roles |= heading_roles(_joined(top[position - 1], row))
        if not roles.isdisjoint(NAME_ROLES) and not roles.isdisjoint(RESULT_ROLES):
            found[position] = len(roles)
        elif found and any(map(_is_figure, row)):
            break
    best = max(found, key=found.__getitem__, default=None)
    return None if best is None or _names_hold_figures(top, best) else best


def _names_hold_figures(top: list[Cells], heading: int) -> bool:
    """True of a score pad on which the players happen to be called Nom and Winner."""
    named = [n for n, cell in enumerate(top[heading]) if role_of(cell) in NAME_ROLES]
    cells = [cell for row in top[heading + 1 :] for n in named if (cell := cell_at(row, n))]
    return all(map(is_value, cells)) and any(
        is_zero(c) or (whole_number(c) or 0) < 0 for c in cells
    )


def _lists_players(table: Table, chosen: Mapping[int, Role]) -> bool:
    """Whether this is a rack list that lacks a column, which must not pass for a score pad."""
    roles = {n: chosen.get(n, role_of(cell)) for n, cell in enumerate(table.headings)}
    for index, role in roles.items():
        sample = table.sample(index) if role in NAME_ROLES else []
        # "Player" may also stand in a pad's corner, above "Game 1".
        names = [c for c in sample if not is_value(c) and (index or not has_digit(c))]
        if 2 * len(names) > len(sample):
            return True
    found = set(roles.values())
    has_racks = Meaning(Role.RACK, loose=False) in map(meaning, table.headings)
    return has_racks or (Role.TABLE in found and not found.isdisjoint((Role.RACK, Role.SCORE)))


def _is_figure(cell: str) -> bool:
    """A value that cannot be a name, as J can."""
    return is_value(cell) and (has_digit(cell) or is_zero(cell))


def _pad_heading(top: list[Cells]) -> int | None:
    """The row that best names the columns of the first row of figures."""
    for position, row in enumerate(top):
        columns = [n for n, cell in enumerate(row) if is_value(cell)]
        if len(columns) < 2 or not any(map(_is_figure, row)):
            continue
        merits = [_merit_as_heading(above, columns) for above in top[:position]]
        if merits and max(merits)[0] >= 2:
            return merits.index(max(merits))
    # Players may go by numbers, under a corner that is blank or says "Game".
    for position, row in enumerate(top[:-1]):
        numbers = [whole_number(cell) for cell in row[1:] if cell]
        if _is_corner(row[0]) and has_digit(top[position + 1][0]) and len(set(numbers)) > 1:
            return position if all(number and number > 0 for number in numbers) else None
    # An empty pad.
    return next((n for n, row in enumerate(top) if _is_empty_pad(row, top[n + 1 :])), None)


def _is_empty_pad(row: Cells, below: list[Cells]) -> bool:
    names = [cell for cell in row[1:] if cell and not _is_figure(cell)]
    return _is_corner(row[0]) and len(names) > 1 and not any(any(other[1:]) for other in below)


def _merit_as_heading(row: Cells, columns: list[int]) -> tuple[int, bool]:
    names = {cell for n in columns if (cell := cell_at(row, n)) and not _is_figure(cell)}
    return len(names), _is_corner(row[0])


def _is_corner(cell: str) -> bool:
    return not cell or role_of(cell) in KEY_ROLES or is_number_sign(cell)

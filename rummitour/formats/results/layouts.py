"""Find a sheet's heading row, and the ways in which its results may be laid out."""

from collections.abc import Mapping
from itertools import product

from rummitour.engine.refusal import Refusal
from rummitour.formats import headings
from rummitour.formats.cells import has_digit, whole_number
from rummitour.formats.headings import role_of
from rummitour.formats.reading import KEY_ROLES, NAME_ROLES, RESULT_ROLES, ReadOptions, Role, Shape
from rummitour.formats.results import pad_blocks
from rummitour.formats.results.values import is_figure, is_mark, is_negative, is_value, is_zero
from rummitour.formats.sheet_table import TOP_ROWS, SheetTable, assign_roles, choose_tables
from rummitour.formats.sheets import Book, Cells, Sheet, cell_at

ROLES = tuple(role for role in Role if role is not Role.CATEGORY)

_LIST_ONLY = {Role.RACK, Role.SCORE, Role.OPENED, *NAME_ROLES} - {Role.PLAYER}


def find_layouts(book: Book, options: ReadOptions) -> list[list[SheetTable]]:
    """Return each possible layout as a table for each sheet, the most likely layout first."""
    chosen = options.chosen_roles(ROLES)
    tables = choose_tables(book, options.sheet, lambda sheet: _find(sheet, chosen), _merit, _night)
    turned = [table.turned for table in tables if table.turned]
    if len(turned) < len(tables):
        if options.players_in == "rows" and tables[0].blocks:
            tables[0].problem = Refusal("no_player_rows")
        return [tables]
    for table, other in zip(tables, turned, strict=True):
        other.notes += [note for note in table.notes if note.code == "note_sheet"]
        if table.problem and table.problem.code == "which_sheet":
            other.problem = table.problem
    if options.players_in:
        return [turned if options.players_in == "rows" else tables]
    # Without a round or game column, a list with a column for each game would be a single game.
    one_game = not (tables[0].blocks or tables[0].has(Role.ROUND, Role.GAME))
    if _has_numbered_games(tables[0]) and (tables[0].problem or one_game):
        return [turned]
    return [tables, turned]


def _has_numbered_games(table: SheetTable) -> bool:
    """Return whether columns are headed like "Game 1". A list's own keys outweigh one of them."""
    games = sum(has_digit(row[0]) for row in table.turned.blocks[0].rows) if table.turned else 0
    is_list = table.shape is Shape.RACK_LIST and not table.problem
    return games > (is_list and table.has(*KEY_ROLES))


def _night(table: SheetTable) -> str:
    """Return the date in a sheet's title or name, if it has one."""
    return next(iter(table.titles[0][1].values())) if table.titles else ""


def _merit(table: SheetTable) -> int:
    """Rate a sheet, so that standings and member lists do not rival the results beside them."""
    if _has_numbered_games(table):
        return 2
    if not table.rows or (table.problem and table.problem.code.startswith("no_")):
        return 0
    # Standings have a stage column too.
    of_games = (Role.RACK, *(role for role in KEY_ROLES if role is not Role.STAGE))
    return 2 if table.shape is Shape.SCORE_PAD or table.has(*of_games) else 1


def _find(sheet: Sheet, chosen: Mapping[int, Role]) -> SheetTable:
    top = sheet.rows[:TOP_ROWS]
    of_list, of_pad = _list_heading(top), _pad_heading(top)
    heading = next((found for found in (of_list, of_pad) if found is not None), None)
    if heading is None:
        merits = [(len(headings.roles_in(row)), sum(map(bool, row)) + (not row[0])) for row in top]
        numbered = (n for n, row in enumerate(top[:3]) if pad_blocks.numbers_games(row))
        heading = next(numbered, merits.index(max(merits)))
    table = SheetTable.below(Shape.SCORE_PAD, sheet, heading)
    rows = top if of_list is None and of_pad is None and not chosen else sheet.rows
    worded = [n for n, row in enumerate(rows) if not any(map(is_figure, reversed(row)))]
    table.titles = pad_blocks.title_dates(sheet, worded, heading)
    players = list(chosen.values()).count(Role.PLAYER)
    as_list = not _LIST_ONLY.isdisjoint(chosen.values())
    if as_list or (players < 2 and (of_list is not None or _lists_players(table, chosen))):
        _as_rack_list(table, chosen, heading)
    elif of_pad is not None or players > 1:
        pad_blocks.find_blocks(table, chosen, [n for n in worded if n > heading])
    else:
        table.doubt("no_headings", None, ROLES)
    if (table.problem or table.blocks) and (form := pad_blocks.as_form(table, chosen)):
        return form
    if not as_list and not table.has(Role.RACK):
        table.turned = pad_blocks.with_players_in_rows(table, chosen)
        is_list = table.shape is Shape.RACK_LIST and (
            table.has(*RESULT_ROLES, Role.ROUND, Role.GAME) or len(table.filled()) < 3
        )
        if is_list and not _has_numbered_games(table):
            table.turned = None
    return table


def _as_rack_list(table: SheetTable, chosen: Mapping[int, Role], heading: int) -> None:
    table.shape = Shape.RACK_LIST
    # A heading that is merged over two rows is in the upper one.
    above = table.sheet.rows[heading - 1]
    if table.sheet.lines[heading - 1] + 1 == table.heading_line and sum(map(bool, above)) > 1:
        table.headings = _joined(above, table.headings)
    assign_roles(table, ROLES, chosen)
    if not table.has(*NAME_ROLES):
        table.doubt("no_player_column", None, ROLES)
    elif not table.has(*RESULT_ROLES):
        table.doubt("no_result_column", None, ROLES)


def _joined(above: Cells, row: Cells) -> Cells:
    return tuple(cell_at(row, n) or cell_at(above, n) for n in range(max(len(above), len(row))))


def _list_heading(top: list[Cells]) -> int | None:
    """Return the row with most headings, among those that name both a player and a result."""
    found = {}
    for position, row in enumerate(top):
        roles = headings.roles_in(row)
        if roles and position and not any(map(is_figure, row)):
            roles |= headings.roles_in(_joined(top[position - 1], row))
        if not roles.isdisjoint(NAME_ROLES) and not roles.isdisjoint(RESULT_ROLES):
            found[position] = len(roles)
        elif found and any(map(is_figure, row)):
            break
    if (best := max(found, key=found.__getitem__, default=None)) is None:
        return None
    # The players on a score pad may happen to be called Nom and Winner.
    named = [n for n, cell in enumerate(top[best]) if role_of(cell) in NAME_ROLES]
    cells = [cell for row in top[best + 1 :] for n in named if (cell := cell_at(row, n))]
    is_pad = all(map(is_value, cells)) and any(is_zero(c) or is_negative(c) for c in cells)
    return None if is_pad else best


def _lists_players(table: SheetTable, chosen: Mapping[int, Role]) -> bool:
    """Return whether this is a rack list that lacks a column, and must not pass for a pad."""
    roles = {n: chosen.get(n, role_of(cell)) for n, cell in enumerate(table.headings)}
    for index, role in roles.items():
        sample = table.sample(index) if role in NAME_ROLES else []
        # "Player" may also stand in a pad's corner, above "Game 1".
        names = [c for c in sample if not is_value(c) and (index or not has_digit(c))]
        if 2 * len(names) > len(sample):
            return True
    found = set(roles.values())
    has_racks = headings.Meaning(Role.RACK, loose=False) in map(headings.meaning, table.headings)
    return has_racks or (Role.TABLE in found and not found.isdisjoint((Role.RACK, Role.SCORE)))


def _pad_heading(top: list[Cells]) -> int | None:
    """Return the row that best names the columns of the first row of results."""
    # A row with one result is the last resort: the other cells may be blank, or it is a title.
    for least, (position, row) in product((2, 1), enumerate(top)):
        columns = [n for n, cell in enumerate(row) if is_value(cell) or is_mark(cell)]
        lettered = any(is_mark(cell) and not is_value(cell) for cell in row)
        if min(len(columns), 2) == least and (lettered or any(map(is_figure, row))):
            wanted = columns if least > 1 else range(1, len(row))
            rows = [{cell_at(above, n) for n in wanted} - {""} for above in top[:position]]
            counts = [
                sum(not is_figure(c) and not (is_mark(c) and lettered) for c in cells)
                for cells in rows
            ]
            if max(counts, default=0) >= 2:
                return max(range(position), key=lambda n: (counts[n], _is_corner(top[n])))
    # Players may go by numbers, under a corner that is blank or says "Game".
    for position, row in enumerate(top[:-1]):
        numbers = [whole_number(cell) for cell in row[1:] if cell]
        if _is_corner(row) and has_digit(top[position + 1][0]) and len(set(numbers)) > 1:
            return position if all(number and number > 0 for number in numbers) else None
    # The pad may be empty.
    for position, row in enumerate(top):
        names = [cell for cell in row[1:] if cell and not is_figure(cell) and not is_mark(cell)]
        if any(map(pad_blocks.numbers_games, top[:position])):
            break
        if _is_corner(row) and names[1:] and not any(any(r[1:]) for r in top[position + 1 :]):
            return position
    return None


def _is_corner(row: Cells) -> bool:
    return not row[0] or role_of(row[0]) in KEY_ROLES or headings.is_number_sign(row[0])

"""Find the blocks of a score pad: stacked, side by side, with players in rows, or a form's rows.

Each block becomes a `SheetTable` with a row for each game.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import combinations, pairwise, zip_longest
from typing import Any

from rummitour.engine.names import name_key
from rummitour.formats.cells import has_digit
from rummitour.formats.headings import holds_units, is_name, numbered, plain, role_of, stem
from rummitour.formats.people import names_in
from rummitour.formats.reading import KEY_ROLES, NAME_ROLES, Role, Shape
from rummitour.formats.results.dates import is_certain_date, is_date
from rummitour.formats.results.pad_columns import assign_pad_roles, counts_up, share_of_games
from rummitour.formats.results.values import is_figure, is_mark, is_value, numbers_in
from rummitour.formats.sheet_table import SheetTable, Titles, assign_roles
from rummitour.formats.sheets import Cells, Sheet, cell_at

_MAX_TURNED_ROWS = 5000
_MAX_SIDE_BY_SIDE = 100


def title_dates(sheet: Sheet, worded: Sequence[int], heading: int) -> Titles:
    """Return the dates in the sheet's name and in the rows at `worded`, which have no figures."""
    titles: Titles = []
    for position in worded:
        if dates := {n: cell for n, cell in enumerate(sheet.rows[position]) if is_date(cell)}:
            titles.append((sheet.lines[position], dates))
    if all(line <= sheet.lines[heading] for line, _ in titles):
        if sheet.name and is_date(sheet.name) and sheet.has_siblings:
            return [(0, {0: sheet.name})]
        # A lone date among other words may say when the sheet was printed.
        if not sheet.has_siblings:
            return [t for t in titles if len(t[1]) > 1 or is_certain_date(min(t[1].values()))]
    return titles


def find_blocks(table: SheetTable, chosen: Mapping[int, Role], worded: Sequence[int]) -> None:
    """Split a pad at each new heading row, and then between tables that stand side by side."""
    sheet = table.sheet
    starts = [len(sheet.rows) - len(table.rows) - 1]
    for position in worded:
        last = starts[-1]
        if sheet.rows[position] == sheet.rows[last] or _is_heading(sheet, position, last):
            starts.append(position)
    titles = {n for n in worded if _is_title(sheet.rows[n])}
    bodies = [
        [n for n in range(start + 1, end) if n not in titles]
        for start, end in pairwise([*starts, len(sheet.rows)])
    ]
    # Blocks with the same headings have the same columns, which all their rows help to judge.
    rows_under: defaultdict[Cells, list[Cells]] = defaultdict(list)
    for start, body in zip(starts, bodies, strict=True):
        rows_under[sheet.rows[start]] += map(sheet.rows.__getitem__, body)
    parts: dict[Cells, list[SheetTable]] = {}
    for start, body in zip(starts, bodies, strict=True):
        line, cells = sheet.lines[start], sheet.rows[start]
        if cells not in parts:
            whole = table.part(heading_line=line, headings=cells, rows=rows_under[cells])
            parts[cells] = _side_by_side(whole, {} if parts else chosen)
        lines, rows = [sheet.lines[n] for n in body], [sheet.rows[n] for n in body]
        table.blocks += [
            replace(p, heading_line=line, lines=lines, rows=rows) for p in parts[cells]
        ]
    table.roles = {n: role for part in parts[table.headings] for n, role in part.roles.items()}
    table.problem = next((block.problem for block in table.blocks if block.problem), None)


def _is_title(row: Cells) -> bool:
    cells = [cell for cell in row if cell and role_of(cell) is not Role.DATE]
    return bool(cells) and all(map(is_date, cells))


def _is_heading(sheet: Sheet, position: int, last: int) -> bool:
    """Return whether a row of words names the players of the rows below it."""
    row, heading, first = sheet.rows[position], sheet.rows[last], sheet.rows[last + 1]
    below = sheet.rows[position + 1] if position + 1 < len(sheet.rows) else ()
    names = {name_key(cell) for cell in row if is_name(cell) and not is_date(cell)}
    lettered = min(sum(map(is_mark, cells)) for cells in (row, first)) > 1
    has_games = any(is_figure(cell) or is_mark(cell) for cell in below)
    if lettered or len(names) < 2 or holds_units(row[1:]) or not has_games:
        return False
    after_gap = sheet.lines[position] > sheet.lines[position - 1] + 1
    same_players = len(names.intersection(map(name_key, heading))) > 1
    same_corner = bool(row[0]) and stem(row[0]) == stem(heading[0]) != stem(first[0])
    dated = is_date(row[0]) and is_date(heading[0])
    # The games' labels may start again, or a title may stand above.
    restarts = below[0] == first[0] or sum(map(bool, sheet.rows[position - 1])) == 1
    return after_gap or same_players or same_corner or dated or (restarts and position > last + 1)


def _side_by_side(table: SheetTable, chosen: Mapping[int, Role]) -> list[SheetTable]:
    """Split a block at its empty columns and repeated corners, if each part then holds games."""
    cells = table.headings
    corner = (has_digit(cells[0]) or not is_name(cells[0])) and (stem(cells[0]) or None)
    cuts = [0]
    for index, cell in enumerate(cells):
        starts_anew = not cell or (stem(cell) == corner and bool(cells[index - 1]))
        sides = cells[max(cuts[-1], index - 9) : index], cells[index : index + 9]
        may_cut = starts_anew and len(cuts) < _MAX_SIDE_BY_SIDE
        if may_cut and all(sum(map(is_name, side)) > 1 for side in sides):
            cuts.append(index)
    assign_pad_roles(table, chosen)
    # A column of running totals for each player may look like a second table.
    names = list(map(table.heading, table.indexes(Role.PLAYER)))
    has_totals = len(table.total_columns) == len(names) == len(set(names))
    if not cuts[1:] or (has_totals and share_of_games(table) > 0.5):
        return [table]
    parts = [table.part(span=range(*ends)) for ends in pairwise([*cuts, table.span.stop])]
    for part in parts:
        assign_pad_roles(part, chosen)
        if part.problem:
            return [table]
    second = parts[1].indexes(*KEY_ROLES, Role.PLAYER)[0]
    labelled = parts[1].roles[second] in KEY_ROLES or all(p.has(Role.WINNER) for p in parts)
    if not labelled and any(share_of_games(part) <= 0.5 for part in parts):
        return [table]
    # The first table's dates and labels hold for the others too.
    shared = {n: role for n, role in parts[0].roles.items() if role in KEY_ROLES}
    for part in parts:
        part.roles |= {n: role for n, role in shared.items() if not part.has(role)}
    return parts


def numbers_games(cells: Sequence[str]) -> bool:
    """Return whether the figures in a row are 1, 2, 3 and so on, under no player's name."""
    figures = [cell for cell in cells if is_figure(cell)]
    return counts_up(figures, 1) and not any(map(is_name, cells[: cells.index(figures[0])]))


def with_players_in_rows(table: SheetTable, chosen: Mapping[int, Role]) -> SheetTable | None:
    """Return the table as a pad with a row for each player, if it can be one."""
    if len(table.rows) > _MAX_TURNED_ROWS:
        return None
    turned = table.part(shape=Shape.SCORE_PAD)
    assign_roles(turned, (*NAME_ROLES, *KEY_ROLES, Role.CLUB), chosen)
    worded = [n for n in table.filled() if _holds_names(table, n)]
    if not turned.has(*NAME_ROLES):
        turned.roles |= dict.fromkeys([n for n in worded if n not in turned.roles][:1], Role.PLAYER)
    if (first := min(turned.indexes(*NAME_ROLES), default=-1)) not in worded:
        return None
    free = [n for n in table.filled() if n not in turned.roles]
    # Left of the names stand ranks and members' numbers, unless a game's number heads them.
    free = [n for n in free if n > first or has_digit(table.heading(n))]
    games = [n for n in free if _holds_results(table, n)]
    # Beside numbered games, a column in which nobody wins holds something else, such as ages.
    if sum(has_digit(table.heading(n)) for n in games) > 1:
        games = [n for n in games if not _describes_players(table, n)]
    labels = [table.heading(n) for n in games]
    # A first row of results is a player's, and the heading row is missing.
    if not games or is_mark(labels[0]) or (is_figure(labels[0]) and not numbers_games(labels)):
        return None
    for (start, heading, date, *_), players in _groups(turned, first, games).items():
        lines, names, rows = zip(*players, strict=True)
        columns = [tuple(cell_at(row, n) for row in (heading, *rows)) for n in games]
        block = turned.part(headings=("", *names), lines=games, rows=columns, heading_line=start)
        block.titles, block.player_lines = [(-1, {0: date})], (start, *lines)
        assign_pad_roles(block, {})
        turned.blocks.append(block)
    turned.roles |= dict.fromkeys(games, Role.SCORE)
    return turned if turned.blocks and not any(block.problem for block in turned.blocks) else None


def _groups(
    table: SheetTable, first: int, games: list[int]
) -> dict[tuple[Any, ...], list[tuple[int, str, Cells]]]:
    """Group the players' rows by their heading row, and by date, stage, round and table."""
    groups = defaultdict(list)
    start, heading = table.heading_line, table.headings
    keys = dict.fromkeys(table.indexes(*KEY_ROLES), "")
    for line, name, row in zip(table.lines, names_in(table), table.rows, strict=True):
        cells = [cell_at(row, n) for n in games]
        is_corner = name == table.heading(first) or not is_figure(cells[0])
        if is_corner and has_digit(cells[0]) and stem(cells[0]) == stem(table.heading(games[0])):
            start, heading = line, row
        elif any(cells) or (name and not is_date(name) and role_of(stem(name)) not in KEY_ROLES):
            keys = {n: cell_at(row, n) or above for n, above in keys.items()}
            date = next((keys[n] for n in table.indexes(Role.DATE)), "") or table.title_date(line)
            groups[start, heading, date, *keys.values()].append((line, name, row))
    return groups


def as_form(table: SheetTable, chosen: Mapping[int, Role]) -> SheetTable | None:
    """Return the table as a form's answers, if each row names its players beside their figures."""
    form = table.part(shape=Shape.SCORE_PAD)
    assign_roles(form, (*KEY_ROLES, Role.WINNER), chosen)
    free = [n for n in table.filled() if n not in form.roles][:50]
    headed = set(map(name_key, table.headings))
    worded = [n for n in free + form.indexes(Role.WINNER) if _holds_names(table, n)]
    names = {n: set(map(name_key, table.sample(n))) for n in worded}
    seats = {
        index
        for a, b in combinations(names, 2)
        if (names[a] & names[b]) - headed or stem(table.heading(a)) == stem(table.heading(b)) != ""
        for index in (a, b)
    }
    figures = [n for n in free if n not in names and any(map(is_value, table.sample(n)))]
    if any(role_of(stem(table.heading(n))) in KEY_ROLES for n in figures):
        return None  # Columns such as "Game 1" belong to tables with the players in rows.
    # The column that names the winner is a seat only if it has a figure of its own.
    if len(figures) != len(seats):
        figures = [n for n in figures if not counts_up(table.sample(n), 1)]
    if len(figures) != len(seats):
        seats -= set(form.indexes(Role.WINNER))
    if len(seats) < 2 or (len(figures) != len(seats) and (figures or not form.has(Role.WINNER))):
        return None

    def in_order(indexes: Sequence[int]) -> list[int]:
        return sorted(indexes, key=lambda n: [w for w in plain(table.heading(n)) if w.isdecimal()])

    form.seats = dict(zip_longest(in_order(sorted(seats)), in_order(figures)))
    form.roles |= dict.fromkeys(seats, Role.PLAYER) | dict.fromkeys(figures, Role.SCORE)
    if not form.has(Role.DATE):
        form.roles |= {n: Role.DATE for n in free[:1] if all(map(is_date, table.sample(n)))}
    form.blocks = [replace(form)]
    return form


def _holds_names(table: SheetTable, index: int) -> bool:
    cells = table.sample(index)
    others = sum(is_figure(cell) or is_date(cell) or is_mark(cell) for cell in cells)
    labels = sum(found[0] in KEY_ROLES for found in map(numbered, cells) if found)
    return 2 * (others + labels) < len(cells)


def _describes_players(table: SheetTable, index: int) -> bool:
    heading, numbers = table.heading(index), numbers_in(table.sample(index))
    return is_name(heading) and not has_digit(heading) and min(numbers) > 0


def _holds_results(table: SheetTable, index: int) -> bool:
    cells = table.sample(index)
    has_marks = has_digit(table.heading(index)) and any(map(is_mark, cells))
    return has_marks or any(map(is_figure, cells))

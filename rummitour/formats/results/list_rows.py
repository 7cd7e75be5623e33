"""Tell the players' rows of a rack list from its headings, totals and remarks."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import compress

from rummitour.engine.racks import Rack
from rummitour.engine.refusal import Refusal
from rummitour.formats import headings
from rummitour.formats.cells import has_digit, is_dash, whole_number
from rummitour.formats.headings import is_total, mentions_total
from rummitour.formats.people import names_in
from rummitour.formats.reading import KEY_ROLES, NAME_ROLES, RESULT_ROLES, Role
from rummitour.formats.results.collector import GameCollector
from rummitour.formats.results.dates import is_date
from rummitour.formats.results.key_columns import filled_down, is_written_once
from rummitour.formats.results.values import is_value, read_rack
from rummitour.formats.sheet_table import SheetTable, repeats_heading
from rummitour.formats.sheets import cell_at


def keep_players_rows(collector: GameCollector) -> dict[Role, list[str]]:
    """Keep only the players' rows, and return their key columns with the blanks filled down."""
    table = collector.table
    _drop_headings_and_totals(collector)
    keys = {role: table.column(role) for role in KEY_ROLES}
    written_once = [role for role, cells in keys.items() if any(cells) and is_written_once(cells)]
    names = names_in(table)
    results = list(map(any, zip(*map(table.column, RESULT_ROLES), strict=True)))
    keyed = list(map(any, zip(*keys.values(), strict=True)))
    # Unless keys are written once for several rows, a row without any is outside the games.
    in_a_game_anyway = not any(keyed) or all(r in written_once for r in KEY_ROLES if any(keys[r]))

    kept = []
    for position, name in enumerate(names):
        if keyed[position]:
            is_seat = bool(name) or results[position]
        elif name:
            is_seat = results[position] or (in_a_game_anyway and not _stands_apart(table, position))
        else:
            # A lone figure at the foot is a sum, unless it could be the last game's.
            is_seat = results[position] and (in_a_game_anyway or position < len(names) - 1)
        if is_seat:
            kept.append(position)
        elif _is_remark(table, position):
            text = " ".join(filter(None, table.rows[position]))
            collector.notes.add(Refusal("note_line_ignored", text=text), line=table.lines[position])
    for role in written_once:
        keys[role] = filled_down(keys[role])
    blocks = list(zip(*keys.values(), strict=True))
    totals = _totals_among(collector, kept, names, blocks, keyed, in_a_game_anyway)
    kept = [position for position in kept if position not in totals]
    if len(kept) < len(names):
        table.keep(kept)
        keys = {role: [cells[position] for position in kept] for role, cells in keys.items()}
    return keys


def _stands_apart(table: SheetTable, position: int) -> bool:
    is_last = 0 < position == len(table.lines) - 1
    return is_last and table.lines[position] > table.lines[position - 1] + 1


def _is_remark(table: SheetTable, position: int) -> bool:
    """Return whether a row is worth a note. An empty seat or a lone round number is not."""
    return not all(
        not cell
        or whole_number(cell) is not None
        or table.roles.get(index) is Role.STAGE
        or is_date(cell)
        or (headings.numbered(cell) or [Role.IGNORE])[0] is table.roles.get(index)
        for index, cell in enumerate(table.rows[position])
    )


def _drop_headings_and_totals(collector: GameCollector) -> None:
    table = collector.table
    is_repeat = repeats_heading(table)
    result = table.indexes(*RESULT_ROLES)[0]
    titles = {line for line, _ in table.titles if not table.has(Role.DATE)}
    cells = table.cells(result)
    dropped = {n for n, line in enumerate(table.lines) if line in titles and not cells[n]}
    worded = {cell for cell in set(cells) if cell and not cell[0].isdigit() and not is_value(cell)}
    for position in compress(range(len(cells)), map(worded.__contains__, cells)):
        row = table.rows[position]
        used = [cell for n in table.roles if not is_dash(cell := cell_at(row, n))]
        is_units = not position and not any(map(has_digit, used)) and headings.holds_units(used)
        if is_units or is_repeat(row):
            dropped.add(position)
        elif {Role.PLAYER, table.roles[result]} <= headings.roles_in(row):
            raise Refusal("other_headings").at(line=table.lines[position])
    names = names_in(table)
    for index in {0, *table.indexes(*KEY_ROLES)} - set(table.indexes(*NAME_ROLES)):
        cells = table.cells(index)
        labels = {c for c in set(cells) if not c.isdecimal() and headings.is_total_label(c)}
        for position in compress(range(len(cells)), map(labels.__contains__, cells)):
            in_key = table.roles.get(index) in KEY_ROLES
            if not names[position] or (in_key and is_total(cells[position])):
                dropped.add(position)
    if dropped:
        table.keep([position for position in range(len(names)) if position not in dropped])


def _totals_among(
    collector: GameCollector,
    kept: Sequence[int],
    names: Sequence[str],
    blocks: Sequence[tuple[str, ...]],
    keyed: Sequence[bool],
    in_a_game_anyway: bool,
) -> set[int]:
    """Return the rows with "Total" for a name, unless that is someone who sits in the games."""
    words = {name for name in set(names) if mentions_total(name)}
    suspects = [position for position in kept if names[position] in words]
    if not suspects:
        return set()
    table = collector.table
    cells = table.cells(table.indexes(*RESULT_ROLES)[0])
    in_game: defaultdict[tuple[str, ...], list[str]] = defaultdict(list)
    for position in kept:
        if names[position] not in words:
            in_game[blocks[position]].append(cells[position])
    sums = {block: _sums(collector, others) for block, others in in_game.items() if len(others) > 1}

    def is_a_total(position: int) -> bool:
        if not keyed[position] and not in_a_game_anyway:
            return True
        if not is_total(names[position]):
            return False
        if not keyed[position] and position == kept[-1]:
            return True
        return whole_number(cells[position]) in sums.get(blocks[position], ())

    players = {names[n]: n for n in reversed(suspects) if not is_a_total(n)}
    for name, position in players.items():
        if is_total(name):
            collector.notes.add(Refusal("note_is_a_player", name=name), line=table.lines[position])
    totals = {n for n in suspects if names[n] not in players or not (keyed[n] or in_a_game_anyway)}
    for position in totals:
        if keyed[position] or in_a_game_anyway:
            note = Refusal("note_line_ignored", text=names[position])
            collector.notes.add(note, line=table.lines[position])
    return totals


def _sums(collector: GameCollector, cells: Sequence[str]) -> tuple[int, int]:
    """Return the sum of the racks as a spreadsheet adds them up, and as a person does."""
    racks = [rack for rack in map(read_rack, cells) if isinstance(rack, Rack)]
    as_numbers = sum(whole_number(cell) or 0 for cell in cells)
    if len(racks) < len(cells):
        return as_numbers, as_numbers
    return as_numbers, sum(rack.total + rack.jokers * collector.rules.joker for rack in racks)

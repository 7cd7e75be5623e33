"""Turn the blocks of a score pad into rows of figures by player, and set the totals apart."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from rummitour.engine.limits import MAX_TABLE_SIZE
from rummitour.engine.names import name_key
from rummitour.engine.refusal import Refusal
from rummitour.formats import headings
from rummitour.formats.cells import has_digit, is_dash, is_error, whole_number
from rummitour.formats.reading import KEY_ROLES, CellMark, Role
from rummitour.formats.results import values
from rummitour.formats.results.collector import GameCollector
from rummitour.formats.sheet_table import SheetTable, repeats_heading
from rummitour.formats.sheets import cell_at

_SeatsAndCells = tuple[Sequence[int], dict[int, str]]


@dataclass(slots=True, eq=False)
class PadRow:
    """A row of a pad. `cells` are its figures by player, and `seats` are who could have one."""

    block: SheetTable
    line: int
    position: int
    label: str
    seats: Sequence[int]
    cells: dict[int, str]
    winner: int | None
    date: str
    stage: str

    def place(self, name: str | None = None) -> dict[str, Any]:
        return self.block.place(self.line, name)

    def with_cells(self, cells: dict[int, str]) -> "PadRow":
        rest = self.winner, self.date, self.stage
        return PadRow(self.block, self.line, self.position, self.label, self.seats, cells, *rest)

    def with_zero(self, player: int) -> dict[int, str]:
        """Return the cells in seat order, with a 0 for the player."""
        cells = self.cells | {player: "0"}
        return {seated: cells[seated] for seated in self.seats if seated in cells}

    def with_losers(self) -> dict[int, str]:
        """Return the cells, with a 0 for everyone else if only the winner has one."""
        only_winner = len(self.cells) == 1 and len(self.seats) <= MAX_TABLE_SIZE
        return dict.fromkeys(self.seats, "0") | self.cells if only_winner else self.cells


@dataclass
class Pad:
    """A score pad's `rows`, which may be games, and the rows that are labelled as `totals`.

    `written` has the cells' texts as they were typed. `sums` has the position of each row that
    turns out to be a total, and how far that total is out.
    """

    tables: Sequence[SheetTable]
    collector: GameCollector
    rows: list[PadRow] = field(default_factory=list)
    totals: list[PadRow] = field(default_factory=list)
    written: set[str] = field(default_factory=set)
    sums: dict[int, int] = field(default_factory=dict)


def read_pad(tables: Sequence[SheetTable], collector: GameCollector) -> Pad:
    pad = Pad(tables, collector)
    for table in tables:
        for row, kind in _rows_of(table, pad):
            if kind is CellMark.FIGURE:
                pad.rows.append(row)
            elif kind is CellMark.TOTAL:
                pad.totals.append(row)
            elif kind is not CellMark.EMPTY:
                row.block.row_marks[row.line] = kind
    # The number in a label such as "Season 2026" or "After 3 games" is not a game's.
    for end, *near in (pad.rows[:3], pad.rows[:-4:-1]) if len(pad.rows) > 2 else ():
        usual = {headings.stem(row.label) for row in near}
        if len(usual) == 1 and usual != {headings.stem(end.label)} and not end.date:
            end.label = headings.stem(end.label)
    if totals := _totals_among_numbered(pad.rows):
        pad.totals += filter(totals.__contains__, pad.rows)
        pad.rows = [row for row in pad.rows if row not in totals]
    for row in pad.totals:
        row.block.row_marks[row.line] = CellMark.TOTAL
    pad.written = {cell for row in pad.rows for cell in row.cells.values()}
    _replace_marks(pad)
    return pad


def _totals_among_numbered(rows: list[PadRow]) -> set[PadRow]:
    """Return the rows of "Points", and the rows with signs among racks or figures among marks."""
    worded = {row for row in rows if not has_digit(row.label)}
    if len(worded) in (0, len(rows)):
        return set()
    totals = {row for row in worded if headings.role_of(row.label) is Role.SCORE}
    usual = {cell for row in rows if row not in worded for cell in row.cells.values()}
    for stands_out in (values.is_negative, has_digit):
        if 2 * len(worded) <= len(rows) and not any(map(stands_out, usual)):
            totals |= {row for row in worded if any(map(stands_out, row.cells.values()))}
    return totals


def _rows_of(table: SheetTable, pad: Pad) -> Iterator[tuple[PadRow, CellMark]]:
    """Yield each row and what it is. A date or a stage holds for the rows below it."""
    date = stage = title = ""
    for block in table.blocks:
        unheaded = [index for index in block.indexes(Role.IGNORE) if not block.heading(index)]
        labelled = (block.indexes(*KEY_ROLES) or unheaded)[: len(KEY_ROLES)]
        is_repeat, block.row_marks = repeats_heading(block), {}
        figures = (_form_cells if block.seats else _column_cells)(block, pad.collector)
        columns = map(block.column, (Role.DATE, Role.STAGE, Role.WINNER))
        for line, raw, (seats, cells), own_date, own_stage, winner in zip(
            block.lines, block.rows, figures, *columns, strict=True
        ):
            if block.titles and title != (title := block.title_date(line)):
                date = title
            labels = [cell for n in labelled if (cell := cell_at(raw, n))]
            named = pad.collector.roster.find(winner) if winner else None
            position, label = len(pad.rows) + len(pad.totals), " ".join(labels)
            own_date, own_stage = own_date or date, own_stage or stage
            row = PadRow(block, line, position, label, seats, cells, named, own_date, own_stage)
            kind = CellMark.HEADING if is_repeat(raw) else _kind_of(row, labels, pad.collector)
            if kind in (CellMark.FIGURE, CellMark.EMPTY):
                date, stage = row.date, row.stage
            yield row, kind


def _kind_of(row: PadRow, labels: list[str], collector: GameCollector) -> CellMark:
    """Tell games from totals, units and remarks. A game's faulty cells are reported later."""
    texts = row.cells.values()
    if any(map(headings.is_total_label, labels)):
        return CellMark.TOTAL if any(map(headings.mentions_total, labels)) else CellMark.LEFT_OUT
    if any(map(values.is_value, texts)):
        return CellMark.FIGURE
    if all(map(is_dash, texts)):
        return CellMark.EMPTY
    if has_digit(row.label) or any(map(is_error, texts)):
        return CellMark.FIGURE
    if row.line == row.block.lines[0] and headings.holds_units(texts):
        return CellMark.HEADING
    if all(values.is_mark(cell) or is_dash(cell) for cell in texts):
        return CellMark.FIGURE
    if len(texts) == 1:
        text = " ".join([*labels, *texts])
        collector.notes.add(Refusal("note_line_ignored", text=text), **row.place())
    else:
        collector.faults.add(Refusal("second_pad"), **row.place())
    return CellMark.LEFT_OUT


def _column_cells(block: SheetTable, collector: GameCollector) -> Iterator[_SeatsAndCells]:
    names = {index: block.heading(index) for index in block.indexes(Role.PLAYER)}
    players = _players(block, collector, names, block.heading_line)
    seats = tuple(players.values())
    for raw in block.rows:
        yield seats, {players[n]: cell for n, cell in enumerate(raw) if cell and n in players}


def _form_cells(block: SheetTable, collector: GameCollector) -> Iterator[_SeatsAndCells]:
    """Yield each row's seats and cells. A form without figures only names the winner."""
    for line, raw, winner in zip(block.lines, block.rows, block.column(Role.WINNER), strict=True):
        names, won = {n: cell_at(raw, n) for n in block.seats}, name_key(winner) or None
        figures = {
            n: cell_at(raw, at) if at is not None else str(int(name_key(names[n]) == won))
            for n, at in block.seats.items()
        }
        is_note = headings.mentions_total(raw[0]) or any(
            cell.startswith(("(", "[")) and not has_digit(cell) for cell in figures.values()
        )
        is_game = raw != block.headings and not is_note
        taken = {n: name for n, name in names.items() if name or figures[n] not in ("", "0")}
        players = _players(block, collector, taken if is_game else {}, line)
        yield tuple(players.values()), {p: figures[n] for n, p in players.items() if figures[n]}


def _players(
    block: SheetTable, collector: GameCollector, names: dict[int, str], line: int | None
) -> dict[int, int]:
    """Return the player for each column of `names`, and report the names that are faulty."""
    columns: dict[int, int] = {}
    for index, name in names.items():
        player = collector.roster.player(name, line)
        if isinstance(player, int) and columns.setdefault(player, index) != index:
            code = "seated_twice" if block.seats or block.player_lines else "player_twice"
            player = Refusal(code, name=name)
        if isinstance(player, Refusal) and block.player_lines:
            collector.faults.add(player, line=block.player_lines[index])
        elif isinstance(player, Refusal):
            collector.faults.add(player, line=line, column=block.label(index))
    return {index: player for player, index in columns.items()}


def _replace_marks(pad: Pad) -> None:
    """Remove the dashes, and write a figure for each mark and each named winner's blank."""
    _remove(pad, set(filter(is_dash, pad.written)))
    marks = set(filter(values.is_mark, pad.written))
    figures = set(map(whole_number, filter(values.is_figure, pad.written)))
    if marks and figures <= {0, 1}:
        won = values.winning_marks([c for r in pad.rows for c in r.cells.values() if c in marks])
        # A row of losers stays a game without a winner, and is not taken for a row of zeros.
        figure = dict.fromkeys(marks, "L") | dict.fromkeys(won, "1")
        for row in pad.rows:
            cells = row.with_losers() if won == marks and not figures else row.cells
            row.cells = {p: figure.get(c, c) for p, c in cells.items()}
        return
    marks = {mark for mark in marks if values.read_win(mark) is True and not values.is_value(mark)}
    # A cross beside a winner's figure means that the player sat out, and then it does everywhere.
    if crosses := set(filter(values.is_cross, marks)):
        crossed = (row.cells.values() for row in pad.rows if crosses & set(row.cells.values()))
        _remove(pad, crosses if any(map(values.shows_winner, crossed)) else set())
    for row in pad.rows:
        out = [player for player, cell in row.cells.items() if cell in marks] if marks else []
        if row.winner and row.winner in row.seats and row.winner not in row.cells:
            out.append(row.winner)
        if len(out) == 1 and not values.shows_winner(row.cells.values()):
            row.cells = row.with_zero(out[0])


def _remove(pad: Pad, texts: set[str]) -> None:
    for row in pad.rows if texts else ():
        row.cells = {player: cell for player, cell in row.cells.items() if cell not in texts}

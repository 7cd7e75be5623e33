"""Turn the blocks of a score pad into rows of figures by player, and set the totals apart."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from rummitour.engine.limits import MAX_TABLE_SIZE
from rummitour.engine.refusal import Refusal
from rummitour.formats import headings
from rummitour.formats.cells import has_digit, is_dash, is_error, whole_number
from rummitour.formats.reading import KEY_ROLES, CellMark, Role
from rummitour.formats.results import values
from rummitour.formats.results.collector import GameCollector
from rummitour.formats.sheet_table import SheetTable, repeats_heading
from rummitour.formats.sheets import Cells, cell_at


@dataclass(slots=True)
class PadRow:
    """`cells` has the filled cells by player, and `seats` has everyone who could have one."""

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


@dataclass
class Pad:
    """`rows` may be games, `totals` are labelled as totals, and `sums` turn out to be totals."""

    tables: Sequence[SheetTable]
    collector: GameCollector
    rows: list[PadRow] = field(default_factory=list)
    totals: list[PadRow] = field(default_factory=list)
    written: set[str] = field(default_factory=set)
    sums: dict[int, int] = field(default_factory=dict)


def read_pad(tables: Sequence[SheetTable], collector: GameCollector) -> Pad:
    pad = Pad(tables, collector)
    for table in tables:
        for block in table.blocks:
            _add_rows(pad, block)
    # Among numbered games, a row that is labelled "Score" or "Points" is their total.
    if any(has_digit(row.label) for row in pad.rows):
        worded = [row for row in pad.rows if not has_digit(row.label[::-1])]
        summed = {r.position: r for r in worded if headings.role_of(r.label) is Role.SCORE}
        pad.totals += summed.values()
        pad.rows = [row for row in pad.rows if row.position not in summed]
    for row in pad.totals:
        row.block.row_marks[row.line] = CellMark.TOTAL
    pad.written = {cell for row in pad.rows for cell in row.cells.values()}
    _replace_marks(pad)
    return pad


def _add_rows(pad: Pad, block: SheetTable) -> None:
    collector = pad.collector
    labelled = block.indexes(*KEY_ROLES) or [
        n for n in block.indexes(Role.IGNORE) if not block.heading(n)
    ]
    is_repeat = repeats_heading(block)
    date = stage = title = ""
    block.row_marks = {}
    columns = (block.column(role) for role in (Role.DATE, Role.STAGE, Role.WINNER))
    for line, raw, (seats, cells), own_date, own_stage, winner in zip(
        block.lines, block.rows, _cells_by_player(block, collector), *columns, strict=True
    ):
        labels = [cell for n in labelled[: len(KEY_ROLES)] if (cell := cell_at(raw, n))]
        if is_total := any(map(headings.is_total_label, labels)):
            own_date = own_stage = ""
        if block.titles and title != (title := block.title_date(line)):
            date = title
        # A date or a stage holds for the games below it, also from a row of its own.
        named = collector.roster.find(winner) if winner else None
        where = line, len(pad.rows) + len(pad.totals), " ".join(labels)
        row = PadRow(block, *where, seats, cells, named, own_date or date, own_stage or stage)
        texts = cells.values()
        if is_total and any(map(headings.mentions_total, labels)):
            pad.totals.append(row)
        elif not is_total and any(map(values.is_figure, texts)) and not is_repeat(raw):
            pad.rows.append(row)
        elif (
            is_total
            or is_repeat(raw)
            or (line == block.lines[0] and not has_digit(row.label) and headings.holds_units(texts))
        ):
            block.row_marks[line] = CellMark.HEADING if not is_total else CellMark.LEFT_OUT
            continue
        elif all(map(is_dash, texts)):
            pass
        elif (
            has_digit(row.label)
            or any(is_error(c) or values.is_value(c) for c in texts)
            or all(values.is_mark(c) or is_dash(c) for c in texts)
        ):
            pad.rows.append(row)
        elif len(cells) == 1:
            block.row_marks[line] = CellMark.LEFT_OUT
            collector.notes.add(
                Refusal("note_line_ignored", text=" ".join(raw).strip()), **row.place()
            )
        else:
            collector.faults.add(Refusal("second_pad"), **row.place())
        date, stage = row.date, row.stage


def _cells_by_player(
    block: SheetTable, collector: GameCollector
) -> Iterator[tuple[Sequence[int], dict[int, str]]]:
    """Yield each row's seats and filled cells."""

    def seat(names: dict[int, str], line: int | None, twice: str) -> dict[int, int]:
        players: dict[int, int] = {}
        seated = set()
        for index, name in names.items():
            player = collector.roster.player(name, line)
            if isinstance(player, int) and player in seated:
                player = Refusal(twice, name=collector.roster.names[player])
            if isinstance(player, Refusal):
                place = (
                    {"line": block.player_lines[index]}
                    if block.player_lines
                    else {"line": line, "column": block.label(index)}
                )
                collector.faults.add(player, **place)
            else:
                seated.add(players.setdefault(index, player))
        return players

    if not block.seats:
        names = {index: block.headings[index] for index in block.indexes(Role.PLAYER)}
        players = seat(names, block.heading_line, "player_twice")
        seats = tuple(players.values())
        for raw in block.rows:
            yield seats, {players[n]: cell for n, cell in enumerate(raw) if cell and n in players}
        return
    for line, raw, winner in zip(block.lines, block.rows, block.column(Role.WINNER), strict=True):
        figures = {n: _form_cell(raw, n, figure, winner) for n, figure in block.seats.items()}
        taken = [n for n, cell in figures.items() if cell_at(raw, n) or cell not in ("", "0", "L")]
        is_game = raw != block.headings and not headings.is_total_label(raw[0] or "-")
        players = seat({n: cell_at(raw, n) for n in taken if is_game}, line, "seated_twice")
        yield tuple(players.values()), {p: figures[n] for n, p in players.items() if figures[n]}


def _form_cell(raw: Cells, name: int, figure: int | None, winner: str) -> str:
    if figure is not None:
        return cell_at(raw, figure)
    return "W" if winner and headings.plain(winner) == headings.plain(cell_at(raw, name)) else "L"


def _replace_marks(pad: Pad) -> None:
    """Write a figure for each mark and each named winner's blank, and remove the dashes."""
    dashes = set(filter(is_dash, pad.written))
    marks = set(filter(values.is_mark, pad.written))
    figures = {cell for cell in pad.written if values.is_figure(cell)}
    for row in pad.rows if dashes else ():
        row.cells = {player: cell for player, cell in row.cells.items() if cell not in dashes}
    if marks and all(whole_number(cell) in (0, 1) for cell in figures):
        won = values.winning_marks(
            [c for row in pad.rows for c in row.cells.values() if c in marks]
        )
        for row in pad.rows:
            # Where only winners are marked, everyone played.
            if (
                won == marks
                and not figures
                and len(row.seats) <= MAX_TABLE_SIZE
                and len(row.cells) == 1
            ):
                row.cells = dict.fromkeys(row.seats, "0") | row.cells
            row.cells = {p: str(int(c in won)) if c in marks else c for p, c in row.cells.items()}
        return
    marks = {mark for mark in marks if values.read_win(mark) is True and not values.is_value(mark)}
    # A cross beside a winner's figure means that the player sat out, and then it does everywhere.
    crosses = set(filter(values.is_cross, marks))
    sat_out = any(
        crosses.intersection(r.cells.values()) and values.shows_winner(r.cells.values())
        for r in pad.rows
        if crosses
    )
    for row in pad.rows:
        if sat_out:
            row.cells = {player: cell for player, cell in row.cells.items() if cell not in crosses}
        out = [player for player, cell in row.cells.items() if cell in marks] if marks else []
        if row.winner is not None and row.winner in row.seats and row.winner not in row.cells:
            out.append(row.winner)
        if len(out) == 1 and not values.shows_winner(row.cells.values()):
            row.cells = with_zero(row, out[0])


def with_zero(row: PadRow, player: int) -> dict[int, str]:
    """Return the row's cells in seat order, with a 0 for the player."""
    return {
        p: "0" if p == player else row.cells[p] for p in row.seats if p == player or p in row.cells
    }

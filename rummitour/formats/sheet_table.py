"""A sheet with its heading row found, and a role for each column."""

from bisect import bisect
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import islice
from typing import Any

from rummitour.engine.names import name_key
from rummitour.engine.refusal import Refusal, Refusals
from rummitour.formats.cells import column_letter, has_digit, whole_number
from rummitour.formats.headings import is_name, meaning
from rummitour.formats.reading import ALL_SHEETS, CellMark, Column, Layout, Role, Shape
from rummitour.formats.sheets import Book, Cells, Sheet, cell_at
from rummitour.formats.sheets.limits import MAX_COLUMNS

# How far down a heading row is looked for, and how many rows show what a column holds.
TOP_ROWS = 50
_SAMPLE_ROWS = 200
_SAMPLES = 3
_MAX_COPIES = 5
_LONGEST_SAMPLE = 60

# The line of each title that holds dates, and those dates by column.
Titles = list[tuple[int, dict[int, str]]]


@dataclass(eq=False)
class SheetTable:
    """A heading row and the `rows` below it, within the columns of `span`.

    A `problem` stops the reading, but not the preview in which the user can settle it.
    A score pad's games are in its `blocks`, and `turned` is the same sheet with players in rows.
    In a turned block, `lines` are the sheet's columns, and `player_lines` are its lines.
    In a form's block, `seats` maps each column of names to its column of figures.
    """

    shape: Shape
    sheet: Sheet
    heading_line: int | None
    headings: Cells
    lines: list[int]
    rows: list[Cells]
    roles: dict[int, Role] = field(default_factory=dict)
    problem: Refusal | None = None
    notes: list[Refusal] = field(default_factory=list)
    span: range = range(MAX_COLUMNS + 1)
    titles: Titles = field(default_factory=list)
    blocks: "list[SheetTable]" = field(default_factory=list)
    turned: "SheetTable | None" = None
    player_lines: Sequence[int] = ()
    seats: Mapping[int, int | None] = field(default_factory=dict)
    total_columns: set[int] = field(default_factory=set)
    row_marks: dict[int, CellMark] = field(default_factory=dict)
    _columns: dict[int, list[str]] = field(default_factory=dict, init=False)

    @classmethod
    def below(cls, shape: Shape, sheet: Sheet, heading: int) -> "SheetTable":
        lines, rows = sheet.lines[heading + 1 :], sheet.rows[heading + 1 :]
        return cls(shape, sheet, sheet.lines[heading], sheet.rows[heading], lines, rows)

    def part(self, **changes: Any) -> "SheetTable":
        """Return a copy whose columns have no roles yet."""
        return replace(self, roles={}, problem=None, notes=[], blocks=[], turned=None, **changes)

    def heading(self, index: int) -> str:
        return cell_at(self.headings, index)

    def filled(self) -> list[int]:
        """Return the columns that hold something in the first rows."""
        return sorted({n for row in self.rows[:_SAMPLE_ROWS] for n, c in enumerate(row) if c})

    def title_date(self, line: int) -> str:
        """Return the date in the nearest title above the line."""
        after = bisect(self.titles, line, key=lambda title: title[0])
        dates = self.titles[after - 1][1] if after else {}
        return next((dates[n] for n in reversed(dates) if n < self.span.stop), "")

    def place(self, line: int, player: str | None = None) -> dict[str, Any]:
        """Return where a row, or a player's cell in it, is on the sheet."""
        place: dict[str, Any] = {"line": line}
        if self.player_lines:
            lines = dict(zip(self.headings[1:], self.player_lines[1:], strict=True))
            own_line = lines.get(player or "", self.player_lines[1])
            place = {"line": own_line, "column": column_letter(line)}
        if self.sheet.has_siblings:
            place["sheet"] = self.sheet.name
        return place | {"player": player} if player else place

    def indexes(self, *roles: Role) -> list[int]:
        return [index for index, role in sorted(self.roles.items()) if role in roles]

    def has(self, *roles: Role) -> bool:
        return any(role in roles for role in self.roles.values())

    def cells(self, index: int) -> list[str]:
        if index not in self._columns:
            self._columns[index] = [row[index] if index < len(row) else "" for row in self.rows]
        return self._columns[index]

    def column(self, role: Role) -> list[str]:
        """Return the cells of the column with this role, or blanks if there is none."""
        found = self.indexes(role)
        return self.cells(found[0]) if found else [""] * len(self.rows)

    def sample(self, index: int) -> list[str]:
        return [cell for row in self.rows[:_SAMPLE_ROWS] if (cell := cell_at(row, index))]

    def label(self, index: int) -> str:
        """Return the name by which a message calls a column."""
        return shortened(self.heading(index)) or column_letter(index)

    def place_in(self, role: Role, position: int) -> dict[str, Any]:
        """Return the line of the row at `position`, and the label of the role's column."""
        labels = [("column", self.label(index)) for index in self.indexes(role)]
        return dict([("line", self.lines[position]), *labels])

    def keep(self, positions: Sequence[int]) -> None:
        self.lines = [self.lines[position] for position in positions]
        self.rows = [self.rows[position] for position in positions]
        self._columns.clear()

    def doubt(self, code: str, column: int | None, roles: Sequence[Role], **values: str) -> None:
        """Record a problem that another role for a column would settle."""
        refusal = Refusal(code, option="columns", choices=tuple(roles), index=column, **values)
        refusal.at(line=self.heading_line or self.sheet.lines[0])
        if column is not None:
            refusal.at(column=self.label(column))
        self.problem = self.problem or refusal


def assign_roles(table: SheetTable, allowed: Sequence[Role], chosen: Mapping[int, Role]) -> None:
    """Give each role to one column: the user's choice, or else the best heading."""
    claims: defaultdict[Role, list[tuple[bool, int]]] = defaultdict(list)
    for index, heading in enumerate(table.headings):
        if index not in chosen and (found := meaning(heading)) and found.role in allowed:
            claims[found.role].append((found.loose, index))
    for index, role in sorted(chosen.items()):
        if role is not Role.IGNORE and table.has(role):
            table.doubt("column_twice", index, allowed, other=table.label(table.indexes(role)[0]))
        table.roles[index] = role
    for role, rivals in claims.items():
        if table.has(role):
            continue
        if len(rivals) > 1:
            rivals = [rival for rival in rivals if _could_hold(table, rival[1], role)] or rivals[:1]
        loose, best = min(rivals)
        table.roles[best] = role
        for other_loose, other in rivals:
            if table.problem or other == best or other_loose != loose:
                continue
            if len(rivals) > _MAX_COPIES or table.cells(other) != table.cells(best):
                table.doubt("column_twice", other, allowed, other=column_letter(best))
    _pair_names(table, chosen)


def _could_hold(table: SheetTable, index: int, role: Role) -> bool:
    """Return False for an empty column, and for members' numbers under a heading for names."""
    sample = table.sample(index)
    return any(role is not Role.PLAYER or whole_number(cell) is None for cell in sample)


def _pair_names(table: SheetTable, chosen: Mapping[int, Role]) -> None:
    """Take Name for the last name beside Vorname, and Nombre for the first beside Apellidos."""
    first, last = table.has(Role.FIRST_NAME), table.has(Role.LAST_NAME)
    for index in table.indexes(Role.PLAYER):
        if index in chosen or not (first or last):
            continue
        if not _could_hold(table, index, Role.PLAYER):
            del table.roles[index]
        elif first != last:
            table.roles[index] = Role.LAST_NAME if first else Role.FIRST_NAME


def repeats_heading(table: SheetTable) -> Callable[[Cells], bool]:
    """Return a test for the heading row printed again, as at the top of each page."""
    wanted = [(index, name_key(cell)) for index, cell in enumerate(table.headings) if cell]
    key_of = lru_cache(maxsize=1024)(name_key)

    def is_repeat(row: Cells) -> bool:
        for index, key in reversed(wanted):
            if key_of(cell_at(row, index)) != key:
                return False
        return bool(wanted)

    return is_repeat


def choose_tables(
    book: Book,
    wanted: str | None,
    find: Callable[[Sheet], SheetTable],
    merit: Callable[[SheetTable], int],
    night: Callable[[SheetTable], str] = lambda table: "",
) -> list[SheetTable]:
    """Return the sheet that was asked for, or the best by `merit`, or one for each `night`."""
    names = _sheet_names(book)
    if wanted and wanted != ALL_SHEETS and names:
        keys = [name_key(name) for name in names]
        if name_key(wanted) not in keys:
            raise Refusal(
                "no_such_sheet", text=wanted, names=", ".join(names), option="sheet", choices=names
            )
        return [find(book.sheets[keys.index(name_key(wanted))])]
    tables = [find(sheet) for sheet in [s for s in book.sheets if not s.hidden] or book.sheets]
    best = max(map(merit, tables))
    rivals = [table for table in tables if merit(table) == best][: None if best else 1]
    dated = list(filter(night, rivals))
    alike = len({table.shape for table in rivals} - {Shape.MEMBERS}) == 1
    if alike and wanted != ALL_SHEETS and len(set(map(night, dated))) == len(dated) > 1:
        rivals = dated
    elif rivals[1:] and not (alike and wanted == ALL_SHEETS):
        choices = tuple(table.sheet.name or "" for table in rivals)
        rivals[0].problem = Refusal(
            "which_sheet", names=", ".join(choices), option="sheet", choices=choices
        )
        return rivals[:1]
    if len(rivals) < len(tables):
        read = "”, “".join(table.sheet.name or "" for table in rivals)
        rivals[0].notes.append(Refusal("note_sheets" if rivals[1:] else "note_sheet", name=read))
    return rivals


@contextmanager
def on_sheet(book: Book, table: SheetTable) -> Iterator[None]:
    """Raise the table's problem, and name the sheet in refusals if there are several."""
    try:
        if table.problem:
            raise table.problem
        yield
    except Refusal as refusal:
        if len(book.sheets) > 1 and refusal.code != "which_sheet":
            for fault in refusal.faults if isinstance(refusal, Refusals) else [refusal]:
                fault.place.setdefault("sheet", table.sheet.name)
        raise


def left_out_note(table: SheetTable, used: Sequence[int] = ()) -> list[Refusal]:
    """Return a note that names the filled columns which were not used, if there are any."""
    labels: dict[str, None] = {}
    for block in [block for block in table.blocks[:50] if not block.player_lines] or [table]:
        for index in block.filled()[:200]:
            role, heading = block.roles.get(index, Role.IGNORE), block.heading(index)
            # An unknown heading over a counter might have been a player's name.
            is_counter = role is Role.GAME and block.sample(index)[0].isdecimal()
            doubtful = is_counter and is_name(heading) and not has_digit(heading)
            if index in block.span and index not in used and (role is Role.IGNORE or doubtful):
                labels[block.label(index)] = None
    return [Refusal("note_columns_left_out", names=", ".join(labels))] if labels else []


def layout_of(book: Book, table: SheetTable, roles: Sequence[Role]) -> Layout:
    columns = []
    for index in range(max(map(len, [table.headings, *table.rows[:_SAMPLE_ROWS]]))):
        heading = table.heading(index)
        samples = tuple(map(shortened, islice(dict.fromkeys(table.sample(index)), _SAMPLES)))
        role = table.roles.get(index, Role.IGNORE)
        if heading or samples or role is not Role.IGNORE:
            columns.append(Column(index, column_letter(index), shortened(heading), role, samples))
    return Layout(
        table.shape,
        book.encoding,
        book.encodings,
        table.sheet.name,
        _sheet_names(book),
        table.heading_line,
        tuple(columns),
        tuple(roles),
    )


def _sheet_names(book: Book) -> tuple[str, ...]:
    return tuple(sheet.name for sheet in book.sheets if sheet.name is not None)


def shortened(cell: str) -> str:
    text = " ".join(cell[: 2 * _LONGEST_SAMPLE].split())
    return text if len(text) <= _LONGEST_SAMPLE else text[:_LONGEST_SAMPLE] + "…"

"""A sheet with its heading row found and a role for each column."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import islice

from rummitour.engine.names import name_key
from rummitour.engine.refusal import Refusal, Refusals
from rummitour.formats.cells import column_letter, whole_number
from rummitour.formats.headings import meaning, role_of
from rummitour.formats.reading import Column, Layout, ReadOptions, Role, Shape
from rummitour.formats.sheets import Book, Cells, Sheet, cell_at

# How far down a heading row is looked for, and how many rows show what a column holds.
TOP_ROWS = 50
_SAMPLE_ROWS = 200
_SAMPLES = 3
_MOST_COPIES = 5
_LONGEST_SAMPLE = 60


@dataclass
class Table:
    """`lines` and `rows` are those below the heading.

    A `problem` stops the reading, but not the preview in which the user can settle it.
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
    _columns: dict[int, list[str]] = field(default_factory=dict, repr=False)

    @classmethod
    def below(cls, shape: Shape, sheet: Sheet, heading: int) -> "Table":
        lines, rows = sheet.lines[heading + 1 :], sheet.rows[heading + 1 :]
        return cls(shape, sheet, sheet.lines[heading], sheet.rows[heading], lines, rows)

    def indexes(self, *roles: Role) -> list[int]:
        return [index for index, role in sorted(self.roles.items()) if role in roles]

    def has(self, *roles: Role) -> bool:
        return any(role in roles for role in self.roles.values())

    def cells(self, index: int) -> list[str]:
        if index not in self._columns:
            self._columns[index] = [row[index] if index < len(row) else "" for row in self.rows]
        return self._columns[index]

    def column(self, role: Role) -> list[str]:
        """Blanks where there is no such column."""
        found = self.indexes(role)
        return self.cells(found[0]) if found else [""] * len(self.rows)

    def sample(self, index: int) -> list[str]:
        return [cell for row in self.rows[:_SAMPLE_ROWS] if (cell := cell_at(row, index))]

    def label(self, index: int) -> str:
        """How a message names a column."""
        return _short(cell_at(self.headings, index)) or column_letter(index)

    def label_of(self, role: Role) -> str:
        return self.label(self.indexes(role)[0])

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


def chosen_roles(options: ReadOptions, allowed: Collection[Role]) -> dict[int, Role]:
    for role in options.columns.values():
        if role not in allowed:
            raise Refusal("not_a_choice", text=role, choices=", ".join(allowed))
    return {index: Role(role) for index, role in options.columns.items() if index >= 0}


def assign_roles(table: Table, allowed: Sequence[Role], chosen: Mapping[int, Role]) -> None:
    """Give each role to one column: the user's choice, or else the best heading."""
    claims: defaultdict[Role, list[tuple[bool, int]]] = defaultdict(list)
    for index, heading in enumerate(table.headings):
        if index not in chosen and (found := meaning(heading)) and found.role in allowed:
            claims[found.role].append((found.loose, index))
    for index, role in sorted(chosen.items()):
        if role is not Role.IGNORE and table.has(role):
            table.doubt("column_twice", index, allowed, other=table.label_of(role))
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
            if len(rivals) > _MOST_COPIES or table.cells(other) != table.cells(best):
                table.doubt("column_twice", other, allowed, other=column_letter(best))
    _pair_names(table, chosen)


def _could_hold(table: Table, index: int, role: Role) -> bool:
    """Beside a column of names, one of numbers is the members' numbers."""
    sample = table.sample(index)
    return any(role is not Role.PLAYER or whole_number(cell) is None for cell in sample)


def _pair_names(table: Table, chosen: Mapping[int, Role]) -> None:
    """Name is the last name beside Vorname, and Nombre the first beside Apellidos."""
    first, last = table.has(Role.FIRST_NAME), table.has(Role.LAST_NAME)
    for index in table.indexes(Role.PLAYER):
        if index in chosen or not (first or last):
            continue
        if not _could_hold(table, index, Role.PLAYER):
            del table.roles[index]
        elif first != last:
            table.roles[index] = Role.LAST_NAME if first else Role.FIRST_NAME


def heading_roles(cells: Cells) -> set[Role]:
    return set(map(role_of, cells)) - {Role.IGNORE}


def repeats_heading(table: Table) -> Callable[[Cells], bool]:
    """A test for the heading row printed again, as at the top of each page."""
    wanted = [(index, name_key(cell)) for index, cell in enumerate(table.headings) if cell]
    key_of = lru_cache(maxsize=1024)(name_key)

    def is_repeat(row: Cells) -> bool:
        for index, key in reversed(wanted):
            if key_of(cell_at(row, index)) != key:
                return False
        return bool(wanted)

    return is_repeat


def choose_table(
    book: Book, wanted: str | None, find: Callable[[Sheet], Table], merit: Callable[[Table], int]
) -> Table:
    """The table on the sheet that was asked for, or on the only sheet with the best `merit`."""
    names = _sheet_names(book)
    if wanted and names:
        keys = [name_key(name) for name in names]
        if name_key(wanted) not in keys:
            raise Refusal(
                "no_such_sheet", text=wanted, names=", ".join(names), option="sheet", choices=names
            )
        return find(book.sheets[keys.index(name_key(wanted))])
    tables = [find(sheet) for sheet in [s for s in book.sheets if not s.hidden] or book.sheets]
    table = max(tables, key=merit)
    rivals = tuple(other.sheet.name or "" for other in tables if merit(other) == merit(table))
    if len(rivals) > 1 and merit(table):
        table.problem = Refusal(
            "which_sheet", names=", ".join(rivals), option="sheet", choices=rivals
        )
    elif len(tables) > 1:
        table.notes.append(Refusal("note_sheet", name=table.sheet.name))
    return table


@contextmanager
def on_sheet(book: Book, table: Table) -> Iterator[None]:
    """Raise the table's problem, and name the sheet in refusals if there are several."""
    try:
        if table.problem:
            raise table.problem
        yield
    except Refusal as refusal:
        if len(book.sheets) > 1 and refusal.code != "which_sheet":
            for fault in refusal.faults if isinstance(refusal, Refusals) else [refusal]:
                fault.at(sheet=table.sheet.name)
        raise


def layout_of(book: Book, table: Table, roles: Sequence[Role]) -> Layout:
    columns = []
    for index in range(max(map(len, [table.headings, *table.rows[:_SAMPLE_ROWS]]))):
        heading = cell_at(table.headings, index)
        samples = tuple(map(_short, islice(dict.fromkeys(table.sample(index)), _SAMPLES)))
        role = table.roles.get(index, Role.IGNORE)
        if heading or samples or role is not Role.IGNORE:
            columns.append(Column(index, column_letter(index), _short(heading), role, samples))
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


def _short(cell: str) -> str:
    text = " ".join(cell[: 2 * _LONGEST_SAMPLE].split())
    return text if len(text) <= _LONGEST_SAMPLE else text[:_LONGEST_SAMPLE] + "…"

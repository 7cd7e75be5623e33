"""Member lists: names, perhaps with a club and a category."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from rummitour.engine.names import name_key
from rummitour.engine.refusal import Refusal
from rummitour.formats.cells import whole_number
from rummitour.formats.faults import Faults, Notes
from rummitour.formats.headings import is_total, plain
from rummitour.formats.member_columns import ROLES, find_members
from rummitour.formats.people import Roster, checked_name, names_in
from rummitour.formats.reading import DEFAULT_OPTIONS, NAME_ROLES, Layout, ReadOptions, Role
from rummitour.formats.sheets import Cells, cell_at, read_book
from rummitour.formats.table import Table, layout_of, on_sheet, repeats_heading


@dataclass(frozen=True, slots=True)
class Member:
    name: str
    club: str
    category: str
    line: int


@dataclass(frozen=True)
class MemberList:
    """No two `members` have the same name. `notes` are worded like refusals, but stop nothing."""

    members: tuple[Member, ...]
    layout: Layout
    notes: tuple[Refusal, ...] = ()


def read_members(data: bytes, options: ReadOptions = DEFAULT_OPTIONS) -> MemberList:
    book = read_book(data, options.encoding)
    table = find_members(book, options)
    notes = Notes()
    with on_sheet(book, table):
        if not (members := _members(table, notes)):
            raise Refusal("no_members")
    layout = layout_of(book, table, ROLES)
    return MemberList(tuple(members.values()), layout, (*table.notes, *notes.listed()))


def members_layout(data: bytes, options: ReadOptions = DEFAULT_OPTIONS) -> Layout:
    """How the file is understood. Refuses only where there are no cells to show."""
    book = read_book(data, options.encoding)
    return layout_of(book, find_members(book, options), ROLES)


def _members(table: Table, notes: Notes) -> Mapping[int, Member]:
    roster, faults = Roster(), Faults()
    is_repeat = repeats_heading(table)
    members: dict[int, Member] = {}
    clubs, categories = table.column(Role.CLUB), table.column(Role.CATEGORY)
    for line, row, name, club, category in zip(
        table.lines, table.rows, names_in(table), clubs, categories, strict=True
    ):
        if is_repeat(row):
            continue
        if not (name or club or category) or _is_no_member(table, line, row):
            notes.add(Refusal("note_line_ignored", text=" ".join(filter(None, row))), line=line)
            continue
        player = roster.player(name, line)
        if isinstance(player, Refusal):
            faults.add(player, line=line)
            continue
        try:
            _check_width(table, row)
            member = Member(roster.names[player], checked_name(club), checked_name(category), line)
            if earlier := members.get(player):
                member = _merged(earlier, member)
                notes.add(Refusal("note_listed_twice", name=name, other=earlier.line), line=line)
            members[player] = member
        except Refusal as refusal:
            faults.add(refusal, line=line)
    faults.raise_if_any()
    return members


def _is_no_member(table: Table, line: int, row: Cells) -> bool:
    """A count at the foot, such as "Total: 24", or a row of units under the headings."""
    first, *others = filter(None, row)
    if line == table.lines[0] and table.heading_line:
        names = [cell_at(row, index) for index in table.indexes(*NAME_ROLES)]
        if all(name.startswith(("(", "[")) and name.endswith((")", "]")) for name in names):
            return True
    if line != table.lines[-1]:
        return False
    word, *rest = plain(first).split() or [""]
    counted = bool(rest) and rest[0].isdecimal()
    figures = all(whole_number(cell) is not None for cell in others)
    return is_total(word) and (counted or (not rest and figures))


def _check_width(table: Table, row: Cells) -> None:
    """Berg, Anna without quotes would make Anna the club."""
    if table.sheet.separator and table.headings and any(row[len(table.headings) :]):
        raise Refusal("row_runs_on")


def _merged(earlier: Member, again: Member) -> Member:
    for ours, theirs in ((earlier.club, again.club), (earlier.category, again.category)):
        if ours and theirs and name_key(ours) != name_key(theirs):
            raise Refusal("namesakes", name=earlier.name, other=earlier.line)
    return replace(
        earlier, club=earlier.club or again.club, category=earlier.category or again.category
    )

"""Read the columns that tell games apart: date, stage, round, table and game."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import lru_cache, partial
from itertools import compress, pairwise, repeat

from rummitour.engine.names import name_key
from rummitour.engine.refusal import Refusal
from rummitour.formats.cells import is_error, whole_number
from rummitour.formats.headings import numbered
from rummitour.formats.people import checked_name
from rummitour.formats.reading import KEY_ROLES, Role
from rummitour.formats.results.collector import GameCollector, Key, Label
from rummitour.formats.results.dates import PlaceOf, dates_of

MAX_STAGES = 100

_SHORT_LABEL = re.compile(r"#? ?([0-9]{1,6})\.?")


def filled_down(cells: Sequence[str]) -> list[str]:
    above = ""
    return [above := cell or above for cell in cells]


def is_written_once(cells: Sequence[str]) -> bool:
    """Return whether each value is written once for the rows below it, as in merged cells.

    In a column that repeats its values, a blank is an oversight, and no guide to the game.
    """
    return "" in cells and not any(cell and cell == below for cell, below in pairwise(cells))


@lru_cache(maxsize=4096)
def _label(cell: str, role: Role) -> Label:
    """Return a number where the cell has one, so that 2, 2.0 and "Round 2" are the same."""
    if (number := whole_number(cell)) is not None:
        return number
    if short := _SHORT_LABEL.fullmatch(cell):
        return int(short[1])
    found = numbered(cell)
    return found[1] if found and found[0] is role else name_key(cell)


def stages_of(collector: GameCollector, cells: Sequence[str], place_of: PlaceOf) -> list[int]:
    """Return each row's stage, numbered in order of appearance, and collect the stages' names."""
    numbers = {}
    for cell in dict.fromkeys(cells):
        label = _label(cell, Role.STAGE)
        try:
            collector.stages.setdefault(label, checked_name(cell))
        except Refusal as refusal:
            collector.stages.setdefault(label, "")
            collector.faults.add(refusal, **place_of(cells.index(cell)))
        if len(collector.stages) > MAX_STAGES:
            raise Refusal("too_many_stages", most=MAX_STAGES).at(**place_of(cells.index(cell)))
        numbers[cell] = list(collector.stages).index(label)
    return [numbers[cell] for cell in cells]


def games_of(collector: GameCollector, cells: dict[Role, list[str]]) -> dict[Key, list[int]]:
    """Return the positions of each game's rows."""
    table, dates = collector.table, cells[Role.DATE]
    if table.titles and not table.has(Role.DATE):
        dates = list(map(table.title_date, table.lines))
    games: defaultdict[tuple[object, ...], list[int]] = defaultdict(list)
    days = dates_of(collector, dates, partial(table.place_in, Role.DATE), needed=True)
    stages = stages_of(collector, cells[Role.STAGE], partial(table.place_in, Role.STAGE))
    labels = (map(_label, cells[role], repeat(role)) for role in KEY_ROLES[2:])
    for position, parts in enumerate(zip(days, stages, *labels, strict=True)):
        games[parts].append(position)
    return {Key._make(parts): positions for parts, positions in games.items()}


def rows_with_a_faulty_key(collector: GameCollector, cells: dict[Role, list[str]]) -> set[int]:
    """Report the rows that belong to no game."""
    return _blank_keys(collector, cells) | _odd_keys(collector, cells)


def _odd_keys(collector: GameCollector, cells: dict[Role, list[str]]) -> set[int]:
    """Report errors, and words that no other row has, because a game has two rows or more."""
    faulty: set[int] = set()
    for role in KEY_ROLES[2:]:
        counts = Counter(cells[role])
        alone = {cell for cell, count in counts.items() if count == 1 and not cell.isdecimal()}
        labels = Counter(_label(cell, role) for cell in counts) if alone else Counter()
        faults = {
            cell: Refusal("key_alone", text=cell)
            for cell in alone
            if cell and labels[_label(cell, role)] == 1
        }
        faults |= {cell: Refusal("cell_error", text=cell) for cell in counts if is_error(cell)}
        for position in compress(range(len(cells[role])), map(faults.__contains__, cells[role])):
            place = collector.table.place_in(role, position)
            collector.faults.add(faults[cells[role][position]], **place)
            faulty.add(position)
    return faulty


def _blank_keys(collector: GameCollector, cells: dict[Role, list[str]]) -> set[int]:
    """Report blanks, except where a whole part, such as a final, does without the column."""
    table = collector.table
    faulty = set()
    for depth, role in enumerate(KEY_ROLES):
        own = cells[role]
        if all(own) or not any(own):
            continue
        wider = [cells[above] for above in KEY_ROLES[:depth]] or [[""] * len(own)]
        scopes = list(zip(*wider, strict=True))
        with_values = set(compress(scopes, own))
        # The first stage needs no name, if it has a game's worth of rows.
        unnamed = next(n for n, cell in enumerate(own) if cell) if role is Role.STAGE else 0
        for position in range(unnamed if unnamed > 1 else 0, len(own)):
            if not own[position] and (scopes[position] in with_values or role is Role.STAGE):
                collector.faults.add(Refusal("key_missing"), **table.place_in(role, position))
                faulty.add(position)
    return faulty

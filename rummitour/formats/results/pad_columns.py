"""Decide which columns of a score pad are players.

A heading alone cannot say: Mesa is a table in Spanish, and a surname too. So a doubtful column
is a player's if more rows are games with it than without it.
"""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from itertools import accumulate, islice, pairwise

from rummitour.engine.limits import MAX_PLAYERS
from rummitour.engine.refusal import Refusal
from rummitour.formats import headings, vocabulary
from rummitour.formats.cells import has_digit, is_dash, is_error, whole_number
from rummitour.formats.headings import is_name, role_of
from rummitour.formats.reading import KEY_ROLES, Role
from rummitour.formats.results.dates import is_date
from rummitour.formats.results.values import is_game, is_mark, is_negative, is_value, numbers_in
from rummitour.formats.sheet_table import SheetTable
from rummitour.formats.sheets import cell_at

_CHOICES = (Role.PLAYER, Role.IGNORE)
_COUNTERS = (Role.ROUND, Role.TABLE, Role.GAME)
_COUNTER_WORDS = headings.word_set(vocabulary.COUNTERS)
_JUDGED_ROWS = 500
_MAX_DOUBTFUL = 50
_MAX_SEATS = 12
_FEW_CELLS = 10

# A column's filled cells, by the row's position.
Filled = dict[int, str]


def assign_pad_roles(table: SheetTable, chosen: Mapping[int, Role]) -> None:
    columns = _filled_columns(table)
    if len(columns) > MAX_PLAYERS + _MAX_DOUBTFUL:
        table.problem = Refusal("too_many_names", most=MAX_PLAYERS).at(line=table.heading_line)
        return
    first = min(columns, default=0)
    figures = []
    for index, filled in sorted(columns.items()):
        if index in chosen:
            table.roles[index] = chosen[index]
        elif _holds_values(table.heading(index), filled.values(), index == first):
            figures.append(index)
        else:
            table.roles[index] = _role_without_values(table, index, filled, index == first)
    table.total_columns = _running_totals(table, figures, columns)
    figures = [n for n in figures if n not in table.total_columns]
    doubtful = [n for n in figures if not is_name(table.heading(n))]
    if len(doubtful) > _MAX_DOUBTFUL:
        table.doubt("no_headings", None, _CHOICES)
        return
    named = [n for n in figures if n not in doubtful]
    table.roles |= dict.fromkeys(named, Role.PLAYER)
    # A name may also head a counter, a sum, the highest figure, or a column of ticks.
    ends = named[:1] + named[-1:]
    odd = [
        n
        for n in named
        if n in ends
        or headings.is_summary(table.heading(n))
        or counts_up(columns[n].values(), 3)
        or not any(map(is_value, columns[n].values()))
    ]
    table.roles |= {n: Role.IGNORE for n in named[:1] if counts_up(columns[n].values(), 2)}
    signed = any(is_negative(c) for n in figures if table.heading(n) for c in columns[n].values())
    for index in doubtful + odd[:_MAX_DOUBTFUL]:
        table.roles[index] = Role.IGNORE
        seen = _Evidence(columns[index], [columns[n] for n in table.indexes(Role.PLAYER)], signed)
        is_player = _is_player_under_name if index in named else _is_player_under_word
        role = role_of(table.heading(index))
        label = role if role in KEY_ROLES else Role.GAME if index == first else Role.IGNORE
        if not seen.is_ticks() and is_player(table, index, seen, index == first):
            table.roles[index] = Role.PLAYER
        elif not table.has(label):
            table.roles[index] = label
    _check_is_a_pad(table, chosen)


def counts_up(cells: Collection[str], least: int) -> bool:
    """Return whether `least` or more cells count up in ones, and only ever start again at 1."""
    numbers = numbers_in(filter(has_digit, cells))
    steps = all(b in (a + 1, 1) for a, b in pairwise(numbers)) and set(numbers[1:]) != {1}
    starts_well = numbers[:1] == [1] or (len(numbers) > 3 and numbers[0] > 0)
    return len(numbers) >= least and steps and starts_well


def share_of_games(table: SheetTable) -> float:
    players = table.indexes(Role.PLAYER)
    rows = [[c for n in players if (c := cell_at(row, n))] for row in table.rows[:_JUDGED_ROWS]]
    return sum(map(is_game, rows)) / sum(map(bool, rows)) if any(rows) else 1


def _filled_columns(table: SheetTable) -> dict[int, Filled]:
    """Return the first rows' cells, and a few more for a column that these leave nearly empty."""
    columns: defaultdict[int, Filled] = defaultdict(dict)
    columns.update({n: {} for n, cell in enumerate(table.headings) if cell and n in table.span})
    start, stop = table.span.start, table.span.stop
    for position, row in enumerate(table.rows[:_JUDGED_ROWS]):
        filled = [(index, cell) for index, cell in enumerate(row[start:stop], start) if cell]
        first, label = filled[0] if filled else (start, "")
        if headings.is_total_label(label) or role_of(label) is Role.SCORE or row == table.headings:
            columns.setdefault(first, {})
            continue
        for index, cell in filled:
            columns[index][position] = cell
    while len(columns.get(start, ())) >= _FEW_CELLS:
        start += 1
    for position, row in enumerate(table.rows[_JUDGED_ROWS:], _JUDGED_ROWS):
        for index, cell in enumerate(row[start:stop], start):
            if cell and len(columns[index]) < _FEW_CELLS:
                columns[index][position] = cell
    return dict(columns)


def _holds_values(heading: str, filled: Collection[str], is_first: bool) -> bool:
    """Return whether a column holds results. Under a name, one result is enough."""
    cells = [cell for cell in filled if not is_dash(cell)]
    may_be_marks = heading and role_of(heading) is not Role.WINNER
    values = [
        c
        for c in cells
        if (is_value(c) and not is_date(c)) or is_error(c) or (may_be_marks and is_mark(c))
    ]
    if is_first or not is_name(heading) or is_date(heading):
        return 2 * len(values) > len(cells)
    return bool(values) or not cells


def _role_without_values(table: SheetTable, index: int, filled: Filled, is_first: bool) -> Role:
    heading = table.heading(index)
    role = role_of(heading)
    if (is_first or not heading) and 2 * sum(map(is_date, filled.values())) > len(filled):
        role = Role.DATE
    if role in (*KEY_ROLES, Role.WINNER) and not table.has(role):
        return role
    is_label = is_first or (filled and not heading and not table.has(*KEY_ROLES))
    return Role.GAME if is_label and not table.has(Role.GAME) else Role.IGNORE


def _running_totals(
    table: SheetTable, figures: list[int], columns: Mapping[int, Filled]
) -> set[int]:
    """Return the columns that add up a player's column, judged by arithmetic or by heading."""

    def follows(own: int, total: int) -> bool:
        """Return whether each total is the one before plus the figure, or starts again."""
        before = [0, *numbers_in(columns[total].values())]
        figures = numbers_in(columns[own].get(position, "") for position in columns[total])
        steps = zip(pairwise(before), figures, strict=True)
        adds_up = all(now - figure in (0, last) for (last, now), figure in steps)
        overlaps = not columns[own].keys().isdisjoint(columns[total])
        return adds_up and overlaps and all(map(has_digit, columns[total].values()))

    def differs(own: int, total: int) -> bool:
        """Return False for two partners, who have equal figures under unrelated headings."""
        name, other = table.heading(own), table.heading(total)
        extends = other in ("", name) or (other.startswith(f"{name} ") and len(columns[own]) == 1)
        return extends or any(columns[own].get(n, c) != c for n, c in columns[total].items())

    for rest in (figures, figures[1:], figures[2:], figures[1:-1]):
        half = len(rest) // 2
        for own, sums in ((rest[::2], rest[1::2]), (rest[:half], rest[half:])):
            is_paired = 2 <= len(own) == len(sums)
            if is_paired and all(map(follows, own, sums)) and any(map(differs, own, sums)):
                return set(sums)
    words = {n: set(headings.plain(table.heading(n)).split()) for n in figures}
    totals = [n for n in figures if headings.mentions_total(table.heading(n))][:_MAX_DOUBTFUL]
    return {n for n in totals if any(o != n and set() < words[o] <= words[n] for o in figures)}


class _Evidence:
    """What the players' cells in the same rows say about a doubtful column."""

    def __init__(self, column: Filled, players: Sequence[Filled], signed: bool) -> None:
        self.cells, self.signed = list(column.values()), signed
        self.others = [[*islice((c[n] for c in players if n in c), _MAX_SEATS)] for n in column]
        self.joined = [[*row, cell] for row, cell in zip(self.others, self.cells, strict=True)]
        self.marks = all(whole_number(cell) in (0, 1, None) for row in self.others for cell in row)
        self.numbers = numbers_in(filter(is_value, self.cells))
        self.positive = min(self.numbers, default=0) > 0
        self.rising = self.numbers == sorted(self.numbers)
        self.spread = max(self.numbers, default=0) - min(self.numbers, default=0)
        self.gapless = self.positive and self.spread < len(set(self.numbers))
        # How many more rows are games with the column than without it.
        self.gain = sum(is_game(row, signed, self.marks) for row in self.joined)
        self.gain -= sum(is_game(row, signed, self.marks) for row in self.others)

    def is_ticks(self) -> bool:
        """Return whether the column has only marks, beside figures that do not need them."""
        has_figures = any(has_digit(cell) for row in self.others for cell in row)
        return self.gain <= 0 and has_figures and not self.numbers and any(map(is_mark, self.cells))

    def completes_places(self) -> bool:
        """Return whether each row, with this column, has every place once."""
        places = [(set(map(whole_number, row)), len(row)) for row in self.joined]
        return bool(places[1:]) and all(len(p) == n and p <= {*range(n + 1)} for p, n in places)

    def is_derived(self) -> bool:
        """Return whether the column is worked out from the others, as their sum or highest."""
        rows = [numbers_in(row) or [0] for row in self.others]
        sums = list(map(sum, rows))
        worked_out = [sums, list(accumulate(sums)), list(map(len, rows))]
        # A player's 0 may equal the lowest by chance, and in a single row anything may.
        if len(rows) > 2 and not self.marks:
            worked_out += [list(map(max, rows)), list(map(min, rows))]
        return list(map(whole_number, self.cells)) in worked_out


def _is_player_under_name(table: SheetTable, index: int, seen: _Evidence, is_first: bool) -> bool:
    """Return True unless the column counts the games or adds up the other columns."""
    if seen.gain > 0 or seen.completes_places() or not seen.cells:
        return True
    # The further left a column stands, the fewer rows it takes to show that it counts.
    is_left = index < min(table.indexes(Role.PLAYER), default=0)
    if is_left and seen.positive and headings.plain(table.heading(index)) in _COUNTER_WORDS:
        return False
    leads = is_left and not table.has(Role.GAME)
    least = 1 if is_first else 2 if leads else 3 + table.has(Role.GAME)
    numbers_rounds = seen.positive and seen.rising and 3 < len(seen.numbers) > seen.spread - 2
    counts_down = counts_up(seen.cells[::-1], 3)
    spoils_scores = seen.signed and seen.gain < 0
    if counts_up(seen.cells, least) or (leads and (numbers_rounds or counts_down or spoils_scores)):
        return False
    # Whoever never wins has the same points won, or place points, in every game.
    if len(seen.cells) < 3 or (not seen.spread and not seen.signed):
        return True
    return not (seen.is_derived() and max(map(len, seen.others)) > 1)


def _is_player_under_word(table: SheetTable, index: int, seen: _Evidence, is_first: bool) -> bool:
    """Return True only if nothing else explains a column with a blank or a usual heading."""
    heading = table.heading(index)
    role, is_number_sign = role_of(heading), headings.is_number_sign(heading)
    if not heading:
        is_explained = is_first or seen.gapless or seen.is_derived()
        if not is_explained and (seen.gain > 0 or not seen.signed):
            table.doubt("column_unnamed", index, _CHOICES)
        return False
    # Nobody is called Round, and a first column that counts up is the label.
    if heading.lower() in KEY_ROLES or (is_number_sign and seen.gapless):
        return False
    is_label = is_first and seen.gapless
    if seen.gain > 0 and (seen.signed or not is_label):
        return True
    if is_label or seen.is_derived() or (seen.signed and seen.gain < 0):
        return False
    if seen.positive and (role in _COUNTERS or is_first or is_number_sign):
        if not (seen.gapless or seen.signed or (is_first and seen.rising)):
            table.doubt("player_or_not", index, _CHOICES)
        return False
    if headings.is_total(heading) or role is not Role.IGNORE:
        table.notes.append(Refusal("note_is_a_player", name=heading).at(line=table.heading_line))
    return not headings.is_aside(heading)


def _check_is_a_pad(table: SheetTable, chosen: Mapping[int, Role]) -> None:
    players = table.indexes(Role.PLAYER)
    for index in players:
        heading = table.heading(index)
        # "Game 1" and "Player 1 score" are not names, but "Player 1" may be.
        roles = headings.roles_in(headings.plain(heading).split()) if has_digit(heading) else set()
        is_label = roles & {*KEY_ROLES, Role.SCORE, Role.RACK} or is_date(heading)
        if not heading:
            table.doubt("column_unnamed", index, _CHOICES)
        elif is_label and index not in chosen:
            table.problem = None
            table.doubt("no_pad", index, _CHOICES)
            return
    if len(players) < 2:
        table.problem = None
        table.doubt("no_headings", None, _CHOICES)

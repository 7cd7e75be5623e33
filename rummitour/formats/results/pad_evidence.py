"""What the rows of a score pad say about a column that may or may not be a player's."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import accumulate

from rummitour.formats.cells import whole_number
from rummitour.formats.results.values import is_negative, is_value, is_zero

# A column's filled cells, by the row's position.
Filled = dict[int, str]


class Evidence:
    """The rows as the columns known to be players have them."""

    def __init__(self, players: Sequence[Filled]) -> None:
        self.rows: defaultdict[int, list[str]] = defaultdict(list)
        self.signed = False
        self.only_marks = True
        for filled in players:
            self.add(filled)

    def add(self, filled: Filled) -> None:
        for position, cell in filled.items():
            self.rows[position].append(cell)
            if is_value(cell) and whole_number(cell) not in (0, 1):
                self.only_marks = False
        self.note_kind([filled])

    def note_kind(self, columns: Sequence[Filled]) -> None:
        self.signed = self.signed or any(is_negative(c) for f in columns for c in f.values())

    def gain(self, filled: Filled) -> int:
        """How many more rows look like a game with this column than without."""
        return sum(
            self._is_game([*self.rows[position], cell]) - self._is_game(self.rows[position])
            for position, cell in filled.items()
        )

    def explains(self, filled: Filled) -> bool:
        """Whether the column is worked out from the others, as their sum or their highest."""
        rows = [[whole_number(cell) or 0 for cell in self.rows[n]] or [0] for n in filled]
        sums = list(map(sum, rows))
        worked_out = [sums, list(accumulate(sums)), list(map(len, rows))]
        # A player's 0 may equal the lowest by chance, and in a single row anything may.
        if len(rows) > 2 and not self.only_marks:
            worked_out += [list(map(max, rows)), list(map(min, rows))]
        return list(map(whole_number, filled.values())) in worked_out

    def _is_game(self, cells: list[str]) -> bool:
        if len(cells) < 2:
            return False
        if self.signed or any(map(is_negative, cells)):
            return _sum(cells) == 0
        if self.only_marks and all(whole_number(cell) in (0, 1) for cell in cells):
            return _sum(cells) == 1
        return sum(map(is_zero, cells)) == 1


def _sum(cells: list[str]) -> int:
    return sum(whole_number(cell) or 0 for cell in cells)

"""Dates in any usual spelling, with day and month settled from the whole column."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from datetime import date, timedelta
from typing import NamedTuple

from rummitour.engine.refusal import Refusal
from rummitour.formats import vocabulary
from rummitour.formats.cells import whole_number
from rummitour.formats.headings import plain, word_set
from rummitour.formats.reading import DATE_ORDERS, ReadOptions

_LONGEST_DATE = 80
_TIME = re.compile(r"[T\s,]+[0-9]{1,2}:[0-9]{2}.*", re.S)
_SERIAL = re.compile(r"([0-9]{5})(?:[.,][0-9]+)?")
_SERIALS = range(25_569, 73_051)  # 1970 to 2099
_SERIAL_ZERO = date(1899, 12, 30)
_YEARS = range(1900, 2200)
_DOTTED = re.compile(r"[0-9]\. ?[0-9]+\. ?[0-9]")
_MONTHS = [tuple(word_set(starts)) for starts in vocabulary.MONTHS]


class Spelt(NamedTuple):
    """What a cell means with the day first, and with the month first."""

    dmy: date | None = None
    mdy: date | None = None


def is_date(cell: str) -> bool:
    return any(spelt(cell))


def spelt(cell: str) -> Spelt:
    if len(cell) > _LONGEST_DATE:
        return Spelt()
    text = _TIME.sub("", unicodedata.normalize("NFKC", cell))
    if (serial := _SERIAL.fullmatch(text)) and int(serial[1]) in _SERIALS:
        return _certain(_SERIAL_ZERO + timedelta(int(serial[1])))
    if (number := whole_number(text)) is not None:
        digits = str(number)
        return _certain(_date(digits[:4], digits[4:6], digits[6:]) if len(digits) == 8 else None)
    words = plain(text).split()
    numbers = [word for word in words if word.isdecimal()]
    if len(numbers) == 3:
        first, second, third = numbers
        if len(first) == 4:
            return _certain(_date(first, second, third))
        return Spelt(_date(third, second, first), _date(third, first, second))
    # The last, because Tuesday is "martes" or "mardi".
    months = [n for word in words for n, starts in enumerate(_MONTHS, 1) if word.startswith(starts)]
    if len(numbers) == 2 and months:
        day, year = numbers[::-1] if len(numbers[0]) == 4 else numbers
        return _certain(_date(year, str(months[-1]), day))
    return Spelt()


def read_dates(
    cells: Sequence[str], lines: Sequence[int], options: ReadOptions
) -> dict[str, date | Refusal]:
    """The date of each distinct cell that is not blank."""
    readings = {cell: spelt(cell) for cell in dict.fromkeys(cells) if cell}
    order = options.date_order or _evident_order(readings.values())
    if order is None:
        doubtful = [c for c, (dmy, mdy) in readings.items() if dmy != mdy and not _DOTTED.search(c)]
        if doubtful and (options.exact_dates or _order_regroups(readings.values())):
            raise Refusal(
                "which_date_order", text=doubtful[0], option="date_order", choices=DATE_ORDERS
            ).at(line=lines[cells.index(doubtful[0])])
    return {
        cell: (reading.mdy if order == "mdy" else reading.dmy)
        or Refusal("date_other_order" if any(reading) else "date_unreadable", text=cell)
        for cell, reading in readings.items()
    }


def _evident_order(readings: Iterable[Spelt]) -> str | None:
    votes = ["dmy" if dmy else "mdy" for dmy, mdy in readings if bool(dmy) != bool(mdy)]
    return max(DATE_ORDERS, key=votes.count) if votes else None


def _order_regroups(readings: Iterable[Spelt]) -> bool:
    """Whether two spellings are the same day in one order, but not in the other."""
    pairs = set(readings)
    return not len(pairs) == len({dmy for dmy, _ in pairs}) == len({mdy for _, mdy in pairs})


def _certain(day: date | None) -> Spelt:
    return Spelt(day, day)


def _date(year: str, month: str, day: str) -> date | None:
    full_year = int(year)
    if len(year) == 2:
        full_year += 2000 if full_year < 70 else 1900
    try:
        return date(full_year, int(month), int(day)) if full_year in _YEARS else None
    except (ValueError, OverflowError):
        return None

"""Read racks, scores and marks. A fault is returned and not raised, so that it can be cached."""

import re
from collections import Counter
from collections.abc import Collection, Iterable
from functools import lru_cache

from rummitour.engine.games import Opened
from rummitour.engine.racks import OUT, Rack, parse_rack
from rummitour.engine.refusal import Refusal
from rummitour.formats import vocabulary
from rummitour.formats.cells import has_digit, is_dash, is_error, whole_number
from rummitour.formats.headings import plain, word_set

_YES, _NO = word_set(vocabulary.YES), word_set(vocabulary.NO)
_WON, _LOST = _YES | word_set(vocabulary.WON), _NO | word_set(vocabulary.LOST)
_WON_FIRST = [plain(word) for word in vocabulary.WON.split(",")]
_NOT_OPENED = _NO | word_set(vocabulary.NEVER_OPENED)
_WITHHELD = word_set(vocabulary.WITHHELD)
_OUT = word_set(vocabulary.OUT)
_LOCAL_JOKER = re.compile("джокер|д\\b|comod[ií]n|dżoker", re.I)
_CONVERTED = re.compile(r"[0-9]+\.[0-9]+|[0-9]{1,4}([-/.:])\w{1,9}(\1[0-9]{1,4})?( [0-9:]+)?")
_MAYBE_CUT = re.compile(r"[0-9]{1,2},1")


@lru_cache(maxsize=32_768)
def read_rack(cell: str) -> Rack | Refusal:
    if (number := whole_number(cell)) is not None:
        return Rack(number) if number >= 0 else Refusal("rack_negative", text=cell)
    if plain(cell) in _OUT:
        return OUT
    if is_error(cell):
        return Refusal("cell_error", text=cell)
    if _CONVERTED.fullmatch(cell):
        return Refusal("rack_converted", text=cell)
    try:
        return parse_rack(_LOCAL_JOKER.sub("J", cell))
    except Refusal as refusal:
        return refusal.with_traceback(None)


def may_have_lost_a_zero(cell: str, separator: str | None) -> bool:
    """Return whether a spreadsheet with decimal commas may have saved 3,10 as this 3,1."""
    return separator not in (",", None) and bool(_MAYBE_CUT.fullmatch(cell))


def read_score(cell: str) -> int | Refusal:
    if (number := whole_number(cell)) is not None:
        return number
    return Refusal("cell_error" if is_error(cell) else "score_unreadable", text=cell)


@lru_cache(maxsize=256)
def read_win(cell: str) -> bool | Refusal:
    number, word = whole_number(cell), plain(cell)
    if number == 1 or word in _WON:
        return True
    if number == 0 or word in _LOST or not cell or is_dash(cell):
        return False
    return Refusal("mark_unreadable", text=cell)


@lru_cache(maxsize=256)
def read_opened(cell: str) -> Opened | Refusal:
    number, word = whole_number(cell), plain(cell)
    if not cell or number == 1 or word in _YES:
        return Opened.YES
    if number == 0 or word in _NOT_OPENED:
        return Opened.NO
    return Opened.WITHHELD if word in _WITHHELD else Refusal("opened_unreadable", text=cell)


def is_value(cell: str) -> bool:
    """Return whether this could be a player's result on a score pad."""
    return bool(cell) and (whole_number(cell) is not None or isinstance(read_rack(cell), Rack))


@lru_cache(maxsize=4096)
def is_zero(cell: str) -> bool:
    return read_rack(cell) == OUT


def is_negative(cell: str) -> bool:
    return (whole_number(cell) or 0) < 0


@lru_cache(maxsize=32_768)
def is_figure(cell: str) -> bool:
    """Return whether this is a value that cannot be a name, as J can."""
    return is_value(cell) and (has_digit(cell) or is_zero(cell))


def is_mark(cell: str) -> bool:
    """Return whether this says that a player won or lost, as W, L and ✓ do."""
    return plain(cell) in _WON or plain(cell) in _LOST


def is_cross(cell: str) -> bool:
    return cell.lower() in ("x", "х", "×")


def winning_marks(marks: list[str]) -> set[str]:
    """Return the marks that mean a win. Of two marks it is the rarer, as V wins or loses."""
    counts = Counter(map(plain, marks))
    won = [word for word in (*_WON_FIRST, *sorted(_YES)) if word in counts]
    if len(counts) == 2:
        won = sorted(won, key=counts.__getitem__)[:1]
    return {mark for mark in marks if plain(mark) in won}


def negated(cell: str) -> str:
    return str(-number) if (number := whole_number(cell)) else cell


def only_losses(cells: Iterable[str]) -> bool:
    """Return whether the figures are only what the losers pay, with a minus sign."""
    numbers = numbers_in(cells)
    return min(numbers, default=0) < 0 and max(numbers) <= 0


def numbers_in(cells: Iterable[str]) -> list[int]:
    return [whole_number(cell) or 0 for cell in cells]


def shows_winner(cells: Collection[str]) -> bool:
    """Return whether a row has an empty rack, or a plus score beside minus ones."""
    numbers = numbers_in(cells)
    return any(map(is_zero, cells)) or min(numbers, default=0) < 0 < max(numbers)


def has_one_winner(scores: list[int]) -> bool:
    """Return whether one player gains, or several who are within a point of each other."""
    gains = [score for score in scores if score > 0]
    return len(gains) < 2 or max(gains) - min(gains) <= 1


def is_game(cells: Collection[str], signed: bool = False, marks: bool = True) -> bool:
    """Return whether the cells add up to zero, or have one winner's mark or one empty rack."""
    numbers = numbers_in(cells)
    if len(cells) > 1 and (signed or min(numbers) < 0) and max(numbers) > 0:
        return sum(numbers) == 0
    if marks and all(whole_number(cell) in (0, 1) or is_mark(cell) for cell in cells):
        letters = Counter(cell for cell in cells if whole_number(cell) is None)
        return 1 in (sum(read_win(c) is True for c in cells), *letters.values()) and len(cells) > 1
    return sum(is_zero(cell) or is_cross(cell) for cell in cells) == 1 < len(cells)


def is_possible_game(cells: Collection[str]) -> bool:
    numbers = numbers_in(cells)
    return is_game(cells) and (min(numbers) >= 0 or has_one_winner(numbers))

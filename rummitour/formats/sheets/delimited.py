"""Split text into rows of cells. It may be CSV with any usual separator, or pasted cells."""

import csv
import io
import re
from collections import Counter
from itertools import islice

from rummitour.engine.refusal import Refusal
from rummitour.formats.csv_text import unguard
from rummitour.formats.headings import meaning
from rummitour.formats.sheets.grid import Sheet
from rummitour.formats.sheets.limits import LAST_LINE, MAX_COLUMNS, MAX_ROWS

# A comma comes last, because racks and names hold commas of their own.
_SEPARATORS = "\t;|,"
_DECLARED = re.compile(r'"?sep=([^\w"\r\n])"?[,;\t ]*(?=\n)', re.I)
_FENCE = re.compile(r"^```\w*[ \t]*$", re.M)
_RULED_LINE = re.compile(r"^\|[-:| ]+$", re.M)
_FORCED_TEXT = re.compile(r'="([^"]*)"')
_SAMPLE_CHARACTERS = 200_000
_SAMPLE_ROWS = 200
_MAX_SHARED_CELLS = 50_000


class _Cleaner(dict[str, str]):
    """Cleans each distinct cell once, so that equal cells also share their memory."""

    def __missing__(self, raw: str) -> str:
        cell = raw.strip()
        if cell.startswith(("=", "'")):
            forced = _FORCED_TEXT.fullmatch(cell)
            cell = (forced[1] if forced else unguard(cell)).strip()
        if len(self) < _MAX_SHARED_CELLS:
            self[raw] = cell
        return cell


def split_text(text: str) -> Sheet:
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    if "```" in text:
        text = _FENCE.sub("", text)
    # Excel may write bare separators down to its millionth row.
    end = text.find("\n", len(text.rstrip("\n " + _SEPARATORS)))
    text = text if end < 0 else text[:end]
    if text.count("\n") >= LAST_LINE:
        raise Refusal("too_many_rows", most=MAX_ROWS)
    if declared := _DECLARED.match(text):
        separator, text = declared[1], text[declared.end() :]
    else:
        separator = _likely_separator(text.lstrip("\n")[:_SAMPLE_CHARACTERS])
    if separator == "|":
        text = _RULED_LINE.sub("", text)
    _check_width(text, separator)
    try:
        return _split(text, separator, strict=True)
    except Refusal:
        return _split(text, separator, strict=False)


def _check_width(text: str, separator: str) -> None:
    for line in re.finditer(f"(?m)^.{{{MAX_COLUMNS},}}", text):
        if text.count(separator, *line.span()) >= MAX_COLUMNS:
            number = text.count("\n", 0, line.start()) + 1
            raise Refusal("too_many_columns", most=MAX_COLUMNS).at(line=number)


def _split(text: str, separator: str, strict: bool) -> Sheet:
    """Split the text. If not `strict`, allow stray quotes that do not swallow the next line."""
    # StringIO would hold four bytes a character.
    source = io.TextIOWrapper(io.BytesIO(text.encode()), "utf-8", newline="\n")
    reader = csv.reader(source, delimiter=separator, skipinitialspace=True, strict=strict)
    clean = _Cleaner().__getitem__
    spaced = text.count(separator) == text.count(f"{separator} ")
    sheet = Sheet([], [], separator=separator, spaced=spaced)
    line = 1
    try:
        for raw in reader:
            if not strict and reader.line_num > line:
                raise Refusal("quote_not_closed").at(line=line)
            if any(cells := tuple(map(clean, raw))):
                sheet.lines.append(line)
                sheet.rows.append(cells)
            line = reader.line_num + 1
    except csv.Error:
        code = "quote_not_closed" if reader.line_num > line else "cell_too_long"
        raise Refusal(code).at(line=line) from None
    return sheet


def _likely_separator(sample: str) -> str:
    """Return the separator that yields most headings, and then most rows of one width."""

    def merit(separator: str) -> tuple[int, float]:
        reader = csv.reader(io.StringIO(sample), delimiter=separator, skipinitialspace=True)
        try:
            rows = [row for row in islice(reader, _SAMPLE_ROWS) if len(row) > 1]
        except csv.Error:
            return 0, 0
        headings = max((len(set(map(meaning, row)) - {None}) for row in rows), default=0)
        alike = max(Counter(map(len, rows)).values(), default=0)
        evidence = alike + len(rows)
        return headings if headings > 1 else 0, evidence * (0.9 if separator == "," else 1)

    return max(_SEPARATORS, key=merit)

"""Small builders for the tests of the readers."""

import io
import zipfile
from pathlib import Path

import pytest
import xlsxwriter

from rummitour.engine.refusal import Refusal, Refusals
from rummitour.engine.rules import PRESETS
from rummitour.engine.standings import standings
from rummitour.formats.results import ReadOptions, read_results
from rummitour.wording.refusals import explain

FILES = Path(__file__).parent / "files"


def as_bytes(content):
    return content.encode() if isinstance(content, str) else content


def read(content, rules="standard", **options):
    return read_results(as_bytes(content), PRESETS[rules], ReadOptions(**options))


def totals(content, rules="standard", **options):
    """Each player's wins, points and games."""
    results = read(content, rules, **options)
    rows = standings(results.entrants, results.stages(), PRESETS[rules])
    return {row.name: (row.wins, row.points, row.games) for row in rows}


def refusal(content, reader=read, **options):
    with pytest.raises(Refusal) as caught:
        reader(content, **options)
    assert explain(caught.value)
    return caught.value


def faults(content, reader=read, **options):
    """The line and the code of each fault."""
    refused = refusal(content, reader, **options)
    listed = refused.faults if isinstance(refused, Refusals) else [refused]
    return [(fault.place.get("line"), fault.code) for fault in listed]


def notes(result):
    assert all(map(explain, result.notes))
    return [(note.place.get("line"), note.code) for note in result.notes]


def xlsx(finish=None, **sheets):
    """A workbook from rows; `finish` may then do more to it."""
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True, "default_date_format": "d-mmm"}) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, row)
        if finish:
            finish(*book.worksheets())
    return file.getvalue()


def unzipped(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def zipped(parts):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return file.getvalue()

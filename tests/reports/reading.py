"""Reading PDFs and workbooks back, and events to print."""

import io
import re

import pypdfium2
from python_calamine import CalamineWorkbook

from tests.builders import enter, next_round, night

NAMES = ["Ann Archer", "Bert Baker", "Carla Cole", "Dirk Dunn"]


def pages_of(pdf):
    """Each page's text, with single spaces and without invisible marks."""
    texts = [page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(pdf)]
    return [" ".join(re.sub("[\u2060\u2068\u2069]", "", text).split()) for text in texts]


def text_in(pdf):
    return " ".join(pages_of(pdf))


def size_of(pdf):
    return tuple(round(side) for side in pypdfium2.PdfDocument(pdf)[0].get_size())


def tabs_of(xlsx):
    book = CalamineWorkbook.from_filelike(io.BytesIO(xlsx))
    return {name: book.get_sheet_by_name(name).to_python() for name in book.sheet_names}


def picture(size=(60, 40), format="PNG", mode="RGB", colour="red", **options):
    from PIL import Image

    file = io.BytesIO()
    Image.new(mode, size, colour).save(file, format, **options)
    return file.getvalue()


def played(names=NAMES, **fields):
    """One game, of +24, −5, −16 and −3."""
    event = night(names, **{"visibility": "public"} | fields)
    next_round(event, "rank")
    enter(event, [0, 5, 16, 3])
    return event

"""Reading a spreadsheet named on the command line, and the options for that."""

from argparse import ArgumentParser
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from django.utils.translation import gettext as _

from rummitour.engine.refusal import Refusal
from rummitour.formats.reading import CELL_KINDS, DATE_ORDERS, Layout, ReadOptions
from rummitour.formats.sheets.limits import MAX_FILE_BYTES, check_size
from rummitour.wording.refusals import explain


def read_file(path: str) -> bytes:
    file = Path(path)
    try:
        # Windows reports opening a folder as a matter of permission.
        if file.is_dir():
            raise Refusal("file_is_folder", path=path)
        check_size(file.stat().st_size)
        with file.open("rb") as stream:
            data = stream.read(MAX_FILE_BYTES + 1)  # A pipe has no size to ask for.
    except (FileNotFoundError, NotADirectoryError, ValueError):
        raise Refusal("file_missing", path=path) from None
    except OSError as error:
        raise Refusal("file_unreadable", path=path, reason=error.strerror) from None
    check_size(len(data))
    return data


def add_reading_arguments(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("for a file that can be read in several ways")
    group.add_argument("--cells", choices=CELL_KINDS, help="what the numbers are")
    group.add_argument("--date-order", choices=DATE_ORDERS, help="day first or month first")
    group.add_argument("--encoding", metavar="NAME", help="such as utf-8 or windows-1250")
    group.add_argument("--sheet", metavar="NAME", help="which sheet of a workbook")


def reading_options(options: dict[str, Any]) -> ReadOptions:
    return ReadOptions(
        cells=options["cells"],
        date_order=options["date_order"],
        encoding=options["encoding"],
        sheet=options["sheet"],
    )


def reading_remarks(layout: Layout, notes: Iterable[Refusal], options: ReadOptions) -> list[str]:
    """Return the lines that tell the user what was guessed about the file."""
    remarks = [explain(note) for note in notes]
    if layout.encodings and not options.encoding:
        sentence = _("Read as %(encoding)s. If names look wrong, try --encoding with: %(others)s.")
        others = ", ".join(name for name in layout.encodings if name != layout.encoding)
        remarks.insert(0, sentence % {"encoding": layout.encoding, "others": others})
    return remarks

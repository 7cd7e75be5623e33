from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.utils.translation import gettext as _

from rummitour.commands.base import PlainCommand
from rummitour.commands.progress import TerminalProgress
from rummitour.engine.refusal import Refusal
from rummitour.imports.event_file.constants import MAX_BYTES
from rummitour.imports.event_file.reading import read_event_file
from rummitour.imports.event_file.with_season import import_event
from rummitour.server.database import prepare_database


class Command(PlainCommand):
    help = "Store an event file that export_event wrote, and print the event's slug."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE")
        parser.add_argument(
            "--replace", action="store_true", help="put another version of this event in the bin"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        parsed = read_event_file(_read(options["file"]))
        prepare_database()
        imported = import_event(
            None, parsed, options["replace"], TerminalProgress(parsed.rack_count)
        )
        for remark in imported.remarks:
            self.stderr.write(remark, style_func=str)
        if imported.is_copy:
            self.stderr.write(_("To take its place instead, add --replace."), style_func=str)
        self.stdout.write(imported.event.slug)


def _read(path: str) -> bytes:
    """Read one byte more than an event file may have, so that a larger file is refused."""
    try:
        if Path(path).is_dir():
            raise Refusal("file_is_folder", path=path)
        with Path(path).open("rb") as stream:
            return stream.read(MAX_BYTES + 1)
    except (FileNotFoundError, NotADirectoryError, ValueError):
        raise Refusal("file_missing", path=path) from None
    except OSError as error:
        raise Refusal("file_unreadable", path=path, reason=error.strerror) from None

from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.utils.translation import gettext as _

from rummitour.backups.files import refuse_read_errors
from rummitour.commands.base import PlainCommand
from rummitour.commands.progress import TerminalProgress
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
        with refuse_read_errors(options["file"]), Path(options["file"]).open("rb") as file:
            # One byte more than the limit is read, so that a larger file is refused.
            data = file.read(MAX_BYTES + 1)
        parsed = read_event_file(data)
        prepare_database()
        imported = import_event(
            None, parsed, options["replace"], TerminalProgress(parsed.rack_count)
        )
        for remark in imported.remarks:
            self.stderr.write(remark, style_func=str)
        if imported.is_copy:
            self.stderr.write(_("To take its place instead, add --replace."), style_func=str)
        self.stdout.write(imported.event.slug)

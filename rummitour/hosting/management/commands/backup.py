import os
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.utils import timezone

from rummitour.hosting.backups.making import write_backup
from rummitour.hosting.backups.shelf import Occasion, file_name
from rummitour.hosting.commands import PlainCommand
from rummitour.hosting.database import prepare


class Command(PlainCommand):
    help = "Save everything in one file, and print its path. Safe while Rummitour is running."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("path", metavar="PATH", help="a file, or a folder to put one in")

    def handle(self, *args: Any, **options: Any) -> None:
        prepare()
        path = Path(options["path"])
        if os.path.isdir(path):  # noqa: PTH112, because Path raises for a name that is too long
            path /= file_name(timezone.now(), Occasion.MANUAL)
        write_backup(path)
        self.stdout.write(str(path))

"""What our management commands share: rules options, output, and refusals without a traceback."""

import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.db import OperationalError

from rummitour.backups.files import refuse_write_errors
from rummitour.engine.refusal import Refusal
from rummitour.engine.rules import PRESETS, Rules, rules_from, split_assignments, with_settings
from rummitour.web.error_reporting import why_not_saved
from rummitour.wording.refusals import explain


class PlainCommand(BaseCommand):
    """A command that prints a `Refusal` as one sentence, and hides Django's own options."""

    requires_system_checks: list[str] = []
    suppressed_base_arguments = {
        "--version",
        "--verbosity",
        "--settings",
        "--pythonpath",
        "--traceback",
        "--no-color",
        "--force-color",
    }

    def execute(self, *args: Any, **options: Any) -> str | None:
        try:
            return super().execute(*args, **options)
        except Refusal as refusal:
            raise CommandError(explain(refusal)) from None
        except OperationalError as error:
            raise CommandError(why_not_saved(error)) from None

    def run_from_argv(self, argv: list[str]) -> None:
        # Django would put "CommandError:" before the sentence.
        options = vars(self.create_parser(Path(argv[0]).name, argv[1]).parse_args(argv[2:]))
        try:
            self.execute(**options)
        except CommandError as error:
            self.stderr.write(str(error))
            sys.exit(error.returncode)

    def create_parser(self, prog_name: str, subcommand: str, **kwargs: Any) -> Any:
        parser = super().create_parser(prog_name, subcommand, **kwargs)
        parser.called_from_command_line = True
        return parser

    def deliver(self, result: str | bytes, path: str | None) -> None:
        """Write the result to `--output`, or else to standard output."""
        content = result.encode() if isinstance(result, str) else result
        if path:
            with refuse_write_errors(path):
                Path(path).write_bytes(content)
        elif buffer := getattr(self.stdout, "buffer", None):
            self.stdout.flush()
            buffer.write(content)
            buffer.flush()
        else:
            self.stdout.write(content.decode(), ending="")


def add_output_arguments(parser: ArgumentParser, *formats: str) -> None:
    parser.add_argument("--format", choices=formats, default=formats[0])
    parser.add_argument("--output", metavar="PATH", help="write here instead of to the screen")


def add_rules_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--rules", metavar="PRESET", help=", ".join(PRESETS))
    parser.add_argument(
        "--set", action="append", default=[], metavar="KEY=VALUE", help="change one setting"
    )


def rules_of(options: dict[str, Any], default: Rules = PRESETS["standard"]) -> Rules:
    """Return the preset of `--rules`, or else `default`, with the changes of `--set`."""
    if options["rules"] is None:
        return with_settings(default, split_assignments(options["set"]))
    return rules_from(options["rules"], options["set"])

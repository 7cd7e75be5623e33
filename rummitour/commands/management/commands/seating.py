import re
from argparse import ArgumentParser
from collections.abc import Callable, Sequence
from typing import Any

from django.utils.translation import gettext as _

from rummitour.commands.base import PlainCommand, add_output_arguments
from rummitour.commands.input_files import naming_options, read_file, reading_remarks
from rummitour.engine.limits import MAX_PLAYERS
from rummitour.engine.refusal import Refusal
from rummitour.engine.seating import Field, Prefer, Seating, assess, plan_mix
from rummitour.formats.members import read_members
from rummitour.formats.pdf.renderer import PAPER_SIZES, Letterhead
from rummitour.formats.reading import ReadOptions
from rummitour.formats.seating import Labels, plan_csv, plan_json, plan_text
from rummitour.reports.file_formats import Content, render
from rummitour.reports.papers.seating import SeatedRound, seating_document
from rummitour.wording.seating import describe


class Command(PlainCommand):
    help = "Plans an event's tables, so that everyone meets as many others as possible."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--players",
            required=True,
            metavar="N|FILE",
            help="a number, or a list with a player (or name) column and perhaps a club column",
        )
        parser.add_argument("--rounds", required=True, type=int, metavar="R")
        parser.add_argument("--table-size", type=int, default=4, metavar="SIZE", help="2 to 6")
        parser.add_argument(
            "--tables", type=int, metavar="T", help="if there are too few, players sit out in turn"
        )
        parser.add_argument(
            "--seed", type=int, default=1, metavar="S", help="another number gives another draw"
        )
        parser.add_argument(
            "--prefer",
            choices=[prefer.value for prefer in Prefer],
            default=Prefer.EVEN_TABLES.value,
            help="what comes first when short tables cannot be shared evenly without repeats",
        )
        parser.add_argument("--encoding", metavar="NAME", help="of the list, such as windows-1250")
        parser.add_argument("--sheet", metavar="NAME", help="which sheet of a workbook")
        add_output_arguments(parser, "text", "json", "csv", "pdf")
        parser.add_argument("--paper", choices=PAPER_SIZES, default="a4", help="for a PDF")

    @naming_options()
    def handle(self, *args: Any, **options: Any) -> None:
        reading = ReadOptions(encoding=options["encoding"], sheet=options["sheet"])
        names, clubs = self._players(options["players"], reading)
        field = Field(
            range(len(names)),
            table_size=options["table_size"],
            tables=options["tables"],
            clubs=clubs,
            prefer=Prefer(options["prefer"]),
        )
        plan = plan_mix(field, options["rounds"], options["seed"])
        rounds = [_named(number, seating, names) for number, seating in enumerate(plan, 1)]
        labels = Labels(_("Round %(number)d"), _("Table %(number)d"), _("Sitting out"))
        contents: dict[str, Callable[[], Content]] = {
            "text": lambda: plan_text(plan, names, labels, _notes(field, plan)),
            "json": lambda: plan_json(plan, names, options["seed"]),
            "csv": lambda: plan_csv(plan, names),
            "pdf": lambda: seating_document(_("Seating"), "", rounds),
        }
        format, letterhead = options["format"], Letterhead(paper=options["paper"])
        self.deliver(render(contents[format](), format, letterhead), options["output"])

    def _players(self, source: str, reading: ReadOptions) -> tuple[list[str], dict[int, str]]:
        """Return the players' names, and their clubs by position in that list."""
        if re.fullmatch(r"[+-]?[0-9]+", source):
            # One over the limit is enough for the engine to refuse, whatever was asked for.
            count = int(min(max(float(source), 0), MAX_PLAYERS + 1))
            return [str(number) for number in range(1, count + 1)], {}
        listed = read_members(read_file(source), reading)
        for note in listed.notes:
            # The reader takes them for one person, which could leave someone without a seat.
            if note.code == "note_listed_twice":
                raise Refusal("seating_name_twice", **note.values).at(**note.place)
        for remark in reading_remarks(listed.layout, listed.notes, reading):
            self.stderr.write(remark)
        clubs = {number: member.club for number, member in enumerate(listed.members)}
        return [member.label for member in listed.members], clubs


def _notes(field: Field, plan: Sequence[Seating]) -> list[str]:
    return [_("The first player at each table starts."), *describe(assess(field, plan))]


def _named(number: int, seating: Seating, names: list[str]) -> SeatedRound:
    return SeatedRound(
        _("Round %(number)d") % {"number": number},
        {n: [names[player] for player in table] for n, table in enumerate(seating.tables, 1)},
        [names[player] for player in seating.sitting_out],
    )

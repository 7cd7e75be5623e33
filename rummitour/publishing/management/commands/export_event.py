from argparse import ArgumentParser
from typing import Any

from django.utils.translation import gettext as _

from rummitour.events.loading import event_by_slug, state_of
from rummitour.events.models import Event
from rummitour.events.rack_list import rack_list_report
from rummitour.formats.report import as_csv
from rummitour.hosting.commands import PlainCommand, add_output_arguments
from rummitour.hosting.database import prepare
from rummitour.hosting.event_files import export_event
from rummitour.publishing.downloads.files import event_file
from rummitour.wording.refusals import Declined

_MOST_SUGGESTED = 10


class Command(PlainCommand):
    help = "Write an event: whole (json), as a rack list (csv), or to read (xlsx, pdf, html)."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("slug", metavar="SLUG", help="the event's name in its address")
        add_output_arguments(parser, "json", "csv", "xlsx", "pdf", "html")

    def handle(self, *args: Any, **options: Any) -> None:
        prepare()
        event = _event(options["slug"])
        if options["format"] == "json":
            content = export_event(event)
        elif options["format"] == "csv":
            report = rack_list_report(state_of(event))
            for note in report.notes:
                self.stderr.write(note, style_func=str)
            content = as_csv(report)
        else:
            content = event_file(event, options["format"])
        self.deliver(content, options["output"])


def _event(slug: str) -> Event:
    if slug.isascii() and (event := event_by_slug(slug)):
        return event
    if latest := Event.objects.values_list("slug", flat=True)[:_MOST_SUGGESTED]:
        sentence = _("There is no event “%(slug)s”. The latest are: %(slugs)s.")
        raise Declined(sentence % {"slug": slug, "slugs": ", ".join(latest)})
    raise Declined(_("There is no event “%(slug)s”, nor any other yet.") % {"slug": slug})

"""Importing a list of names: as members, or as the entrants of an event."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from rummitour.club.queries import members_by_key
from rummitour.desk.pages import desk_event, event_screen
from rummitour.desk.transfer.pages import sheet_form, waiting_upload
from rummitour.desk.transfer.reading import Reading, short_digest
from rummitour.desk.transfer.spelling import Spellings
from rummitour.desk.transfer.uploads import Upload
from rummitour.engine.names import name_key
from rummitour.events.models import Event
from rummitour.formats.members import Member, MemberList, members_layout, read_members
from rummitour.imports.members import import_entries, import_members
from rummitour.web.access import for_organisers, staff_user
from rummitour.web.error_reporting import report_errors
from rummitour.web.forms import (
    SeenForm,
    posted,
)
from rummitour.wording.refusals import Declined

_MOST_ROWS = 250


class Line(NamedTuple):
    """`status` is new, member, updated or entered."""

    member: Member
    status: str


class PeoplePreview:
    def __init__(self, upload: Upload, data: QueryDict, event: Event | None) -> None:
        content = upload.read()
        self.reading: Reading[MemberList] = Reading(
            data,
            lambda options: read_members(content, options),
            lambda options: members_layout(content, options),
        )
        self.faults = self.reading.faults
        listed = self.reading.result.members if self.reading.result else ()
        # All in one "game": two lines of a list are two people.
        self.spellings = Spellings(data, {member.name: [0] for member in listed})
        self.members = [replace(m, name=self.spellings.meant.get(m.name, m.name)) for m in listed]
        lines = _lines(self.members, event)
        self.lines, self.rows_left_out = lines[:_MOST_ROWS], len(lines[_MOST_ROWS:])
        idle = ("entered",) if event else ("member",)
        self.changes_nothing = all(line.status in idle for line in lines)
        self.fingerprint = short_digest(self.members)


@for_organisers
def choose(request: HttpRequest, slug: str = "") -> HttpResponse:
    event = desk_event(slug) if slug else None
    form = sheet_form(request, _kind(event))
    if upload := form.keep(request, _kind(event)):
        return redirect(f"{request.path}{upload.token}/")
    return _screen(request, "desk/transfer/choose_people.html", event, form=form, part="members")


@for_organisers
def preview(request: HttpRequest, token: str, slug: str = "") -> HttpResponse:
    event = desk_event(slug) if slug else None
    start = reverse("import-entries", args=[slug]) if event else reverse("import-members")
    upload = waiting_upload(request, _kind(event), token, start)
    if not isinstance(upload, Upload):
        return upload
    shown = PeoplePreview(upload, posted(request) or QueryDict(), event)
    if posted(request, "import") and not shown.faults:
        with report_errors(request):
            if SeenForm.read(request)["seen"] != shown.fingerprint:
                raise Declined(
                    _("The preview has changed with your choices. Check it, then import.")
                )
            with upload.storing(len(shown.members)):
                return redirect(upload.finish(_import(request, shown.members, event)))
    if upload.led_to:
        return redirect(upload.led_to)
    context = {"preview": shown, "reading": shown.reading, "upload": upload, "start": start}
    return _screen(request, "desk/transfer/people.html", event, **context)


def _import(request: HttpRequest, members: Sequence[Member], event: Event | None) -> str:
    if event:
        count = len(import_entries(event, staff_user(request), members))
        said = ngettext(
            "%(count)d player was entered. Check them in when they arrive.",
            "%(count)d players were entered. Check them in as they arrive.",
            count,
        )
        messages.success(request, said % {"count": count})
        return reverse("players", args=[event.slug])
    done = import_members(members)
    said = _("New members: %(added)d. Already members: %(known)d. Updated: %(changed)d.")
    known = len(done.players) - done.added
    messages.success(request, said % {"added": done.added, "known": known, "changed": done.changed})
    return reverse("members")


def _kind(event: Event | None) -> str:
    return f"entries of {event.uuid}" if event else "members"


def _screen(
    request: HttpRequest, template: str, event: Event | None, **context: Any
) -> HttpResponse:
    if event:
        return event_screen(request, template, event, "players", frame="desk/event.html", **context)
    return render(request, template, {"frame": "desk/base.html", **context})


def _lines(listed: Sequence[Member], event: Event | None) -> list[Line]:
    known = members_by_key()
    entered = set(event.entries.values_list("player", flat=True)) if event else set()
    lines = []
    for member in listed:
        if (player := known.get(name_key(member.name))) is None:
            lines.append(Line(member, "new"))
            continue
        club, category = member.club or player.club, member.category or player.category
        differs = not event and (club, category) != (player.club, player.category)
        status = "entered" if player.pk in entered else "updated" if differs else "member"
        lines.append(Line(Member(player.label, club, category, member.line), status))
    return lines

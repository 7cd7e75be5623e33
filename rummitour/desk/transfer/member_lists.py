"""Importing a list of names: as members, or as the entrants of an event."""

from typing import Any, NamedTuple

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from rummitour.desk.pages import desk_event, event_screen
from rummitour.desk.transfer.name_questions import NameQuestionsForm
from rummitour.desk.transfer.reading import ReadAttempt, ReadOptionsForm, short_digest
from rummitour.desk.transfer.upload_forms import sheet_form, waiting_upload
from rummitour.desk.transfer.uploads import Upload
from rummitour.events.models import Event
from rummitour.formats.members import Member, MemberList, members_layout, read_members
from rummitour.imports.members import MatchedList, import_entries, import_members
from rummitour.web.access import for_organisers, staff_user
from rummitour.web.error_reporting import report_errors
from rummitour.web.forms import SeenForm, posted
from rummitour.wording.refusals import Declined

_MAX_ROWS = 250


class PreviewRow(NamedTuple):
    """A person as they would be stored. `status` is new, member, updated or entered."""

    member: Member
    status: str


class MemberListPreview:
    """What a list of names would add to the club, or to `event`."""

    def __init__(self, upload: Upload, data: QueryDict, event: Event | None) -> None:
        content = upload.read()
        self.attempt: ReadAttempt[MemberList] = ReadAttempt(
            ReadOptionsForm(data).options(),
            lambda options: read_members(content, options),
            lambda options: members_layout(content, options),
        )
        self.faults = self.attempt.faults
        listed = self.attempt.result.members if self.attempt.result else ()
        self.listed = MatchedList(listed)
        # All names share one "game", because two lines of a list are two people.
        games_of = dict.fromkeys(self.listed.labels, (0,))
        self.name_questions = NameQuestionsForm(data, self.listed.names, games_of)
        if answers := self.name_questions.answers():
            self.listed = MatchedList(listed, answers)
        rows = _preview_rows(self.listed, event)
        self.rows, self.rows_left_out = rows[:_MAX_ROWS], len(rows[_MAX_ROWS:])
        self.new = sum(row.status == "new" for row in rows)
        self.known = len(rows) - self.new
        unchanged = "entered" if event else "member"
        self.changes_nothing = all(row.status == unchanged for row in rows)
        self.fingerprint = short_digest(listed, answers)


@for_organisers
def choose(request: HttpRequest, slug: str = "") -> HttpResponse:
    event = desk_event(slug) if slug else None
    form = sheet_form(request, _kind(event))
    if upload := form.keep(request, _kind(event)):
        return redirect(f"{request.path}{upload.token}/")
    return _screen(request, "desk/transfer/choose_members.html", event, form=form, part="members")


@for_organisers
def preview(request: HttpRequest, token: str, slug: str = "") -> HttpResponse:
    event = desk_event(slug) if slug else None
    start = reverse("import-entries", args=[slug]) if event else reverse("import-members")
    upload = waiting_upload(request, _kind(event), token, start)
    if not isinstance(upload, Upload):
        return upload
    shown = MemberListPreview(upload, posted(request) or QueryDict(), event)
    if posted(request, "import") and not shown.faults:
        with report_errors(request):
            if SeenForm.read(request)["seen"] != shown.fingerprint:
                raise Declined(
                    _("The preview has changed with your choices. Check it, then import.")
                )
            with upload.storing(len(shown.listed.rows)):
                return redirect(upload.finish(_import(request, shown.listed, event)))
    if upload.result_url:
        return redirect(upload.result_url)
    context = {"preview": shown, "attempt": shown.attempt, "upload": upload, "start": start}
    return _screen(request, "desk/transfer/members.html", event, **context)


def _import(request: HttpRequest, members: MatchedList, event: Event | None) -> str:
    if event:
        count = len(import_entries(event, staff_user(request), members))
        said = ngettext(
            "%(count)d player was entered. Check them in when they arrive.",
            "%(count)d players were entered. Check them in as they arrive.",
            count,
        )
        messages.success(request, said % {"count": count})
        return reverse("players", args=[event.slug])
    messages.success(request, import_members(members).sentence())
    return reverse("members")


def _kind(event: Event | None) -> str:
    return f"entries of {event.uuid}" if event else "members"


def _screen(
    request: HttpRequest, template: str, event: Event | None, **context: Any
) -> HttpResponse:
    if event:
        return event_screen(request, template, event, "players", frame="desk/event.html", **context)
    return render(request, template, {"frame": "desk/base.html", **context})


def _preview_rows(listed: MatchedList, event: Event | None) -> list[PreviewRow]:
    entered = set(event.entries.values_list("player", flat=True)) if event else set()
    rows = []
    for member, player in listed.rows:
        if player is None:
            rows.append(PreviewRow(member, "new"))
            continue
        club, category = member.club or player.club, member.category or player.category
        differs = not event and (club, category) != (player.club, player.category)
        status = "entered" if player.pk in entered else "updated" if differs else "member"
        rows.append(PreviewRow(Member(player.label, club, category, member.line), status))
    return rows

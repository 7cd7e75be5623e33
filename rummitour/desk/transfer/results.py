"""The pages that import results, and undo an import."""

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.http import urlencode
from django.utils.translation import gettext as _

from rummitour.club.models import Club
from rummitour.desk.transfer.results_preview import ResultsPreview
from rummitour.desk.transfer.upload_forms import sheet_form, waiting_upload
from rummitour.desk.transfer.uploads import Upload
from rummitour.imports.results import import_sheet
from rummitour.imports.sheets import Sheet
from rummitour.imports.summary import ImportCounts
from rummitour.imports.undo import events_of, last_undoable_import, undo_import
from rummitour.leagues.models import ResultsImport, Season
from rummitour.web.access import for_organisers, staff_user
from rummitour.web.error_reporting import report_errors
from rummitour.web.forms import SeenForm, posted
from rummitour.wording.refusals import Declined

_KIND = "results"


class SeasonQueryForm(forms.Form):
    """The season in the address, with which a season's own Import button arrives."""

    season = forms.ModelChoiceField(Season.objects.filter(closed_at=None), to_field_name="slug")

    @classmethod
    def season_in(cls, request: HttpRequest) -> Season | None:
        form = cls(request.GET)
        return form.cleaned_data["season"] if form.is_valid() else None


@for_organisers
def choose(request: HttpRequest) -> HttpResponse:
    form, season = sheet_form(request, _KIND), SeasonQueryForm.season_in(request)
    if upload := form.keep(request, _KIND):
        return redirect(reverse("import-results-preview", args=[upload.token]) + _query(season))
    context = {"form": form, "part": _KIND, "season": season, "query": _query(season)}
    with timezone.override(Club.current().zone):
        context["undoable"] = last_undoable_import()
        return render(request, "desk/transfer/choose_results.html", context)


@for_organisers
def preview(request: HttpRequest, token: str) -> HttpResponse:
    season = SeasonQueryForm.season_in(request)
    start = reverse("import-results") + _query(season)
    upload = waiting_upload(request, _KIND, token, start)
    if not isinstance(upload, Upload):
        return upload
    content, data = upload.read(), posted(request) or QueryDict()
    shown = ResultsPreview(content, data, season)
    if shown.form.is_valid() and shown.sheet:
        with report_errors(shown.form):
            return redirect(_import(request, upload, shown, shown.sheet))
    if upload.result_url:
        return redirect(upload.result_url)
    if not (season or shown.is_filled_in) and (earlier := shown.season_of_earlier_import):
        shown = ResultsPreview(content, data, earlier)
    context = {"preview": shown, "attempt": shown.attempt, "upload": upload, "start": start}
    return render(request, "desk/transfer/results.html", context)


@for_organisers
def outcome(request: HttpRequest, pk: int) -> HttpResponse:
    """Show what an import did, and undo it on a POST."""
    record = ResultsImport.objects.filter(pk=pk).first()
    if record and request.method == "POST":
        with report_errors(request):
            undo_import(record, staff_user(request))
            record = None
        if record:
            return redirect(request.path)
    if record is None:
        if request.method == "POST":
            messages.success(request, _("The import was undone."))
        return redirect("import-results")
    context = {
        "sentences": ImportCounts.from_json(record.summary).sentences(),
        "events": events_of(record),
        "can_undo": record == last_undoable_import(),
    }
    return render(request, "desk/transfer/imported.html", context)


def _import(request: HttpRequest, upload: Upload, shown: ResultsPreview, sheet: Sheet) -> str:
    if SeenForm.read(request)["seen"] != shown.fingerprint:
        raise Declined(_("The preview has changed with your choices. Check it, then import."))
    if shown.switches["must_answer"] and shown.has_open_question:
        raise Declined(_("Please answer the question below first."))
    with upload.storing(sum(len(filed.game.hands) for filed in sheet.games)) as progress:
        done = import_sheet(staff_user(request), sheet, shown.options(), progress)
        if done.record is None:
            raise Declined(_("These games have been imported before. Nothing was changed."))
        created = events_of(done.record)
        if len(created) > 1 or done.plan.updates or done.plan.joining:
            return upload.finish(reverse("import-outcome", args=[done.record.pk]))
        messages.success(request, " ".join(done.counts.sentences()))
        return upload.finish(reverse("desk-standings", args=[created[0].slug]))


def _query(season: Season | None) -> str:
    return "?" + urlencode({"season": season.slug}) if season else ""

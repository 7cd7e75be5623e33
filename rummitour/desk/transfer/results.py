"""Importing results in the browser."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from rummitour.desk.transfer.pages import sheet_form, waiting_upload
from rummitour.desk.transfer.results_preview import ResultsPreview
from rummitour.desk.transfer.uploads import Upload
from rummitour.imports.results import import_nights
from rummitour.web.access import for_organisers, staff_user
from rummitour.web.error_reporting import report_errors
from rummitour.web.forms import SeenForm, posted
from rummitour.wording.refusals import Declined

_KIND = "results"


@for_organisers
def choose(request: HttpRequest) -> HttpResponse:
    form = sheet_form(request, _KIND)
    if upload := form.keep(request, _KIND):
        return redirect("import-results-preview", upload.token)
    return render(request, "desk/transfer/choose_results.html", {"form": form, "part": _KIND})


@for_organisers
def preview(request: HttpRequest, token: str) -> HttpResponse:
    start = reverse("import-results")
    upload = waiting_upload(request, _KIND, token, start)
    if not isinstance(upload, Upload):
        return upload
    shown = ResultsPreview(upload, posted(request) or QueryDict())
    if shown.form.is_valid() and not shown.faults:
        with report_errors(shown.form):
            return redirect(_import(request, upload, shown))
    if upload.led_to:
        return redirect(upload.led_to)
    context = {"preview": shown, "reading": shown.reading, "upload": upload, "start": start}
    return render(request, "desk/transfer/results.html", context)


def _import(request: HttpRequest, upload: Upload, shown: ResultsPreview) -> str:
    if SeenForm.read(request)["seen"] != shown.fingerprint:
        raise Declined(_("The preview has changed with your choices. Check it, then import."))
    if not (nights := shown.to_import):
        raise Declined(_("These games have been imported before. Nothing was changed."))
    with upload.storing(sum(night.rack_count for night in nights)) as advance:
        outcomes = import_nights(staff_user(request), nights, shown.order(), advance, shown.again)
        events = [outcome.event for outcome in outcomes]
        games = sum(len(night.games) for night in nights)
        if len(events) > 1:
            said = ngettext(
                "%(count)d event was imported.", "%(count)d events were imported.", len(events)
            )
            messages.success(request, said % {"count": len(events)})
            return upload.finish("/")
        said = ngettext("%(count)d game was imported.", "%(count)d games were imported.", games)
        messages.success(request, said % {"count": games})
        return upload.finish(reverse("desk-standings", args=[events[0].slug]))

"""The forms and views that all import pages share: uploading a file, and finding it again."""

from collections.abc import Iterable
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from rummitour.desk.transfer.uploads import Upload, find_upload, keep_upload, progress
from rummitour.formats.sheets.limits import check_size
from rummitour.web.access import for_organisers
from rummitour.web.error_reporting import report_errors
from rummitour.web.forms import posted
from rummitour.wording.refusals import Declined


class FileForm(forms.Form):
    """Uploads a file, which is kept until its preview is confirmed."""

    file = forms.FileField(label=gettext_lazy("File"))

    @classmethod
    def of(cls, request: HttpRequest, **options: Any) -> Any:
        return cls(posted(request), request.FILES if request.method == "POST" else None, **options)

    def content(self) -> tuple[str, Iterable[bytes]]:
        file = self.cleaned_data["file"]
        return file.name, file.chunks()

    def keep(self, request: HttpRequest, kind: str) -> Upload | None:
        if self.is_valid():
            with report_errors(self):
                return keep_upload(request, kind, *self.content())
        return None


class SheetForm(FileForm):
    """Uploads a spreadsheet, or takes cells that were pasted from one."""

    file = forms.FileField(
        label=gettext_lazy("File"),
        help_text=gettext_lazy("From Excel, LibreOffice or Google Sheets: xlsx, xls, ods or CSV."),
        required=False,
    )
    cells = forms.CharField(
        label=gettext_lazy("Or paste the cells here"),
        help_text=gettext_lazy("Select them in the spreadsheet, with their headings, and copy."),
        required=False,
        # A score pad begins with an empty cell.
        strip=False,
        widget=forms.Textarea({"rows": 5, "wrap": "off", "spellcheck": "false"}),
    )

    def content(self) -> tuple[str, Iterable[bytes]]:
        file, cells = self.cleaned_data["file"], self.cleaned_data["cells"]
        if file and cells.strip():
            raise Declined(_("Either choose a file or paste cells, but not both."))
        if file:
            check_size(file.size)
            return super().content()
        if not cells.strip():
            raise Declined(_("Choose a file, or paste the cells."))
        return "", [cells.encode()]


class EarlierUploadForm(forms.Form):
    """The token of the upload whose pasted cells are to be corrected."""

    mend = forms.SlugField(max_length=64)


def sheet_form(request: HttpRequest, kind: str) -> SheetForm:
    """Return the upload form. After a preview, it holds the cells that were pasted before."""
    query = EarlierUploadForm(request.GET)
    earlier = find_upload(request, kind, query.cleaned_data["mend"]) if query.is_valid() else None
    pasted = earlier.read().decode() if earlier and not (earlier.name or earlier.result_url) else ""
    form: SheetForm = SheetForm.of(request, initial={"cells": pasted})
    return form


def waiting_upload(
    request: HttpRequest, kind: str, token: str, start: str
) -> Upload | HttpResponse:
    """Return the upload, or a redirect if it has expired or has been imported already."""
    upload = find_upload(request, kind, token)
    if upload is None:
        messages.warning(request, _("That file is no longer here. Please choose it again."))
        return redirect(start)
    return redirect(upload.result_url) if upload.result_url else upload


def download_response(name: str, content: bytes, content_type: str) -> HttpResponse:
    disposition = content_disposition_header(True, name) or ""
    return HttpResponse(content, content_type, headers={"Content-Disposition": disposition})


@for_organisers
def import_progress(request: HttpRequest, token: str) -> HttpResponse:
    """Tell the progress bar how many of an upload's rows are stored."""
    done, rows = progress.get(token, (0, 0))
    return JsonResponse({"done": done, "rows": rows})

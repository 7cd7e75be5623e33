"""What the import pages share: sending a file, and finding it again."""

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


def sheet_form(request: HttpRequest, kind: str) -> SheetForm:
    """Coming back from a preview, what was pasted is there to be mended."""
    token = request.GET.get("mend", "")
    earlier = find_upload(request, kind, token) if token.isalnum() else None
    pasted = earlier.read().decode() if earlier and not (earlier.name or earlier.led_to) else ""
    form: SheetForm = SheetForm.of(request, initial={"cells": pasted})
    return form


def waiting_upload(
    request: HttpRequest, kind: str, token: str, start: str
) -> Upload | HttpResponse:
    """Or else the way on, for one that is gone or is imported already."""
    upload = find_upload(request, kind, token)
    if upload is None:
        messages.warning(request, _("That file is no longer here. Please choose it again."))
        return redirect(start)
    return redirect(upload.led_to) if upload.led_to else upload


def saved_as(name: str, content: bytes, content_type: str) -> HttpResponse:
    disposition = content_disposition_header(True, name) or ""
    return HttpResponse(content, content_type, headers={"Content-Disposition": disposition})


@for_organisers
def how_far(request: HttpRequest, token: str) -> HttpResponse:
    done, rows = progress.get(token, (0, 0))
    return JsonResponse({"done": done, "rows": rows})

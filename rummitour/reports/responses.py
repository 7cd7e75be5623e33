"""Sending a file: from the cache, with an ETag, or not at all while too many are waiting."""

import gzip
from collections.abc import Callable, Hashable

from django.http import HttpRequest, HttpResponse, HttpResponseNotModified
from django.utils.http import content_disposition_header
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from rummitour.club.cache import VersionedCache
from rummitour.reports.render_cache import Busy, shelf, staff_lane, visitors_lane
from rummitour.web.access import is_staff
from rummitour.web.error_pages import notice
from rummitour.web.page_cache import etag_of

_CONTENT_TYPES = {
    "json": "application/json",
    "csv": "text/csv; charset=utf-8",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "pdf": "application/pdf",
    "html": "text/html; charset=utf-8",
    "zip": "application/zip",
}
_AS_QUICK_AS_A_PAGE = ("json", "csv")
_OPENED_IN_THE_BROWSER = ("json", "pdf")
_RETRY_SECONDS = "3"

_quick_files: VersionedCache[bytes] = VersionedCache(100)


def file_response(
    request: HttpRequest, name: str, key: Hashable, version: Hashable, make: Callable[[], bytes]
) -> HttpResponse:
    """Check access first. `make` may depend only on `name`, `key`, `version` and the language.

    Put no text from the address into `key`, or visitors could get past the cache at will.
    """
    format = name.rpartition(".")[2]
    # A PDF is in the club's language, whoever asks.
    key = (name, key, "" if format == "pdf" else get_language())
    headers = {"ETag": etag_of(key, version), "Vary": "Accept-Encoding"}
    if headers["ETag"].removeprefix("W/") in request.headers.get("If-None-Match", ""):
        return HttpResponseNotModified(headers=headers)
    if format in _AS_QUICK_AS_A_PAGE:
        content = _quick_files.get(key, version, lambda: gzip.compress(make(), 5))
        if "gzip" in request.headers.get("Accept-Encoding", ""):
            headers["Content-Encoding"] = "gzip"
        else:
            content = gzip.decompress(content)
    else:
        try:
            content = shelf.get(
                key, version, make, staff_lane if is_staff(request) else visitors_lane
            )
        except Busy:
            return _one_moment()
    saved = format not in _OPENED_IN_THE_BROWSER
    headers["Content-Disposition"] = content_disposition_header(saved, name) or ""
    if format == "pdf":
        # The pages' policy would shut out some browsers' own PDF viewers.
        headers["Content-Security-Policy"] = "frame-ancestors 'none'"
    return HttpResponse(content, _CONTENT_TYPES[format], headers=headers)


def _one_moment() -> HttpResponse:
    advice = _("Other files are being made just now. Yours follows by itself in a few seconds.")
    response = notice(_("One moment, please"), advice, 503)
    response["Retry-After"] = response["Refresh"] = _RETRY_SECONDS
    # Django would log it as an error, once for each phone in the hall.
    vars(response)["_has_been_logged"] = True
    return response

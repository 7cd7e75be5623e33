"""Pages that are the same for every visitor are drawn and compressed once for each version."""

import gzip
import hashlib
from collections.abc import Callable, Hashable

from django.http import HttpRequest, HttpResponse, HttpResponseNotModified
from django.utils.translation import get_language

from rummitour import __version__
from rummitour.club.cache import VersionedCache
from rummitour.web.access import is_staff

_pages: VersionedCache[bytes] = VersionedCache(1000)


def cached_page(
    request: HttpRequest, version: Hashable, draw: Callable[[], str], rereads: bool = False
) -> HttpResponse:
    """Check access first. `draw` may depend only on the address, the language, `is_staff` and
    what `version` covers: no form, no message, no user's name.

    If `draw` itself `rereads` all that it shows, a page begun since the request came will do.
    """
    key = (request.get_full_path(), get_language(), is_staff(request))
    etag = etag_of(key, version)
    if etag in request.META.get("HTTP_IF_NONE_MATCH", ""):
        return HttpResponseNotModified(headers={"ETag": etag})
    packed = (_pages.get_or_newer if rereads else _pages.get)(
        key, version, lambda: gzip.compress(draw().encode(), 5)
    )
    headers = {"ETag": etag, "Vary": "Accept-Encoding, Cookie"}
    if "gzip" in request.META.get("HTTP_ACCEPT_ENCODING", ""):
        return HttpResponse(packed, headers=headers | {"Content-Encoding": "gzip"})
    return HttpResponse(gzip.decompress(packed), headers=headers)


def etag_of(*parts: object) -> str:
    return f'W/"{hashlib.sha256(repr((__version__, parts)).encode()).hexdigest()[:20]}"'

"""A cache of compressed pages that are the same for every visitor."""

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
    """Serve a page from the cache, and call `draw` to render it on a miss. Check access first.

    `draw` may depend only on the address, the language, `is_staff` and what `version` covers, so
    the page holds no form, message or user's name. Set `rereads` if `draw` loads all of its data
    itself: a page that another thread began after this request is then good enough.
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

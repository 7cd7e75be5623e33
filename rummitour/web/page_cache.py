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
    request: HttpRequest, version: Hashable, render: Callable[[], str], rereads: bool = False
) -> HttpResponse:
    """Serve a page from the cache, and call `render` to render it on a miss. Check access first.

    `render` may depend only on the address, the language, `is_staff` and what `version` covers, so
    the page holds no form, message or user's name. Set `rereads` if `render` loads all of its data
    itself: a page that another thread began after this request is then good enough.
    """
    key = (request.get_full_path(), get_language(), is_staff(request))
    etag = etag_of(key, version)
    if etag in request.META.get("HTTP_IF_NONE_MATCH", ""):
        return HttpResponseNotModified(headers={"ETag": etag})
    get = _pages.get_or_newer if rereads else _pages.get
    response = HttpResponse(headers={"ETag": etag, "Vary": "Accept-Encoding, Cookie"})
    page = get(key, version, lambda: gzip.compress(render().encode(), 5))
    return with_gzip(request, response, page)


def with_gzip(request: HttpRequest, response: HttpResponse, compressed: bytes) -> HttpResponse:
    """Put compressed content into the response, and unpack it for a client that lacks gzip."""
    if "gzip" in request.META.get("HTTP_ACCEPT_ENCODING", ""):
        response.content, response["Content-Encoding"] = compressed, "gzip"
    else:
        response.content = gzip.decompress(compressed)
    return response


def etag_of(*parts: object) -> str:
    return f'W/"{hashlib.sha256(repr((__version__, parts)).encode()).hexdigest()[:20]}"'

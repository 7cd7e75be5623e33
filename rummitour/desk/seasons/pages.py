"""Helpers that all of the league's desk pages use."""

import zlib
from collections.abc import Callable, Hashable

from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language

from rummitour.club.cache import VersionedCache
from rummitour.leagues.models import Season

_sections: VersionedCache[bytes] = VersionedCache(64)


def desk_season(slug: str) -> Season:
    return get_object_or_404(Season, slug=slug)


def cached_section(request: HttpRequest, version: Hashable, build: Callable[[], str]) -> SafeString:
    """Cache the slow part of a page. It must hold no form, and be the same for all staff."""
    key = (request.get_full_path(), get_language())
    packed = _sections.get(key, version, lambda: zlib.compress(build().encode(), 1))
    return mark_safe(zlib.decompress(packed).decode())

"""Choosing the slug in an event's or a season's address."""

from collections.abc import Callable, Sequence
from itertools import chain, count

from anyascii import anyascii
from django.utils.text import slugify

MAX_SLUG_LENGTH = 80


def free_slug(names: Sequence[str], taken: Callable[[str], bool]) -> str:
    """Return a slug for the first of `names` that is free, or else number the last one.

    Slugs use Latin letters, so that they can be typed and printed anywhere.
    """
    slugs = [slugify(anyascii(name))[: MAX_SLUG_LENGTH - 10].strip("-_") or "x" for name in names]
    numbered = (f"{slugs[-1]}-{number}" for number in count(2))
    return next(slug for slug in chain(slugs, numbered) if not taken(slug))

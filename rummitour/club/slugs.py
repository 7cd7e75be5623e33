"""Addresses for events and seasons."""

from collections.abc import Callable, Sequence
from itertools import chain, count

from anyascii import anyascii
from django.utils.text import slugify

MAX_SLUG_LENGTH = 80


def free_slug(names: Sequence[str], taken: Callable[[str], bool]) -> str:
    """The first of `names` that is free, or else the last with a number.

    In Latin letters, so that it can be typed and printed anywhere.
    """
    slugs = [slugify(anyascii(name))[: MAX_SLUG_LENGTH - 10].strip("-_") or "x" for name in names]
    numbered = (f"{slugs[-1]}-{number}" for number in count(2))
    return next(slug for slug in chain(slugs, numbered) if not taken(slug))

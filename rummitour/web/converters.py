"""Path converters for the URL map."""

from django.urls.converters import IntConverter


class NumberConverter(IntConverter):
    """Matches a number that is short enough for any database's integer column."""

    regex = "[0-9]{1,9}"

"""Showing the progress of a long import or restore in the terminal."""

import sys

from django.utils.translation import gettext as _

_MIN_ROWS_TO_SHOW = 20_000


class TerminalProgress:
    """Counts rows on standard error: in place on a terminal, and by quarters in a log."""

    def __init__(self, total: int) -> None:
        self._total = total
        self._done = 0

    def __call__(self, count: int) -> None:
        before, self._done = self._done, self._done + count
        if self._total < _MIN_ROWS_TO_SHOW:
            return
        line = _("Stored %(done)d of %(total)d rows.") % {"done": self._done, "total": self._total}
        if sys.stderr.isatty():
            print(f"\r{line}", end="\n" * (self._done == self._total), file=sys.stderr, flush=True)
        elif 4 * before // self._total != 4 * self._done // self._total:
            print(line, file=sys.stderr, flush=True)

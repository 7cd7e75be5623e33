"""Chores that the server does by itself, in a thread of their own."""

import logging
import threading
from collections.abc import Callable

from django.db import connections

from rummitour.backups.automatic import automatic_backups
from rummitour.web.network import room_addresses

logger = logging.getLogger(__name__)

_PAUSE_SECONDS = 10
CHORES: list[Callable[[], object]] = [room_addresses, automatic_backups]


def start_housekeeping() -> threading.Event:
    """Set the returned event to stop it."""
    stop = threading.Event()

    def work() -> None:
        while not stop.wait(_PAUSE_SECONDS):
            for chore in CHORES:
                try:
                    chore()
                except Exception:
                    logger.exception("A background chore failed, and will be tried again.")
            connections.close_all()

    threading.Thread(target=work, name="housekeeping", daemon=True).start()
    return stop

"""Running an action from a view, and telling the person when it is refused."""

import logging
from types import TracebackType

from django.contrib import messages
from django.db import OperationalError
from django.forms import BaseForm
from django.http import HttpRequest
from django.utils.translation import gettext as _

from rummitour.engine.refusal import Refusal
from rummitour.wording.refusals import explain

logger = logging.getLogger(__name__)


def cannot_store() -> str:
    return _(
        "This was not saved: the disk is full, or the data folder cannot be written to. "
        "Nothing saved before is lost. Make room or check the folder, then try again."
    )


class Attempt:
    """`with Attempt(form): ...` turns a refusal into the form's error, which keeps what was typed.

    Given a request instead, it leaves a message for the next page. The block ends there.
    """

    def __init__(self, tell: BaseForm | HttpRequest, field: str | None = None) -> None:
        self._tell = tell
        self._field = field

    def __enter__(self) -> None:
        pass

    def __exit__(
        self, kind: type | None, error: BaseException | None, traceback: TracebackType | None
    ) -> bool:
        if isinstance(error, Refusal):
            sentence, field = explain(error), self._field
        elif isinstance(error, OperationalError):
            logger.error("The database refused a write: %s", error)
            sentence, field = cannot_store(), None
        else:
            return False
        if isinstance(self._tell, BaseForm):
            self._tell.add_error(field, sentence)
        else:
            messages.error(self._tell, sentence)
        return True

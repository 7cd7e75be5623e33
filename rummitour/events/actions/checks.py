"""Asking an action's own check whether the action can be done, so that a page offers only that."""

from collections.abc import Callable
from typing import Concatenate, ParamSpec

from rummitour.engine.refusal import Refusal
from rummitour.events.state import EventState
from rummitour.wording.refusals import explain

P = ParamSpec("P")
Check = Callable[Concatenate[EventState, P], object]


def why_refused(check: Check[P], state: EventState, /, *args: P.args, **kwargs: P.kwargs) -> str:
    """Return the sentence with which the check refuses, or an empty string if it passes."""
    try:
        check(state, *args, **kwargs)
    except Refusal as refusal:
        return explain(refusal)
    return ""


def is_allowed(check: Check[P], state: EventState, /, *args: P.args, **kwargs: P.kwargs) -> bool:
    """Tell whether the check passes. Nothing is allowed in a finished event."""
    return not state.event.finished and not why_refused(check, state, *args, **kwargs)

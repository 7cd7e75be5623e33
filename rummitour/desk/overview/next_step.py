"""Choosing the main action that the desk offers next."""

from rummitour.events.state import EventState


def next_step(state: EventState, has_reports: bool) -> str:
    if state.event.finished:
        return "podium"
    if has_reports:
        return "reports"
    if state.draft:
        return "announce"
    if state.round and state.round.missing:
        return "enter"
    if state.rounds_left:
        return "draw" if len(state.to_seat) > 1 else "players"
    return "cut" if state.next_stage else "finish"

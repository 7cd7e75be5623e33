"""The read model of an event for visitors. It alone decides what they may know.

Every public page, feed, download and static site is built from a `PublicEvent`. While the
organiser holds the standings back it contains no results, so a new page cannot give them away.
"""

from dataclasses import fields, replace

from rummitour.engine.rules import Rules
from rummitour.engine.standings import Row
from rummitour.events.round_state import RoundState, TableState
from rummitour.events.state import EventState


class PublicEvent(EventState):
    """An event with the players' public names, and without any draw that is not announced."""

    # Pages read this only to explain why they show no results.
    held = False


class _HeldEvent(PublicEvent):
    """A public event whose standings are held back. It has players and tables, but no results."""

    held = True

    def standings_under(
        self, rules: Rules, last_stage: int, after_round: int | None = None
    ) -> list[Row]:
        return []

    def starter(self, table: TableState) -> int | None:
        # Where the winner starts the next game, the starter would give the result away.
        return None


def public_event(state: EventState, *, with_held_results: bool = False) -> PublicEvent:
    """Return what visitors may know of an event. Only staff may ask `with_held_results`."""
    held = state.event.standings_held and not with_held_results
    return state.cached(("public event", held), lambda: _build(state.public, held))


def _build(state: EventState, held: bool) -> PublicEvent:
    if not held:
        values = {field.name: getattr(state, field.name) for field in fields(state) if field.init}
        public = PublicEvent(**values)
        # The data is the same, so the standings that the desk has computed serve visitors too.
        public._cache = state._cache
        return public
    # Only what is named here is copied, so a new field of the state is held back by default.
    return _HeldEvent(
        event=state.event,
        entries=state.entries,
        names=state.names,
        stages=state.stages,
        rounds={number: _without_games(round) for number, round in state.rounds.items()},
        qualifiers={stage: {} for stage in state.qualifiers},
        decisions={stage: [] for stage in state.decisions},
    )


def _without_games(round: RoundState) -> RoundState:
    return replace(round, tables={n: replace(table, games={}) for n, table in round.tables.items()})

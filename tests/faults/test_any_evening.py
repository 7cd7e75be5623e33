"""Random actions in this process, while a real server in another has to keep up with them.

For a longer search, set RUMMITOUR_EVENINGS to the number of evenings to play.
"""

import os
import random
import re

import pytest
from hypothesis import HealthCheck, Phase, note, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    rule,
    run_state_machine_as_test,
)

from rummitour.engine.refusal import Refusal
from rummitour.events.actions import reseating
from rummitour.events.loading import event_by_slug, load_state
from rummitour.events.models import Stage
from rummitour.wording.refusals import explain
from tests.builders import night
from tests.faults import steps
from tests.faults.moves import MOVES
from tests.faults.pages import pages_of

TO_THE_CUT = ["draw", "announce", "play_the_round", *["decide_tie"] * 4, "cut"]
OPENINGS = [TO_THE_CUT, TO_THE_CUT[:3], TO_THE_CUT + TO_THE_CUT[:3], TO_THE_CUT[:2], []]


class Evening:
    def __init__(self, server, owner, players, intake):
        self.server, self.owner, self.visitor = server, owner, server.visitor()
        places = 2 if intake == "table" else 4
        stages = [Stage(rounds=2), Stage(intake=intake, places=places), Stage(places=2)]
        stages = stages[:2] if intake == "placement" else stages
        self.slug = night(players, "wins", stages=stages, visibility="public").slug

    @property
    def event(self):
        return event_by_slug(self.slug)

    def make(self, name, dice):
        """Whether the move changed anything. One that is refused must not."""
        event, (possible, act) = self.event, MOVES[name]
        key, subjects = event.page_key, possible(load_state(event))
        if subjects:
            try:
                act(event, dice.choice(subjects), dice)
            except Refusal as refusal:
                assert explain(refusal)
                return False
        return self.event.page_key != key

    def check(self, dice):
        event = self.event
        steps.assert_standings_are_fresh(self.visitor, event)
        # No cache has seen the second address.
        page, unseen = f"/events/{self.slug}/", f"?unseen={event.page_key}"
        assert self.rows(page) == self.rows(page + unseen)
        for address, statuses in pages_of(load_state(event), dice):
            reader = self.owner if address.startswith("/desk/") or address == "/" else self.visitor
            assert reader.get(address).status in statuses, f"{address}\n{self.server.stop()}"

    def rows(self, address):
        return re.findall(rb"<tbody.*</tbody>", self.visitor.get(address).content, re.DOTALL)


@pytest.fixture
def new_evening(serve_database, monkeypatch):
    monkeypatch.setattr(reseating, "new_seed", lambda: 1)
    server = serve_database()
    owner = server.owner()
    return lambda players, intake: Evening(server, owner, players, intake)


def test_every_move_takes_effect_and_is_served(new_evening):
    """One evening in a fixed order, so that no move is left to chance."""
    moves = """
        leave arrive draw swap redraw announce enter correct remove restore report settle_reports
        play_the_round void take_back adjust merge undo_merge take_out decide_tie reopen_tie
        decide_tie cut decline decide_tie fill_seats export_and_import undo_cut draw announce
        close_tables undo_round change_rules finish reopen
    """.split()  # noqa: SIM905
    assert set(moves) == MOVES.keys()
    evening, dice = new_evening(9, "rank"), random.Random(1)
    for name in moves:
        assert evening.make(name, dice), name
        evening.check(random.Random(name))


def test_any_sequence_of_moves_is_served_as_it_stands(new_evening):
    class AnyEvening(RuleBasedStateMachine):
        @initialize(
            players=st.integers(5, 13),
            intake=st.sampled_from(Stage.Intake.values),
            opening=st.sampled_from(OPENINGS),
            seed=st.integers(0, 10**6),
        )
        def begin(self, players, intake, opening, seed):
            self.evening, self.dice = new_evening(players, intake), random.Random(seed)
            for name in opening:
                self.evening.make(name, self.dice)
            self.evening.check(self.dice)

        @rule(order=st.permutations(list(MOVES)))
        def move(self, order):
            """Most moves fit only some moments, so each is tried until one takes effect."""
            for name in self.dice.sample(order, len(order)):
                if self.evening.make(name, self.dice):
                    note(name)
                    break
                steps.assert_standings_are_fresh(self.evening.visitor, self.evening.event)
            self.evening.check(self.dice)

    bounds = settings(
        max_examples=int(os.environ.get("RUMMITOUR_EVENINGS", "4")),
        stateful_step_count=12,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    run_state_machine_as_test(AnyEvening, settings=bounds)

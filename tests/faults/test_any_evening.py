"""Random actions in this process, while a real server in another has to keep up with them.

For a longer search, set RUMMITOUR_EVENINGS to the number of evenings to play.
"""

import os
import random
import re
from itertools import cycle

import pytest
from hypothesis import HealthCheck, Phase, note, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    rule,
    run_state_machine_as_test,
)

from rummitour.events.actions import reseating
from rummitour.events.models import Stage
from tests.faults import steps
from tests.faults.evening import OPENINGS, Evening
from tests.faults.moves import MOVES
from tests.faults.pages import pages_of

# A move changes few pages, so each check opens one in this many, and the next check the others.
PAGE_STRIDE = 5


class ServedEvening(Evening):
    def __init__(self, server, owner, players, intake):
        super().__init__(players, intake)
        self.server, self.owner, self.visitor = server, owner, server.visitor()
        self.offsets = cycle(range(PAGE_STRIDE))

    def check(self, rng, every_page=False):
        event = self.event
        steps.assert_standings_are_fresh(self.visitor, event)
        # No cache has seen the second address.
        page, unseen = f"/events/{self.slug}/", f"?unseen={event.page_key}"
        assert self.rows(page) == self.rows(page + unseen)
        pages = list(pages_of(self.state, rng))
        for address, statuses in pages if every_page else pages[next(self.offsets) :: PAGE_STRIDE]:
            reader = self.owner if address.startswith("/desk/") or address == "/" else self.visitor
            assert reader.get(address).status in statuses, f"{address}\n{self.server.stop()}"

    def rows(self, address):
        return re.findall(rb"<tbody.*</tbody>", self.visitor.get(address).content, re.DOTALL)


@pytest.fixture
def new_evening(serve_database, monkeypatch):
    monkeypatch.setattr(reseating, "new_seed", lambda: 1)
    server = serve_database()
    owner = server.owner()
    return lambda players, intake: ServedEvening(server, owner, players, intake)


def test_every_move_takes_effect_and_is_served(new_evening):
    """One evening in a fixed order, so that no move is left to chance."""
    moves = """
        leave arrive draw swap redraw announce enter correct remove restore report settle_reports
        play_the_round void take_back adjust merge undo_merge take_out decide_tie reopen_tie
        decide_tie cut decline decide_tie fill_seats decline return_seat export_and_import undo_cut
        pin draw announce close_tables undo_round draw announce strand walkover leave join
        play_without_one change_rules finish reopen
    """.split()  # noqa: SIM905
    # The one move that is left out must always be refused.
    assert MOVES.keys() - set(moves) == {"report_again"}
    evening, rng = new_evening(9, "rank"), random.Random(1)
    for name in moves:
        assert evening.make(name, rng), name
        evening.check(random.Random(name), every_page=name in ("leave", "fill_seats", "finish"))


def test_any_sequence_of_moves_is_served_as_it_stands(new_evening):
    class AnyEvening(RuleBasedStateMachine):
        @initialize(
            players=st.integers(5, 13),
            intake=st.sampled_from(Stage.Intake.values),
            opening=st.sampled_from(OPENINGS),
            seed=st.integers(0, 10**6),
        )
        def begin(self, players, intake, opening, seed):
            self.evening, self.rng = new_evening(players, intake), random.Random(seed)
            for name in opening:
                self.evening.make(name, self.rng)
            self.evening.check(self.rng)

        @rule(order=st.permutations(list(MOVES)))
        def move(self, order):
            note(self.evening.make_any(self.rng.sample(order, len(order)), self.rng))
            self.evening.check(self.rng)

    bounds = settings(
        max_examples=int(os.environ.get("RUMMITOUR_EVENINGS", "4")),
        stateful_step_count=12,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    run_state_machine_as_test(AnyEvening, settings=bounds)

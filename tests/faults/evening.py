"""An event on which moves are made, with the invariants checked after each."""

from rummitour.engine.refusal import Refusal
from rummitour.events.loading import event_by_slug, load_state
from rummitour.events.models import Stage
from rummitour.wording.refusals import explain
from tests.builders import night
from tests.faults.invariants import check_invariants
from tests.faults.moves import MOVES

TO_THE_CUT = ["draw", "announce", "play_the_round", *["decide_tie"] * 4, "cut"]
# Random moves alone seldom get past a cut, so an evening begins with one of these.
OPENINGS = [
    TO_THE_CUT,
    TO_THE_CUT[:3],
    [*TO_THE_CUT, "draw", "announce", "play_without_one"],
    TO_THE_CUT[:2],
    [*["pin"] * 3, *TO_THE_CUT, "draw", "decline", "draw", "decide_tie", "fill_seats"],
    [*TO_THE_CUT, "draw", "leave", "adjust", *["take_out"] * 3, *["take_back"] * 4],
    [],
]


class Evening:
    def __init__(self, players, intake):
        places = 2 if intake == "table" else 4
        stages = [Stage(rounds=2), Stage(intake=intake, places=places), Stage(places=2)]
        stages = stages[:2] if intake == "placement" else stages
        self.slug = night(players, "wins", stages=stages, visibility="public").slug
        self.state = load_state(self.event)
        # Whether each player was here when a ruling took them out.
        self.was_here = {}

    @property
    def event(self):
        return event_by_slug(self.slug)

    def make(self, name, rng):
        """Whether the move changed anything. One that is refused must leave a sentence."""
        before, (possible, act) = self.state, MOVES[name]
        if not (subjects := possible(before)):
            return False
        event, done = self.event, True
        key = event.page_key
        try:
            act(event, rng.choice(subjects), rng)
        except Refusal as refusal:
            assert explain(refusal)
            done = False
        if self.event.page_key == key:
            return False
        self.state = load_state(self.event)
        # A move of several steps can be refused halfway.
        check_invariants(name if done else "", before, self.state)
        self._check_presence(before, self.state)
        return done

    def make_any(self, order, rng):
        """Most moves fit only some moments, so each is tried until one takes effect."""
        return next(name for name in order if self.make(name, rng))

    def _check_presence(self, before, now):
        for player, entry in before.entries.items():
            if now.ruled_out(player):
                self.was_here.setdefault(player, entry.present)
            elif player in self.was_here:
                assert now.entries[player].present == self.was_here.pop(player)

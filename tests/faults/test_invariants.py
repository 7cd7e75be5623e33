"""Random actions without a server, with the invariants checked after each.

For a longer search, set RUMMITOUR_EVENINGS to the number of evenings to play.
"""

import os
import random

import pytest

from rummitour.events.actions import reseating
from tests.faults.evening import OPENINGS, Evening
from tests.faults.moves import MOVES

MORE_SEEDS = range(2, int(os.environ.get("RUMMITOUR_EVENINGS", len(OPENINGS))))


@pytest.mark.parametrize(
    "seed", [0, 1, *(pytest.param(seed, marks=pytest.mark.fuzz) for seed in MORE_SEEDS)]
)
def test_the_invariants_hold_after_any_moves(db, monkeypatch, seed):
    monkeypatch.setattr(reseating, "new_seed", lambda: 1)
    rng = random.Random(seed)
    evening = Evening(rng.randint(5, 13), ["rank", "table", "rank", "placement"][seed % 4])
    for name in OPENINGS[seed % len(OPENINGS)]:
        evening.make(name, rng)
    for _step in range(8):
        print(evening.make_any(rng.sample(list(MOVES), len(MOVES)), rng))

"""Random rules and games that the engine accepts."""

from hypothesis import strategies as st

from rummitour.engine.games import Game, Hand, Opened
from rummitour.engine.racks import OUT, Rack
from rummitour.engine.rules import Criterion, Rules

PLAYERS = range(1, 9)

rules = st.builds(
    Rules,
    joker=st.integers(0, 60),
    blocked=st.sampled_from(["difference", "full"]),
    unopened=st.sampled_from([0, 5, 100]),
    withheld=st.sampled_from([0, 200]),
    loss_cap=st.none() | st.integers(1, 50),
    win_bonus=st.integers(0, 100),
    runner_up_bonus=st.integers(0, 10),
    place_points=st.lists(st.integers(0, 9), max_size=6).map(tuple),
    ranking=st.lists(st.sampled_from(Criterion), unique=True, max_size=4).map(tuple),
    min_games=st.integers(0, 3),
    jokers=st.just(6),
)


@st.composite
def games(draw):
    players = draw(st.lists(st.sampled_from(PLAYERS), min_size=2, max_size=6, unique=True))
    out = draw(st.sampled_from([None, *players]))
    # Few totals, so that ties are common.
    held = st.builds(Rack, st.sampled_from([1, 5, 6, 9, 40]), st.integers(0, 1))
    return Game(
        tuple(
            Hand(p, OUT) if p == out else Hand(p, draw(held), draw(st.sampled_from(Opened)))
            for p in players
        )
    )

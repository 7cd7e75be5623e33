import random

import pytest
from openskill.models import PlackettLuce

from rummitour.engine.ratings import CHOSEN, PROVISIONAL_GAMES, START, Rater
from rummitour.engine.scoring import Score


def in_order(*players):
    return [Score(p, place == 1, place=place) for place, p in enumerate(players, 1)]


def test_a_game_moves_ratings_as_openskill_does():
    model = PlackettLuce(START, CHOSEN.first_doubt, 100.0, tau=CHOSEN.drift, gamma=lambda *_: 1.0)
    expected = model.rate([[model.rating()] for _ in range(3)], ranks=[3, 1, 2])
    after = Rater().after([in_order(2, 3, 1)], {})
    for player, (rating,) in enumerate(expected, 1):
        assert after[player] == pytest.approx((rating.mu, rating.sigma, 1))
    assert after[2].strength > after[3].strength > after[1].strength


def test_where_only_the_winner_is_known_the_rest_are_level():
    after = Rater().after([[Score(1, False), Score(2, True), Score(3, False)]], {})
    assert after[1] == after[3]
    assert after[1].strength < START < after[2].strength


def test_non_members_are_left_out():
    assert Rater().after([in_order(-1, 1, 2), in_order(1, -2)], {}) == Rater().after(
        [in_order(1, 2)], {}
    )


def test_going_on_from_earlier_ratings_equals_starting_over():
    games = [in_order(1, 2, 3), in_order(3, 1), in_order(2, 4, 1)]
    before = Rater().after(games[:2], {})
    assert before | Rater().after(games[2:], before) == Rater().after(games, {})


def test_a_rating_is_provisional_while_it_rests_on_few_games():
    games = [in_order(1, 2)] * (PROVISIONAL_GAMES - 1) + [in_order(1, 3)]
    after = Rater().after(games, {})
    assert (after[1].provisional, after[2].provisional) == (False, True)


def test_ratings_recover_known_strengths_from_noisy_games():
    rng, strengths = random.Random(1), {1: -0.6, 2: 0.6, 3: -0.2, 4: 0.2}
    games = [
        in_order(*sorted(strengths, key=lambda p: -rng.gauss(strengths[p], 1))) for _ in range(300)
    ]
    after = Rater().after(games, {})
    assert sorted(after, key=after.get) == [1, 3, 4, 2]
    chances = Rater().chances([after[p] for p in (1, 3, 4, 2)])
    assert chances == sorted(chances)
    assert sum(chances) == pytest.approx(1)

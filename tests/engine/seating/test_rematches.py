from dataclasses import replace
from random import Random

import pytest

from rummitour.engine.seating import Field, Mode, Seating, assess, budget, draw_round

# Pairing 0–1, 2–3 and 4–5 next would leave two triangles, and a triangle cannot be paired.
TWO_ROUNDS = [Seating(((0, 3), (1, 4), (2, 5))), Seating(((0, 5), (1, 2), (3, 4)))]


@pytest.fixture(autouse=True)
def small_search_budget(full_search_budget, monkeypatch):
    monkeypatch.setattr(budget, "SCALE", 0)


def play(field, rounds, seed):
    """Play Swiss rounds in which a bye counts as a win, and return their seatings."""
    rng, wins, history = Random(seed), dict.fromkeys(field.players, 0), []
    for _ in range(rounds):
        standing = sorted(wins, key=lambda player: (-wins[player], rng.random()))
        seating = draw_round(replace(field, players=standing, history=history), Mode.SWISS, seed)
        history.append(seating)
        assert assess(field, history).sitting_out_spread <= 1
        for winner in [*map(rng.choice, seating.tables), *seating.sitting_out]:
            wins[winner] += 1
    return history


def pairs(seating):
    return [sorted(table) for table in seating.tables]


@pytest.mark.parametrize(
    ("players", "tables", "rounds", "seeds"),
    [
        *[(5, None, 5, 40), (6, None, 5, 20), (7, None, 7, 10), (8, None, 7, 10)],
        *[(9, None, 9, 5), (10, None, 9, 5), (13, None, 13, 2), (6, 2, 7, 5), (8, 3, 9, 3)],
    ],
)
def test_nobody_has_a_rematch_until_everyone_has_met(players, tables, rounds, seeds):
    field = Field(range(players), 2, tables)
    for seed in range(seeds):
        assert assess(field, play(field, rounds, seed)).repeats == 0, seed


def test_nobody_meets_a_third_time_in_a_double_round_robin():
    field = Field(range(6), 2)
    for seed in range(10):
        assert assess(field, play(field, 10, seed)).third_meetings == ()


def test_a_pinned_player_stays_at_their_table():
    field = Field(range(6), 2, pins={0: 3})
    for seed in range(10):
        history = play(field, 5, seed)
        assert all(0 in seating.tables[2] for seating in history)
        assert assess(field, history).repeats == 0


def test_the_last_round_follows_the_standings_without_looking_ahead():
    field = Field(range(6), 2, history=TWO_ROUNDS)
    by_standing = [[0, 1], [2, 3], [4, 5]]
    assert pairs(draw_round(replace(field, later_rounds=0), Mode.SWISS, 1)) == by_standing
    assert pairs(draw_round(field, Mode.SWISS, 1)) == [[0, 1], [2, 4], [3, 5]]


def test_the_bye_goes_to_the_lowest_player_whose_bye_forces_no_later_rematch():
    history = [Seating(((0, 3), (1, 4)), (2,)), Seating(((1, 2), (3, 4)), (0,))]
    # A bye for 4 allows 0–1 and 2–3, which would force a rematch, or 0–2 and 1–3.
    seating = draw_round(Field(range(5), 2, history=history), Mode.SWISS, 1)
    assert (seating.sitting_out, pairs(seating)) == ((4,), [[0, 2], [1, 3]])


def test_the_bye_moves_up_if_the_lowest_player_is_needed_as_an_opponent():
    # Player 4 came late, and is the only one whom 0 has not met.
    history = [Seating(((0, 1), (2, 3))), Seating(((0, 2), (1, 4)), (3,))]
    history.append(Seating(((0, 3), (2, 4)), (1,)))
    seating = draw_round(Field(range(5), 2, history=history, later_rounds=0), Mode.SWISS, 1)
    assert (seating.sitting_out, pairs(seating)) == ((2,), [[0, 4], [1, 3]])

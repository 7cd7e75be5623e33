"""Properties that every draw must have, checked on random fields as players come and go."""

from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from rummitour.engine.seating import (
    Field,
    Mode,
    Prefer,
    assess,
    budget,
    draw_round,
    plan_mix,
    redraw_mix,
    table_sizes,
)
from rummitour.engine.seating.indexed_field import IndexedField
from rummitour.engine.seating.initial_plans import initial_plan
from rummitour.engine.seating.rng import SeededRandom
from rummitour.engine.seating.search import Search
from rummitour.engine.seating.search_state import SearchState

PEOPLE = range(100, 300, 5)


@pytest.fixture(autouse=True)
def small_search_budget(full_search_budget, monkeypatch):
    monkeypatch.setattr(budget, "SCALE", 0.008)


def some_field(rng):
    return Field(
        rng.sample(PEOPLE, rng.randint(2, 30)),
        table_size=rng.randint(2, 6),
        tables=rng.choice([None, None, rng.randint(1, 5)]),
        clubs={player: rng.choice("ABCDE") for player in rng.sample(PEOPLE, 15)},
        apart=[tuple(rng.sample(PEOPLE, 2)) for _ in range(5)],
        recent={tuple(sorted(rng.sample(PEOPLE, 2))): rng.randint(1, 9) for _ in range(30)},
        prefer=rng.choice(list(Prefer)),
    )


def with_pins(field, rng):
    sizes = rng.sample(sizes := table_sizes(len(field.players), *shape(field)), len(sizes))
    seats = [number for number, size in enumerate(sizes, 1) for _ in range(size)]
    count = min(len(seats), rng.choice([0, 1, 2, 5, 30]))
    pins = zip(rng.sample(field.players, count), rng.sample(seats, count), strict=True)
    return replace(field, pins=dict(pins))


def shape(field):
    return field.table_size, field.tables


def assert_valid(field, seating):
    seated = [player for table in seating.tables for player in table]
    assert sorted([*seated, *seating.sitting_out]) == sorted(field.players)
    sizes = sorted(map(len, seating.tables), reverse=True)
    assert tuple(sizes) == table_sizes(len(field.players), *shape(field))
    for player, number in field.pins.items():
        assert player in seating.tables[number - 1] + seating.sitting_out


@pytest.mark.parametrize("seed", range(60))
def test_rounds_stay_valid_as_people_come_and_go(seed):
    rng = Random(seed)
    field, hint = some_field(rng), []
    for left in range(5, 0, -1):
        players = sorted(set(field.players) ^ set(rng.sample(PEOPLE, rng.randint(0, 3))))
        field = with_pins(replace(field, players=players if players[1:] else PEOPLE), rng)
        if rng.random() < 0.6:
            plan = rng.choice([plan_mix, redraw_mix])(field, left, seed, hint)
            assert len(plan) == left
        else:
            plan = [draw_round(field, rng.choice(list(Mode)), seed)]
        for seating in plan:
            assert_valid(field, seating)
        field, hint = replace(field, history=[*field.history, plan[0]]), plan[1:]


@pytest.mark.parametrize("seed", range(60))
def test_turns_are_even_in_any_plan(seed):
    rng = Random(seed)
    field = replace(some_field(rng), prefer=Prefer.EVEN_TABLES)
    plan = plan_mix(field, rng.randint(1, 9), seed)
    assert assess(field, plan).short_spread <= 1
    byes = Counter(dict.fromkeys(field.players, 0))
    for seating in plan:
        byes.update(seating.sitting_out)
        assert max(byes.values()) - min(byes.values()) <= 1
    assert assess(field, plan).start_spread <= 1


@pytest.mark.parametrize("seed", range(20))
def test_running_costs_match_a_fresh_count(seed):
    indexed, rng = IndexedField(some_field(Random(seed))), SeededRandom(seed)
    search = Search(indexed, initial_plan(indexed, 6, rng), rng)
    search.run(20_000, lower_bound=(-1, 0, 0))
    kept, fresh = search.state, SearchState(indexed, search.state.plan)
    assert (kept.cost, kept.saving, kept.short_counts) == (
        fresh.cost,
        fresh.saving,
        fresh.short_counts,
    )
    assert kept.unevenness == fresh.unevenness
    assert Search(indexed, search.outcome().plan, rng).score() == search.best_score

"""What must hold for any field, in any mode, as people come and go."""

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
from rummitour.engine.seating.board import Board
from rummitour.engine.seating.dice import Dice
from rummitour.engine.seating.layout import lay_out
from rummitour.engine.seating.roster import Roster
from rummitour.engine.seating.search import Search

PEOPLE = range(100, 300, 5)


@pytest.fixture(autouse=True)
def little_effort(monkeypatch):
    monkeypatch.setattr(budget, "SCALE", 0.008)


def some_field(luck):
    return Field(
        luck.sample(PEOPLE, luck.randint(2, 30)),
        table_size=luck.randint(2, 6),
        tables=luck.choice([None, None, luck.randint(1, 5)]),
        clubs={player: luck.choice("ABCDE") for player in luck.sample(PEOPLE, 15)},
        apart=[tuple(luck.sample(PEOPLE, 2)) for _ in range(5)],
        recent={tuple(sorted(luck.sample(PEOPLE, 2))): luck.randint(1, 9) for _ in range(30)},
        prefer=luck.choice(list(Prefer)),
    )


def with_pins(field, luck):
    sizes = luck.sample(sizes := table_sizes(len(field.players), *shape(field)), len(sizes))
    seats = [number for number, size in enumerate(sizes, 1) for _ in range(size)]
    count = min(len(seats), luck.choice([0, 1, 2, 5, 30]))
    pins = zip(luck.sample(field.players, count), luck.sample(seats, count), strict=True)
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
    luck = Random(seed)
    field, hint = some_field(luck), []
    for left in range(5, 0, -1):
        players = sorted(set(field.players) ^ set(luck.sample(PEOPLE, luck.randint(0, 3))))
        field = with_pins(replace(field, players=players if players[1:] else PEOPLE), luck)
        if luck.random() < 0.6:
            plan = luck.choice([plan_mix, redraw_mix])(field, left, seed, hint)
            assert len(plan) == left
        else:
            plan = [draw_round(field, luck.choice(list(Mode)), seed)]
        for seating in plan:
            assert_valid(field, seating)
        field, hint = replace(field, history=[*field.history, plan[0]]), plan[1:]


@pytest.mark.parametrize("seed", range(60))
def test_turns_are_even_in_any_plan(seed):
    luck = Random(seed)
    field = replace(some_field(luck), prefer=Prefer.EVEN_TABLES)
    plan = plan_mix(field, luck.randint(1, 9), seed)
    assert assess(field, plan).short_spread <= 1
    rests = Counter(dict.fromkeys(field.players, 0))
    for seating in plan:
        rests.update(seating.sitting_out)
        assert max(rests.values()) - min(rests.values()) <= 1
    assert assess(field, plan).start_spread <= 1


@pytest.mark.parametrize("seed", range(20))
def test_running_costs_match_a_fresh_count(seed):
    roster, dice = Roster(some_field(Random(seed))), Dice(seed)
    search = Search(roster, lay_out(roster, 6, dice), dice)
    search.run(20_000, floor=(-1, 0, 0))
    kept, fresh = search.board, Board(roster, search.board.plan)
    assert (kept.cost, kept.saving, kept.shorts) == (fresh.cost, fresh.saving, fresh.shorts)
    assert kept.unevenness == fresh.unevenness
    assert Search(roster, search.outcome().plan, dice).score() == search.best_score

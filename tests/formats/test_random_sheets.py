"""Random evenings, written in every layout, come back as the truth or as a question."""

import random
from collections import Counter
from datetime import date

import pytest

from rummitour.engine.refusal import Refusal
from rummitour.engine.rules import Rules
from rummitour.engine.standings import standings
from rummitour.formats.results import ReadOptions, read_results, readings_of
from tests.formats.random_sheets import LAYOUTS, random_sheet


def read(data, options):
    results = read_results(data, Rules(), options)
    rows = standings(results.entrants, results.stages(), Rules())
    return results, {row.name: (row.wins, row.points, row.games) for row in rows}


@pytest.mark.parametrize("seeds", [range(40), pytest.param(range(40, 400), marks=pytest.mark.fuzz)])
def test_the_result_is_the_truth_or_a_question(seeds):
    right_at_once = Counter()
    for seed in seeds:
        chance = random.Random(seed)
        layout, rows, truth = random_sheet(chance)
        width = max(map(len, rows)) * chance.randint(0, 1)
        padded = ([*row, *[""] * (width - len(row))] for row in rows)
        data = "\n".join(";".join(map(str, row)) for row in padded).encode()
        try:
            results, found = read(data, ReadOptions(today=date(2026, 12, 25)))
            offered = results.readings[1:]
        except Refusal as refusal:
            found, offered = None, readings_of(refusal)
        if found == truth:
            right_at_once[layout.split(",")[0]] += 1
        else:
            assert truth in [read(data, reading.options)[1] for reading in offered], data.decode()
    assert set(right_at_once) == set(LAYOUTS) and right_at_once.total() > 0.85 * len(seeds)

from typing import NamedTuple

import pytest

from rummitour.engine.nights import NightResult
from rummitour.engine.scoring import Score
from rummitour.engine.standings import Award
from rummitour.leagues import fixed_results
from tests.builders import DAY

NIGHT = NightResult(
    [[Score(7, True, 24, 5, 0, 1, 4), Score(9, False, -24, 0, 24, 2, 3)]],
    [Award(9, 1, -10)],
    {7: 1, 9: 2},
    [9],
)


def test_a_closed_seasons_night_is_read_back_whole():
    read = fixed_results.from_json(fixed_results.to_json({DAY: NIGHT}), {})[DAY]
    assert (read.games, read.awards, read.ranks) == (NIGHT.games, NIGHT.awards, NIGHT.ranks)
    assert list(read.guests) == [9]


def test_a_new_field_in_the_middle_of_a_score_moves_no_stored_value(monkeypatch):
    class LaterScore(NamedTuple):
        player: int
        won: bool
        partner: int | None = None
        tile_points: int | None = None
        bonus: int = 0
        rack_count: int | None = None
        place: int | None = None
        place_points: int = 0

    stored = fixed_results.to_json({DAY: NIGHT})
    monkeypatch.setattr(fixed_results, "Score", LaterScore)
    monkeypatch.setattr(fixed_results, "NightResult", lambda games, *others: games)
    winner = fixed_results.from_json(stored, {})[DAY][0][0]
    assert (winner.partner, winner.tile_points, winner.bonus) == (None, 24, 5)


def test_another_version_is_never_read_as_this_one():
    with pytest.raises(ValueError, match="version"):
        fixed_results.from_json(fixed_results.to_json({DAY: NIGHT}) | {"version": 3}, {})

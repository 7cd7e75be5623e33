import pytest
from hypothesis import given

from rummitour.engine.games import Detail, Game, Hand, Opened, check_game
from rummitour.engine.racks import parse_rack
from rummitour.engine.refusal import Refusal
from rummitour.engine.rules import rules_from
from rummitour.engine.scoring import score_game
from tests.engine import strategies


def game(*racks, winner=None):
    """A rack may also be "no" or "withheld", with no tiles given."""
    return Game(
        tuple(
            Hand(seat, None, Opened(rack))
            if rack in ("no", "withheld")
            else Hand(seat, parse_rack(str(rack)), winner=seat == winner)
            for seat, rack in enumerate(racks)
        )
    )


def scored(played, rules="standard"):
    preset, *settings = rules.split()
    check_game(played, rules_from(preset, settings))
    return score_game(played, rules_from(preset, settings))


@pytest.mark.parametrize(
    ("racks", "rules", "points"),
    [
        ((0, 5, 16, 3), "standard", [24, -5, -16, -3]),
        ((0, "2 J", 13), "standard", [45, -32, -13]),
        ((0, "2 J", 13), "tournament", [65, -52, -13]),
        ((15, 8, 22, 19), "standard", [-7, 32, -14, -11]),
        ((15, 8, 22, 19), "standard blocked=full", [-15, 56, -22, -19]),
        ((6, 6, 9, 20), "standard", [9, 8, -3, -14]),
        ((0, 12, "no", "withheld"), "tournament", [312, -12, -100, -200]),
        (
            (0, 25, 15, 10),
            "standard loss_cap=25 win_bonus=50 runner_up_bonus=5",
            [100, -25, -15, -5],
        ),
        ((10, 60), "standard loss_cap=25", [25, -25]),
        ((6, 6, 6), "standard blocked=full", [0, 0, 0]),
    ],
)
def test_points(racks, rules, points):
    assert [score.points for score in scored(game(*racks), rules)] == points


def test_equal_lowest_counts_share_the_win_and_the_place():
    scores = scored(game(9, 6, 6, 20), "places")
    assert [(s.won, s.place_points) for s in scores] == [
        (False, 1),
        (True, 4),
        (True, 4),
        (False, 0),
    ]


def test_a_named_winner_makes_the_others_losers():
    scores = scored(game(6, 6, 9, 20, winner=1), "places blocked=full runner_up_bonus=5")
    assert [(s.won, s.tile_points, s.bonus, s.place) for s in scores] == [
        (False, -6, 5, 2),
        (True, 35, 0, 1),
        (False, -9, 0, 3),
        (False, -20, 0, 4),
    ]


def test_equal_losers_share_the_better_place_and_a_place_past_the_list_gets_nothing():
    scores = scored(game(0, 7, 7, 9), "standard place_points=4,2,1")
    assert [score.place_points for score in scores] == [4, 2, 2, 0]


def test_without_a_penalty_an_unopened_rack_counts_as_it_stands():
    played = Game((Hand(0, parse_rack("0")), Hand(1, parse_rack("88"), Opened.WITHHELD)))
    assert scored(played, "standard unopened=100")[1].points == -88


def test_going_out_beats_holding_a_worthless_joker():
    assert [score.won for score in scored(game("J", 0), "standard joker=0")] == [False, True]


def test_signed_scores_stand_whatever_the_rules():
    played = Game((Hand(0, score=-60), Hand(1, score=70), Hand(2, score=-10)), Detail.SCORES)
    scores = scored(played, "places loss_cap=25 win_bonus=50 runner_up_bonus=5")
    assert [(s.points, s.place_points, s.rack_count) for s in scores] == [
        (-60, 1, None),
        (120, 4, None),
        (-5, 3, None),
    ]


def test_a_game_with_only_its_winner_has_no_points_or_places():
    played = Game((Hand(0), Hand(1, winner=True)), Detail.WINNER)
    scores = scored(played, "places win_bonus=50")
    assert [(s.won, s.points, s.place_points) for s in scores] == [(False, 0, 0), (True, 0, 0)]


@pytest.mark.parametrize(
    ("played", "code"),
    [
        (game(0), "table_size"),
        (game(0, 1, 2, 3, 4, 5, 6), "table_size"),
        (game(0, 0, 5), "two_out"),
        (game(0, "JJ", "4 J"), "too_many_jokers"),
        (game(0, "7 7 7 7 7", "7 7 7 7"), "too_many_tiles"),
        (game(0, 400, 389), "more_than_the_box"),
        (game(0, "no"), "rack_missing"),
        (game(5, 6, winner=1), "winner_not_lowest"),
        (Game((Hand(0, parse_rack("0")), Hand(0, parse_rack("5")))), "seated_twice"),
        (Game((Hand(0, parse_rack("0"), Opened.NO), Hand(1, parse_rack("5")))), "out_unopened"),
        (Game((Hand(0, score=5), Hand(1, score=-4)), Detail.SCORES), "not_zero_sum"),
        (Game((Hand(0), Hand(1)), Detail.WINNER), "no_winner"),
    ],
)
def test_games_that_cannot_have_happened(played, code):
    with pytest.raises(Refusal) as refused:
        scored(played)
    assert refused.value.code == code


def test_racks_may_use_all_that_the_box_holds():
    assert scored(game(0, 400, 388))[0].points == 788
    assert scored(game(0, "JJ", "4 J"), "six-player")[0].points == 94


@given(strategies.games(), strategies.rules)
def test_tile_points_sum_to_zero_under_every_setting(played, rules):
    check_game(played, rules)
    scores = score_game(played, rules)
    assert sum(score.tile_points for score in scores) == 0
    assert any(score.won for score in scores)
    assert all(s.tile_points >= 0 if s.won else s.tile_points <= 0 for s in scores)

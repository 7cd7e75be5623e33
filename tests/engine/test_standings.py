from dataclasses import replace
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rummitour.engine.games import Detail, Game, Hand
from rummitour.engine.ranking import Ground, Lead
from rummitour.engine.refusal import Refusal
from rummitour.engine.rules import PRESETS, Criterion, rules_from
from rummitour.engine.standings import Award, Entrant, Stage, standings
from rummitour.engine.teams import rank_teams
from tests.builders import game_of
from tests.engine import strategies

FIELD = [Entrant(number, name) for number, name in enumerate("ABCDEFGH", 1)]


def games(*racks):
    return [
        game_of({"ABCDEFGH".index(name) + 1: rack for name, rack in each.items()}) for each in racks
    ]


def ranked(stages, *settings, entrants=FIELD[:4], preset="standard"):
    return standings(entrants, stages, rules_from(preset, settings))


def order(rows):
    return " ".join(f"{row.rank or '-'}{row.name}" for row in rows)


def test_players_level_on_everything_share_a_rank():
    played = games(*[{"B": 0, "D": 20}, {"A": 0, "D": 20}] * 2, {"C": 0, "D": 90})
    rows = ranked([Stage(played)])
    assert order(rows) == "1A 1B 3C 4D"
    assert [row.lead and row.lead.by for row in rows] == [
        None,
        Criterion.WINS,
        Criterion.WINS,
        None,
    ]


def test_a_row_gives_the_criterion_that_put_it_above_the_next():
    rows = ranked([Stage(games({"A": 0, "C": 20}, {"B": 0, "D": 8}))])
    assert rows[0].lead == Lead(Criterion.POINTS, 12, (Criterion.WINS,))


def test_a_loser_has_a_rank_but_a_player_without_a_game_has_none():
    assert order(ranked([Stage(games({"D": 0, "C": 60}))])) == "1D 2C -A -B"


def test_a_guest_takes_no_rank_from_others():
    entrants = [*FIELD[:2], Entrant(3, "C", guest=True), FIELD[3]]
    rows = ranked([Stage(games({"A": 0, "B": 1, "C": 2, "D": 3}))], entrants=entrants)
    assert order(rows) == "1A 2B 3D -C"


def test_too_few_games_are_listed_last():
    played = games({"A": 0, "B": 90}, {"B": 0, "C": 1}, {"B": 0, "C": 1})
    assert order(ranked([Stage(played)], "min_games=2")) == "1B 2C -A -D"


def test_for_fun_everyone_is_listed_by_name():
    assert order(ranked([Stage(games({"D": 0, "A": 9}))], preset="fun")) == "-A -B -C -D"


def test_names_are_listed_without_regard_to_case_or_accents():
    entrants = [Entrant(1, "Zoe"), Entrant(2, "émile"), Entrant(3, "Fred"), Entrant(4, "anna")]
    assert [row.name for row in ranked([], entrants=entrants)] == ["anna", "émile", "Fred", "Zoe"]


def test_rates_are_compared_exactly():
    played = games(
        {"A": 0, "C": 1}, *[{"A": 3, "C": 0}] * 2, *[{"B": 0, "D": 1}, *[{"B": 3, "D": 0}] * 2] * 2
    )
    rows = ranked([Stage(played)], "ranking=win_rate")
    assert order(rows) == "1C 1D 3A 3B"
    assert rows[1].lead.margin == Fraction(1, 3)


def test_awards_and_byes_stand_outside_the_zero_sum():
    stage = Stage(games({"A": 0, "B": 5}), awards=[Award(1, -1, -20)], byes=[2, 2])
    rows = ranked([stage], "bye_wins=1", "bye_points=10", entrants=FIELD[:2])
    assert [(r.name, r.wins, r.points, r.games) for r in rows] == [
        ("B", 2, 15, 1),
        ("A", 0, -15, 1),
    ]


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        (["bye_wins=1"], "1A 2C 3B -D"),
        (["bye_points=9"], "1A 2C 3B -D"),
        (["bye_points=-9"], "1A 2B 3C -D"),
        ([], "1A 2B -C -D"),
        (["bye_wins=1", "min_games=1"], "1A 2B -C -D"),
        (["bye_wins=1", "ranking=wins,best_game"], "1A 2C 3B -D"),
        (["bye_wins=1", "ranking=win_rate"], "1A 2B 3C -D"),
        (["bye_wins=1", "ranking=rack_total"], "1A 2B 3C -D"),
        (["bye_wins=1", "ranking=average_rack"], "1A 2B 3C -D"),
    ],
)
def test_a_bye_that_scored_gives_a_rank(settings, expected):
    assert order(ranked([Stage(games({"A": 0, "B": 5}), byes=[3])], *settings)) == expected


def test_a_bye_that_scored_still_gives_a_rank_in_the_next_stage():
    stages = [Stage(games({"A": 0, "B": 5}), byes=[3]), Stage(players=[1, 3])]
    assert order(ranked(stages, "bye_wins=1")) == "1A 2C 3B -D"


def test_a_club_gains_nothing_from_a_player_who_has_no_racks():
    rows = ranked([Stage(games({"A": 0, "B": 5}), byes=[3])], "bye_wins=1", "ranking=rack_total")
    teams = rank_teams(rows, {2: "North", 3: "South"}, 1, (Criterion.RACK_TOTAL,))
    assert [(team.rank, team.name) for team in teams] == [(1, "North"), (2, "South")]


def test_a_player_left_out_of_the_rows_is_replaced_by_the_clubs_next_best():
    rows = ranked([Stage(games({"A": 0, "B": 1, "C": 2, "D": 30}))])
    clubs = {1: "North", 4: "North", 2: "South", 3: "South"}
    teams = rank_teams(rows[1:], clubs, 1, (Criterion.POINTS,))
    assert [(team.name, team.counted[0].name) for team in teams] == [("South", "B"), ("North", "D")]


def test_ranking_by_racks_is_refused_by_name_where_a_game_has_none():
    game = Game((Hand(1, winner=True), Hand(2)), Detail.WINNER)
    with pytest.raises(Refusal) as refused:
        ranked([Stage([game])], "ranking=wins,average_rack")
    assert refused.value.values == {"criterion": "average_rack"}


def test_half_is_carried_rounded_toward_plus():
    stages = [Stage(games({"A": 0, "B": 7})), Stage(players=[1, 2])]
    rows = ranked(stages, "carry=half", entrants=FIELD[:2])
    assert [(row.wins, row.points, row.games) for row in rows] == [(1, 4, 0), (0, -3, 0)]


def test_level_finalists_keep_the_order_of_the_stage_before():
    stages = [Stage(games({"D": 0, "C": 1, "B": 2, "A": 3})), Stage(games({"B": 5, "C": 5}))]
    rows = ranked(stages)
    assert order(rows) == "1C 2B 3D 4A"
    assert [row.lead.by for row in rows[:2]] == [Ground.EARLIER_ORDER, Ground.LATER_STAGE]


def test_in_a_placement_final_the_table_comes_before_the_figures():
    final = Stage(games({"A": 1, "B": 0}, {"C": 0, "D": 99}), placement={1: 1, 2: 1, 3: 2, 4: 2})
    assert order(ranked([Stage(games({"A": 0, "B": 1, "C": 2, "D": 3})), final])) == "1B 2A 3C 4D"


def test_a_disqualification_in_the_final_leaves_the_qualifying_table_alone():
    entrants = [Entrant(1, "A", disqualified_in=1), *FIELD[1:4]]
    stages = [Stage(games({"A": 0, "B": 1, "C": 2, "D": 3})), Stage(games({"A": 0, "B": 4}))]
    assert order(ranked(stages[:1], entrants=entrants)) == "1A 2B 3C 4D"
    assert order(ranked(stages, entrants=entrants)) == "1B 2C 3D -A"


def test_clubs_add_up_their_best():
    rows = ranked([Stage(games({"A": 0, "B": 1, "C": 2, "D": 30}))])
    clubs = {1: "North", 4: "north", 2: "South", 3: "South"}
    best_two = rank_teams(rows, clubs, 2, (Criterion.POINTS,))
    assert [(t.rank, t.name, [r.name for r in t.counted]) for t in best_two] == [
        (1, "North", ["A", "D"]),
        (2, "South", ["B", "C"]),
    ]
    assert [len(team.counted) for team in rank_teams(rows, clubs, 1, (Criterion.POINTS,))] == [1, 1]


@given(
    st.lists(strategies.games(), max_size=8), strategies.rules, st.randoms(use_true_random=False)
)
def test_the_order_of_games_changes_nothing(played, rules, rng):
    def summary(games, entrants):
        rows = standings(entrants, [Stage(games)], rules)
        return [(r.rank, r.name, r.wins, r.points, r.games, r.figures, r.lead) for r in rows]

    assert summary(rng.sample(played, len(played)), FIELD[::-1]) == summary(played, FIELD)


@given(st.lists(strategies.games(), max_size=8), strategies.rules)
def test_under_standard_no_points_outrank_a_win(played, rules):
    rules = replace(rules, ranking=PRESETS["standard"].ranking)
    wins = [row.wins for row in standings(FIELD, [Stage(played)], rules) if row.rank]
    assert wins == sorted(wins, reverse=True)

from fractions import Fraction

import pytest

from rummitour.engine.careers import career, form, win_rates
from rummitour.engine.games import Detail, Game, Hand
from rummitour.engine.nights import NightResult
from rummitour.engine.records import Feat, club_records
from rummitour.engine.refusal import Refusal
from rummitour.engine.rules import Criterion, Rules
from rummitour.engine.scoring import score_game
from rummitour.engine.season_rules import SeasonRules, settings_of, with_settings
from rummitour.engine.seasons import movement, season_table
from rummitour.engine.standings import Award, Unranked
from tests.builders import game_of

A, B, C, D = 1, 2, 3, 4
NAMES = {A: "A", B: "B", C: "C", D: "D"}


def played(*games, ranks=(), **more):
    """Each game is {player: rack}. `ranks` is a list of players, best first, or a dict."""
    ranks = ranks if isinstance(ranks, dict) else {p: n for n, p in enumerate(ranks, 1)}
    return NightResult([score_game(game_of(game), Rules()) for game in games], ranks=ranks, **more)


def won_by(winner, *others):
    hands = (Hand(winner, winner=True), *map(Hand, others))
    return NightResult([score_game(Game(hands, Detail.WINNER), Rules())])


def table(nights, **settings):
    return season_table(nights, NAMES, with_settings(SeasonRules(), settings))


def figures(rows):
    return [(r.row.rank, r.row.name, r.row.wins, r.row.points, r.row.games) for r in rows]


def test_games_are_pooled_and_an_absence_is_no_result():
    rows = table([played({A: 0, B: 5, C: 9}), played({B: 0, C: 30})])
    assert figures(rows) == [(1, "B", 1, 25, 2), (2, "A", 1, 14, 1), (3, "C", 0, -39, 2)]
    assert [len(row.nights) for row in rows] == [2, 1, 2]


def test_level_players_share_a_rank_and_are_listed_by_name():
    rows = table([played({D: 0, C: 5}, {A: 0, B: 5})])
    assert [(r.row.rank, r.row.name) for r in rows] == [(1, "A"), (1, "D"), (3, "B"), (3, "C")]


def test_an_adjustment_counts_only_on_a_night_that_the_player_played():
    rows = table([played({A: 0, B: 5}, awards=[Award(B, 2, -1), Award(C, 0, 9)])])
    assert figures(rows) == [(1, "B", 2, -6, 1), (2, "A", 1, 5, 1)]


def test_a_shared_placing_gives_each_that_ranks_points():
    night = played({A: 0, C: 5}, {B: 0, D: 5}, ranks={A: 1, B: 1, C: 3, D: 4})
    rows = table([night], method="placings", placing_points="10,8,6", attendance_points="1")
    assert [(r.row.rank, r.league_points) for r in rows] == [(1, 11), (1, 11), (3, 7), (4, 1)]


def test_level_league_points_go_by_the_ranking():
    nights = [played({A: 0, B: 5}, ranks=[A, B]), played({B: 0, A: 9}, ranks=[B, A])]
    first, second = table(nights, method="placings")
    assert (first.row.name, first.league_points, second.league_points) == ("B", 18, 18)
    assert first.row.lead.by is Criterion.POINTS


def test_best_nights_go_by_wins_then_points_then_the_earlier():
    nights = [
        played({A: 1, B: 0}),
        played({A: 0, B: 7}),
        played({A: 0, B: 7}),
        played({A: 0, B: 8}),
    ]
    a, b = table(nights, best_nights="2")
    assert (a.dropped, a.row.points, a.row.games, len(a.nights)) == ({0, 2}, 15, 2, 4)
    assert (b.dropped, b.row.points) == ({2, 3}, -6)


# A wins once and ends on −49, and then wins nothing and ends on −2.
MORE_WINS_THEN_MORE_POINTS = [played({A: 0, B: 1}, {A: 50, B: 0}), played({A: 2, B: 0})]


@pytest.mark.parametrize(
    ("ranking", "dropped"),
    [
        *[("wins,points", 1), ("points", 0), ("average_points", 0), ("best_game", 1)],
        *[("rack_total", 0), ("average_rack", 0), ("place_points", 1), ("place_points,points", 0)],
    ],
)
def test_best_nights_go_by_the_seasons_own_ranking(ranking, dropped):
    rows = table(MORE_WINS_THEN_MORE_POINTS, best_nights="1", ranking=ranking)
    assert next(row.dropped for row in rows if row.row.player == A) == {dropped}


def test_best_nights_by_opponents_wins_look_at_that_night_alone():
    nights = [played({A: 5, B: 0}), played({A: 9, C: 0}, {C: 0, D: 1}), played(*[{B: 0, D: 1}] * 3)]
    rows = table(nights, best_nights="1", ranking="opponents_wins")
    assert next(row.dropped for row in rows if row.row.player == A) == {0}


def test_best_nights_by_racks_are_refused_if_a_night_has_none():
    with pytest.raises(Refusal) as refused:
        table([played({A: 0, B: 5}), won_by(A, B)], ranking="rack_total", best_nights="1")
    assert refused.value.code == "ranking_needs_racks"


def test_one_lucky_game_does_not_lead_a_season_with_min_games():
    nights = [played({A: 0, B: 90}, {B: 0, C: 1}), played({B: 0, C: 1})]
    rows = table(nights, ranking="points", min_games="2", best_nights="1")
    assert [(r.row.rank, r.row.name, r.games_played) for r in rows] == [
        (1, "B", 3),
        (2, "C", 2),
        (None, "A", 1),
    ]
    assert rows[2].row.unranked is Unranked.TOO_FEW_GAMES
    assert (rows[2].games_needed, rows[2].nights_needed) == (1, 0)
    last = table(nights, min_nights="2")[2]
    assert (last.games_needed, last.nights_needed) == (0, 1)


FOUR_GAMES_FOR_A = [
    played({A: 3, B: 0}),
    played({A: 0, C: 5}, {A: 0, C: 40}, awards=[Award(A, 0, -1)]),
    played({A: 0, D: 90}),
]


def test_games_after_a_players_first_games_count_only_for_the_opponents():
    rows = table(FOUR_GAMES_FOR_A, first_games="2")
    assert figures(rows) == [
        (1, "B", 1, 3, 1),
        (2, "A", 1, 1, 2),
        (3, "C", 0, -45, 2),
        (4, "D", 0, -90, 1),
    ]
    a = rows[1]
    assert (a.games_played, a.games_over_limit, a.dropped) == (4, 2, {2})
    assert [(n.tally.points, n.games_over_limit) for n in a.nights] == [(-3, 0), (4, 1), (90, 1)]


def test_first_games_apply_before_best_nights_and_not_to_the_minimums():
    a = table(FOUR_GAMES_FOR_A, first_games="2", best_nights="1", min_games="4", min_nights="3")[0]
    assert (figures([a]), a.dropped) == ([(1, "A", 1, 4, 1)], {0, 2})


def test_first_games_do_not_apply_to_placings():
    limited = table(FOUR_GAMES_FOR_A, method="placings", first_games="1")
    assert limited == table(FOUR_GAMES_FOR_A, method="placings")


def test_a_night_with_only_a_bye_that_scored_counts_in_the_season_but_not_in_a_career():
    night = played({A: 0, B: 5}, awards=[Award(C, 1, 0)], ranks=[A, C, B])
    assert figures(table([night]))[1] == (2, "C", 1, 0, 0)
    assert [row.league_points for row in table([night], method="placings")] == [10, 8, 6]
    assert career(C, [night]).nights == 0


def test_settings_stored_without_the_game_limits_have_none():
    rules = with_settings(SeasonRules(), {"method": "games", "best_nights": "all"})
    assert (rules.min_games, rules.first_games) == (0, None)
    assert settings_of(rules)["first_games"] == "all"
    limited = with_settings(rules, {"first_games": "20", "min_games": "5"})
    assert with_settings(SeasonRules(), settings_of(limited)) == limited != rules


def test_attendance_is_given_for_counted_nights_only():
    nights = [played({A: 0, B: 50}, ranks=[B, A]), played({A: 9, B: 0}, ranks=[A, B])]
    rows = table(nights, method="placings", best_nights="1", attendance_points="2")
    assert {r.row.name: (r.league_points, r.dropped) for r in rows} == {
        "A": (12, {0}),
        "B": (12, {1}),
    }


def test_too_few_nights_and_guests_have_no_rank_and_come_last():
    nights = [played({A: 0, B: 5, C: 9, D: 20}, guests=[D]), played({D: 0, B: 1, C: 2}, guests=[D])]
    ranks = [(r.row.rank, r.row.name) for r in table(nights, min_nights="2")]
    assert ranks == [(1, "B"), (2, "C"), (None, "A"), (None, "D")]


def test_a_ranking_by_racks_is_refused_by_name_where_a_game_has_none():
    with pytest.raises(Refusal) as refused:
        table([played({A: 0, B: 5}), won_by(A, B)], ranking="average_rack")
    assert refused.value.values == {"criterion": "average_rack"}


def test_movement_leaves_out_newcomers():
    nights = [played({A: 0, B: 5}), played({B: 0, A: 50, C: 1})]
    assert movement(table(nights[:1]), table(nights)) == {B: 1, A: -1}


@pytest.mark.parametrize(
    "key, text",
    [
        ("method", "best"),
        ("first_games", "0"),
        ("min_games", "all"),
        ("best_nights", "0"),
        ("min_nights", "-1"),
        ("placing_points", "10,x"),
    ],
)
def test_a_bad_setting_is_named(key, text):
    with pytest.raises(Refusal) as refused:
        with_settings(SeasonRules(), {key: text})
    assert refused.value.place == {"setting": key}


def test_settings_read_back():
    rules = with_settings(SeasonRules(), {"method": "Placings", "best_nights": "7", "ranking": ""})
    assert with_settings(SeasonRules(), settings_of(rules)) == rules != SeasonRules()


CAREER = [
    played({A: 3, B: 0, C: 9}, {A: 0, B: 5, C: 9}, ranks=[A, B, C], jokers={A: 1}),
    played({B: 0, C: 2}, ranks=[B, C]),
    won_by(A, B, C, D),
    played({A: 0, D: 40}, {A: 10, D: 0}, {A: 0, D: 1}, ranks=[A, D]),
]


def test_a_career_runs_over_absences_and_averages_only_scored_games():
    mine = career(A, CAREER)
    assert (mine.nights, mine.nights_won, mine.tally.won_games, mine.tally.games) == (3, 2, 4, 6)
    assert (mine.longest_streak, mine.current_streak, mine.longest_wait) == (3, 1, 1)
    assert (mine.average_points, mine.tally.best_game, mine.jokers) == (Fraction(42, 5), 40, 1)
    assert {p: (v.games, v.won, v.lost) for p, v in mine.opponents.items()} == {
        B: (3, 2, 1),
        C: (3, 2, 0),
        D: (4, 3, 1),
    }
    assert win_rates([mine.tally]) == pytest.approx((4 / 6, (2 / 3 + 1 / 4 + 3 / 2) / 6))


def test_form_looks_at_the_last_five_nights():
    nights = [won_by(A, B)] + [won_by(B, A)] * 5
    assert [rate for rate, _par in form([n.tallies[A] for n in nights])][-2:] == [0.2, 0]


def test_records_can_be_shared_and_give_their_night():
    records = club_records(CAREER)
    assert (records[Feat.BEST_GAME].value, records[Feat.BEST_GAME].holders) == (40, {A: 3})
    assert (records[Feat.STREAK].value, set(records[Feat.STREAK].holders)) == (3, {A})
    assert set(records[Feat.NIGHTS].holders) == {A, B, C}
    assert Feat.WIN_RATE not in records

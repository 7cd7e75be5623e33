import datetime

from hypothesis import given
from hypothesis import strategies as st

from rummitour.formats.results import FiledGame
from rummitour.imports.round_layout import lay_out
from tests.builders import game_of


def filed(players, round=1, table=1, number=1, stage=0, date=None):
    racks = {player: seat * number for seat, player in enumerate(players)}
    return FiledGame(game_of(racks), 0, date, stage, round, table, number)


def seats(rounds):
    return [{number: table.seats for number, table in round.tables.items()} for round in rounds]


def test_a_files_own_tables_and_game_numbers_stay():
    rounds = lay_out([filed([1, 2], 5, 3, 7), filed([3, 4], 5, 9), filed([1, 3], 8, 2)])
    assert seats(rounds) == [{3: [1, 2], 9: [3, 4]}, {2: [1, 3]}]
    assert list(rounds[0].tables[3].games) == [7]


def test_a_few_who_take_turns_share_one_table():
    games = [filed(players, number=n) for n, players in enumerate([[1, 2], [3, 4], [5, 1]], 1)]
    assert seats(lay_out(games)) == [{1: [1, 2, 3, 4, 5]}]


def test_someone_at_two_tables_makes_two_rounds():
    rounds = lay_out([filed([1, 2], table=1), filed([2, 3], table=2), filed([4, 5], table=3)])
    assert seats(rounds) == [{1: [1, 2], 3: [4, 5]}, {2: [2, 3]}]


def test_a_hall_with_only_game_numbers_gets_its_rounds_back():
    first = [list(range(n, n + 4)) for n in range(0, 400, 4)]
    second = [list(range(n, 400, 100)) for n in range(100)]
    games = [filed(players, number=n) for n, players in enumerate(first * 2 + second, 1)]
    rounds = lay_out(games)
    assert [len(round.tables) for round in rounds] == [100, 100]
    assert {len(table.games) for table in rounds[0].tables.values()} == {2}


def test_stages_come_before_dates_in_an_event_of_several_days():
    days = [datetime.date(2026, 3, day) for day in (1, 2)]
    games = [filed([1, 2], stage=4, date=days[0]), filed([1, 2], stage=2, date=days[1])]
    assert [round.stage for round in lay_out(games)] == [1, 2]


@given(
    st.lists(
        st.tuples(
            st.lists(st.integers(1, 12), min_size=2, max_size=6, unique=True), st.integers(1, 3)
        ),
        min_size=1,
        max_size=30,
    )
)
def test_every_game_is_seated_once_and_in_order(played):
    games = [filed(players, 1, table, n) for n, (players, table) in enumerate(played, 1)]
    laid = []
    for round in lay_out(games):
        seated = [player for table in round.tables.values() for player in table.seats]
        assert len(seated) == len(set(seated))
        for table in round.tables.values():
            assert len(table.seats) <= 6
            for _number, game in sorted(table.games.items()):
                assert {hand.player for hand in game.hands} <= set(table.seats)
                laid.append(game)
    for player in range(1, 13):
        own = [f.game for f in games if player in {hand.player for hand in f.game.hands}]
        assert [game for game in laid if player in {hand.player for hand in game.hands}] == own

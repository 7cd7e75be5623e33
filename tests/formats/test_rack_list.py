import pytest

from rummitour.engine.games import Detail
from rummitour.formats.blank import blank_rows
from rummitour.formats.csv_text import write_csv
from rummitour.formats.results import Shape, results_layout
from tests.formats.helpers import faults, notes, read, refusal, totals

HEAD = "round,table,player,rack\n"
ONE, TWO = "1,1,A,0\n1,1,B,5\n1,1,C,3 7\n", "2,1,A,4\n2,1,B,out\n2,1,C,J\n"
BY_EYE = "1,1,A,0\n,,B,5\n,,C,3 7\n2,,A,4\n,,B,out\n,,C,J\n"
RESULT = {"A": (1, 11, 2), "B": (1, 29, 2), "C": (0, -40, 2)}


def numbers(content, **options):
    return [(g.stage, g.round, g.table, g.number) for g in read(content, **options).games]


@pytest.mark.parametrize(
    "head",
    [
        "ROUND , Table no.,Player's name,Tiles left (sum)",
        "Runde,Tisch-Nr.,Spieler/in,Reststeine",
        "Ronde,Tafel,Naam,Stenen",
        "Ronda,Mesa,Jugador,Fichas",
        "Tour,N° de table,Joueur,Chevalet",
        "Runda,Stół,Gracz,Płytki",
        "Тур,Стол,Игрок,Фишки",
    ],
)
def test_headings_in_seven_languages(head):
    assert totals(f"{head}\n{ONE}{TWO}") == RESULT


@pytest.mark.parametrize(
    "content",
    [
        f"Club night\nPlayers,3\nRound,1,Table,1\n\n{HEAD}{ONE}{TWO}",
        f"round,table,Result,\n,,player,rack\n{ONE}{TWO}",
        f"{HEAD},,,(points)\n{ONE}{TWO}",
        f"{HEAD}-,-,-,points\n{ONE}{TWO}",
        f"{HEAD}{ONE}\n{HEAD.upper()}{TWO}",
        HEAD + "".join(sorted((ONE + TWO).splitlines(True), key=lambda row: row[4])),
        HEAD + BY_EYE,
        f"{HEAD}Round 1,,,\n{ONE.replace('1,1,', ',1,')}Round 2,,,\n{TWO.replace('2,1,', ',1,')}",
        f"{HEAD}{ONE}{TWO}Gesamt,,,59\n",
        f"{HEAD}{ONE}{TWO},,Итого,59\n",
        f"{HEAD}{ONE}{TWO},,,59\n",
        f"{HEAD}{BY_EYE},,Grand total,59\n",
        f"{HEAD}{ONE}1,1,Total,15\n{TWO}2,1,Total,34\n",
        f"{HEAD}{ONE}{TWO}3,1,,\n3,1,,\nThanks for coming\n",
        HEAD + ONE + TWO.replace("2,1,A", "2.0,Table 1, a\u00a0"),
    ],
)
def test_the_layout_changes_nothing(content):
    assert totals(content) == RESULT


def test_a_player_may_be_called_total_or_like_a_heading():
    for rows in (ONE + TWO, BY_EYE):
        content = HEAD + rows.replace("C,", "Total,").replace("B,", "Player,")
        assert totals(content) == {"A": RESULT["A"], "Player": RESULT["B"], "Total": RESULT["C"]}
        assert notes(read(content)) == [(4, "note_is_a_player")]


def test_the_first_spelling_is_kept():
    content = "game,name,rack\n1,Zoe\u0308  Berg,0\n1,B,2\n2,ZOË BERG,0\n2,B,3\n"
    assert totals(content)["Zoë Berg"] == (2, 5, 2)


def test_first_and_last_name():
    assert list(totals("Name;Vorname;Steine\nBerg;Anna;0\nBerg;Bo;4\n")) == ["Anna Berg", "Bo Berg"]


def test_all_faults_at_once_with_their_places():
    refused = refusal(HEAD + "1,1,A,0\n1,1,B,\n1,1,,4\n2,1,A,0\n2,1,B,0\n3,1,A,14 2\n3,1,B,-3\n")
    assert [(fault.code, fault.place) for fault in refused.faults] == [
        ("rack_missing", {"line": 3, "player": "B"}),
        ("name_missing", {"line": 4}),
        ("two_out", {"line": 6, "player": "B"}),
        ("no_such_tile", {"line": 7, "player": "A"}),
        ("rack_negative", {"line": 8, "player": "B"}),
    ]


def test_a_long_list_of_faults_is_cut_and_counted():
    refused = refusal(HEAD + "".join(f"{n},1,A,?\n{n},1,B,?\n" for n in range(800)))
    assert [fault.place["line"] for fault in refused.faults] == list(range(2, 102))
    assert refused.more == 1500


@pytest.mark.parametrize(
    ("content", "fault"),
    [
        (HEAD + ONE + "1,,D,9\n1,2,E,0\n1,2,F,1\n", (5, "key_missing")),
        (HEAD + ONE + "n/a,1,D,9\n", (5, "key_alone")),
        (HEAD + ONE + "#REF!,1,D,9\n#REF!,1,E,0\n", (5, "cell_error")),
        (HEAD + "1,1,A,0\n1,1,B,3,7,12\n", (3, "row_runs_on")),
        ("player,rack,note\nA,0,\nB,3,7,\n", (3, "row_runs_on")),
        ("player;rack;;\nA;0;;\nB;3;7;J\n", (3, "row_runs_on")),
        (HEAD + ONE + "1,1,a,9\n", (5, "seated_twice")),
        (HEAD + ONE + f"1,1,{'x' * 101},9\n", (5, "name_too_long")),
        (HEAD + ONE + "table,round,player,rack\n" + TWO, (5, "other_headings")),
        ("player,rack,opened\nA,0,\nB,5,maybe\n", (3, "opened_unreadable")),
        ("player,rack,winner\nA,0,\nB,5,x\n", (3, "winner_not_lowest")),
        ("round,table,player\n1,1,A\n1,1,B\n", (1, "no_result_column")),
        ("round,table,who,rack\n1,1,A,0\n1,1,B,4\n", (1, "no_player_column")),
        (HEAD, (None, "no_games")),
    ],
)
def test_refusals(content, fault):
    assert faults(content)[0] == fault


def test_the_limit_on_players():
    rows = [f"{n // 2},1,P{n},{n % 2}\n" for n in range(5002)]
    assert len(read(HEAD + "".join(rows[:5000])).entrants) == 5000
    assert faults(HEAD + "".join(rows)) == [(5002, "too_many_names")]


def test_a_penalty_replaces_a_blank_rack():
    content = "player,rack,opened\nA,0,yes\nB,12,\nC,,no\nD,,withheld\n"
    assert totals(content, "tournament")["A"] == (1, 312, 1)
    assert faults(content) == [(4, "rack_missing"), (5, "rack_missing")]


@pytest.mark.parametrize(("loser", "winner"), [("", "x"), ("0", "1"), ("B", "B"), ("nein", "ja")])
def test_a_named_winner_settles_a_tie(loser, winner):
    assert totals(f"player,rack,winner\nA,6,{loser}\nB,6,{winner}\nC,9,{loser}\n")["A"] == (0, 0, 1)


def test_games_may_be_known_in_different_detail():
    content = (
        "game,player,rack,score,winner\n1,A,0,,\n1,B,5,,\n2,A,,−3,\n2,B,,3,\n3,A,,,x\n3,B,,,\n"
    )
    assert [filed.game.detail for filed in read(content).games] == list(Detail)
    assert totals(content)["A"] == (2, 2, 3)


def test_points_without_a_minus_are_a_choice():
    content = "player,points\nA,0\nB,5\n"
    assert refusal(content).values["option"] == "cells"
    assert totals(content, cells="racks")["A"] == (1, 5, 1)


def test_a_decimal_comma_may_have_cut_a_ten():
    results = read("player;rack\nA;0\nB;3,7\nC;3,1\nD;12,0\n")
    assert [hand.rack.total for hand in results.games[0].game.hands] == [0, 10, 4, 12]
    assert notes(results) == [(4, "note_decimal")]


def test_two_columns_of_one_meaning_are_a_choice():
    content = "player,rack,tiles\nA,0,3\nB,5,0\n"
    assert refusal(content).values["option"] == "columns"
    assert totals(content, columns={1: "ignore"})["B"] == (1, 3, 1)


def test_unknown_headings_can_be_shown_and_then_settled():
    content = "peli,pelaaja,teline\n1,A,0\n1,B,5\n"
    columns = results_layout(content.encode()).columns
    assert [(c.heading, c.samples) for c in columns[1:]] == [
        ("pelaaja", ("A", "B")),
        ("teline", ("0", "5")),
    ]
    assert totals(content, columns={0: "game", 1: "player", 2: "rack"})["A"] == (1, 5, 1)


def test_namesakes_from_two_clubs():
    content = "round,table,player,club,rack\n1,1,A,Gent,0\n1,1,B,,5\n{0},2,A,Köln,0\n{0},2,C,,5\n"
    assert faults(content.format(1)) == [(4, "namesakes")]
    results = read(content.format(2))
    assert (results.clubs, notes(results)) == ({1: "Gent"}, [(4, "note_two_clubs")])


def test_games_keep_their_own_numbers_or_get_some():
    def games(head, *keys):
        return numbers(f"{head},player,rack\n" + "".join(f"{k},A,0\n{k},B,1\n" for k in keys))

    assert games("round,table,game", "3,7,2", "2,5,4") == [(0, 2, 5, 4), (0, 3, 7, 2)]
    assert games("round,table", "0,Red", "0,Blue") == [(0, 1, 1, 1), (0, 1, 2, 1)]
    assert games("game", "20", "10") == [(0, 1, 1, 1), (0, 1, 1, 2)]
    assert games("stage,table", "Heat,4", "Final,") == [(0, 1, 4, 1), (1, 1, 1, 1)]


def test_stages_are_in_order_of_appearance():
    results = read("stage,player,rack\nSemi,A,0\nsemi,B,1\nFinal,A,0\nFinal,B,1\n")
    assert results.stage_names == ("Semi", "Final")
    assert [len(stage.games) for stage in results.stages()] == [1, 1]


def test_the_template_reads_once_partly_filled():
    rows = blank_rows(Shape.RACK_LIST)
    assert refusal(write_csv(rows)).code == "no_games"
    rows[1][3:5], rows[2][3:5] = ["A", 0], ["B", 7]
    assert totals(write_csv(rows)) == {"A": (1, 7, 1), "B": (0, -7, 1)}

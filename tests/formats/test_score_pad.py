import pytest

from rummitour.formats.blank import blank_rows
from rummitour.formats.csv_text import write_csv
from rummitour.formats.results import Shape, results_layout
from tests.formats.helpers import faults, notes, read, refusal, totals

HEAD = ",A,B,C\n"
SCORES = "Game 1,+24,-5,-19\nGame 2,-6,17,-11\n"
RACKS = "Game 1,0,5,12 7\nGame 2,6,out,11\n"
WINS = "Game 1,1,0,0\nGame 2,0,1,0\n"
RESULT = {"A": (1, 18, 2), "B": (1, 12, 2), "C": (0, -30, 2)}


@pytest.mark.parametrize(
    "content",
    [
        HEAD + SCORES,
        HEAD + RACKS,
        f"Our pad,2025\nRound,1,Table,3\n\n,Family,,Guests\n{HEAD},pts,pts,pts\n{SCORES}",
        HEAD + SCORES.replace("Game 2", f"{HEAD}Game 2"),
        "A,B,C\n24,-5,-19\n-6,17,-11\n",
        "A,B,C\n0,5,19\n6,0,11\n",
        "C,B,A,Spiel\n19,5,0,1\n11,0,6,2\n",
        "C,B,A,Date\n19,5,0,2025-01-02\n11,0,6,2025-01-02\n",
        "Hand,A,B,C\n1,0,5,19\n2,6,0,11\n",
        "Player,A,B,C\n" + RACKS,
        "Runde,Tisch,A,B,C,Summe,Dauer,Notiz\n1,1,0,5,19,24,35,nice\n2,1,6,0,11,17,20,\n",
        "#,A,,B,C,Total,Winner\n1,24,,-5,-19,0,A\n2,-6,,17,-11,0,B\n",
        f"{HEAD}{SCORES}Average,9,6,-15\nWins,1,1,0\n,Well played\n",
        f"{HEAD}{SCORES}Game 3,,,\n",
    ],
)
def test_the_layout_changes_nothing(content):
    assert totals(content) == RESULT


@pytest.mark.parametrize("label", ["Total", "Gesamt:", "Totaal", "Razem", "ИТОГО", "Yhteensä", ""])
def test_a_totals_row_is_not_a_game(label):
    assert totals(f"{HEAD}{SCORES}{label},18,12,-30\n") == RESULT


@pytest.mark.parametrize("row", ["6,5,30", "6,5,11", "18,12,-30", "1,1,0"])
def test_racks_may_be_totalled_in_any_usual_way(row):
    assert totals(f"{HEAD}{RACKS}Total,{row}\n") == RESULT


def test_subtotals_and_a_total_on_top():
    subtotal = "Subtotal,18,12,-30\n"
    content = f"{HEAD}Total,36,24,-60\n{SCORES}{subtotal}{SCORES}{subtotal}"
    assert totals(content)["A"] == (2, 36, 4)


def test_a_wrong_total_is_refused():
    [fault] = refusal(f"{HEAD}{SCORES}Total,18,13,-30\n").faults
    assert (fault.place, fault.values["total"]) == ({"line": 4, "player": "B"}, 12)


def test_win_marks_with_their_total():
    assert totals(f"{HEAD}{WINS}Game 3,1,,0\nTotal,2,1,0\n") == {
        "A": (2, 0, 3),
        "B": (1, 0, 2),
        "C": (0, 0, 3),
    }


@pytest.mark.parametrize("rows", [SCORES, RACKS, WINS])
@pytest.mark.parametrize("name", ["Total", "Max", "Winner", "Dag", "Rest", "Nom", "J"])
def test_a_player_may_be_called_like_a_heading(name, rows):
    plain = totals(HEAD + rows)
    for player in "ABC":
        expected = {name if key == player else key: value for key, value in plain.items()}
        assert totals(HEAD.replace(player, name) + rows) == expected


def test_two_such_players_and_no_labels():
    assert totals("Max,Mesa,C\n24,-5,-19\n-6,17,-11\n")["Mesa"] == RESULT["B"]


def test_a_table_or_a_player_who_never_won_is_a_choice():
    content = ",A,B,Mesa\nGame 1,0,5,19\nGame 2,6,0,11\n"
    assert refusal(content).values["index"] == 3
    assert totals(content, columns={3: "player"})["Mesa"] == RESULT["C"]
    assert totals(content, columns={3: "ignore"})["A"] == (1, -1, 2)


def test_players_may_go_by_numbers():
    assert totals(",1,2,3\n" + SCORES)["2"] == RESULT["B"]


def test_a_blank_or_a_dash_did_not_play():
    assert totals(",A,B,C,D\nGame 1,0,5,-,\n") == {
        "A": (1, 5, 1),
        "B": (0, -5, 1),
        "C": (0, 0, 0),
        "D": (0, 0, 0),
    }


def test_numbers_that_could_be_anything_are_a_choice():
    content = HEAD + "Game 1,15,8,22\nGame 2,3,9,4\n"
    refused = refusal(content)
    assert (refused.code, refused.values["option"]) == ("which_cells", "cells")
    assert totals(content, cells="racks")["B"] == (1, 15, 2)


@pytest.mark.parametrize(
    ("content", "fault"),
    [
        (HEAD + "Game 1,24,-5,-18\n", (2, "not_zero_sum")),
        (HEAD + "Game 1,x,y,z\n" + SCORES, (2, "score_unreadable")),
        (HEAD + RACKS + "Game 3,-,4,9\n", (None, "which_reading")),
        (HEAD + RACKS + "Game 3,0,,\n", (4, "table_size")),
        (",A,B,a\n" + SCORES, (1, "player_twice")),
        (",A,B,\n" + RACKS, (1, "column_unnamed")),
        (HEAD + SCORES + ",coffee,break,\nGame 3,24,-5,-19\n", (4, "second_pad")),
        (",Game 1,Game 2\n1,0,6\n2,5,0\n", (1, "no_pad")),
        (SCORES, (1, "no_headings")),
    ],
)
def test_refusals(content, fault):
    assert faults(content)[0] == fault


def test_a_column_of_words_is_left_out_with_a_note():
    results = read(",A,B,Weather\nGame 1,0,5,rain\n")
    assert (len(results.entrants), notes(results)) == (2, [(None, "note_columns_left_out")])


def test_games_are_numbered_within_each_date():
    games = read(",A,B\n2025-01-09,0,1\n,0,2\n2025-01-02,3,0\n2025-01-09,0,4\n").games
    assert [(game.date.day, game.number, game.line) for game in games] == [
        (2, 1, 4),
        (9, 1, 2),
        (9, 2, 3),
        (9, 3, 5),
    ]


def test_the_layout_of_a_refused_pad_can_be_shown():
    layout = results_layout(f"Title\n{HEAD}Game 1,15,8,22\n".encode())
    assert (layout.shape, layout.heading_line) == (Shape.SCORE_PAD, 2)
    assert [column.role for column in layout.columns] == ["game", "player", "player", "player"]


def test_the_template_reads_once_partly_filled():
    rows = blank_rows(Shape.SCORE_PAD)
    assert refusal(write_csv(rows)).code == "no_games"
    rows[1][1:3] = [0, 7]
    assert totals(write_csv(rows))["Player 1"] == (1, 7, 1)

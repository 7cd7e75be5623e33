"""The readings of a sheet: which fit, how one is chosen and remembered, and how it is shown."""

import json

import pytest

from rummitour.engine.rules import Rules
from rummitour.formats.reading import ALL_SHEETS, ReadOptions
from rummitour.formats.results import marked_rows, read_results, readings_of
from rummitour.wording.file_refusals import SENTENCES
from rummitour.wording.readings import describe
from tests.formats.helpers import faults, notes, read, refusal, totals, xlsx

HEAD = "Game,Ina,Olaf,Pia\n"
RACKS = "1,0,7,12\n2,4,9,0\n3,20,6,0\n"
SCORES = "1,19,-7,-12\n2,-4,-9,13\n3,-20,-6,26\n"
BASE = {"Pia": (2, 27, 3), "Ina": (1, -5, 3), "Olaf": (0, -22, 3)}
DUEL = "Game,Ina,Olaf\n1,18,0\n2,0,9\n"


def as_list(heading, rows):
    """The rows of a pad as a list with a row for each player and game."""
    games = [row.split(",") for row in rows.split()]
    seats = list(enumerate(["Ina", "Olaf", "Pia"], 1))
    lines = [f"{game[0]},{name},{game[seat]}" for game in games for seat, name in seats]
    return "\n".join([f"game,player,{heading}", *lines])


@pytest.mark.parametrize(
    "content",
    [
        HEAD + "1,0,7,12\n2,4,16,12\n3,24,22,12\n",
        HEAD + "0,0,0,0\n1,19,-7,-12\n2,15,-16,1\n3,-5,-22,27\n4,-5,-22,27\nTotal,-5,-22,27\n",
        f"{HEAD}1,19,-7,-12\n2,15,-16,1\n\n{HEAD}1,-20,-6,26\n",
        f"{HEAD}1,19,-7,-12\n\n{HEAD}2,15,-16,1\n3,-5,-22,27\n",
        HEAD + RACKS + ",-5,-22,27\n",
        HEAD + "Stand,-5,-22,27\n" + RACKS,
        HEAD + "1,,7,12\n2,4,9,\n3,20,6,\n",
        HEAD + "1,,-7,-12\n2,-4,-9,\n3,-20,-6,\n",
        "Ina,Olaf,Pia,Leg\n0,7,12,1\n4,9,0,2\n20,6,0,1\n",
        "Date,Leg,Ina,Olaf,Pia\n,(no.),(pts),(pts),(pts)\n,1,0,7,12\n,2,4,9,0\n,3,20,6,0\n",
        "Game 3,Name,Game 1,Points,Game 2\n20,Ina,0,-5,4\n6,Olaf,7,-22,9\n0,Pia,12,27,0\n",
        "Game,Ina,Olaf,Pia,Paid\n1,0,7,12,x\n2,4,9,0,\n3,20,6,0,x\n",
        "Ina,Total,Olaf,Total,Pia,Total\n0,19,7,-7,12,-12\n4,15,9,-16,0,1\n20,-5,6,-22,0,27\n",
        "Name,Game 1,Game 2,Game 3\nIna,19,15,-5\nOlaf,-7,-16,-22\nPia,-12,1,27\n",
        "Rank,Name,Club,G1,G2,G3,Wins\n1,Pia,N,12,0,0,2\n2,Ina,S,0,4,20,1\n3,Olaf,N,7,9,6,0\n",
        "Name,G1,G2\nIna,0,4\nOlaf,7,9\nPia,12,0\n\nName,G1\nIna,20\nOlaf,6\nPia,0\n",
        "game,player,score\n1,Ina,19\n1,Olaf,-7\n1,Pia,-12\n2,Ina,15\n2,Olaf,-16\n2,Pia,1\n"
        "3,Ina,-5\n3,Olaf,-22\n3,Pia,27\n",
        HEAD + "Season 2026,-5,-22,27\n" + SCORES,
        HEAD + SCORES + "After 3 games,-5,-22,27\n",
        HEAD + "1,0,7,12\n,19,-7,-12\n2,4,9,0\n,15,-16,1\n3,20,6,0\n,-5,-22,27\n",
        "Name,Age,G1,G2,G3\nIna,71,0,4,20\nOlaf,65,7,9,6\nPia,80,12,0,0\n",
        "Leg,Ina,Olaf,Pia\n11,0,7,12\n12,4,9,0\n14,20,6,0\n",
        "Kierros,Ina,Olaf,Pia\n3,20,6,0\n2,4,9,0\n1,0,7,12\n",
        "Week,Hand,Ina,Olaf,Pia\n1,1,0,7,12\n1,2,4,9,0\n2,1,20,6,0\n",
        "Game,Ina,Olaf,Pia,,Ina,Olaf,Pia\n1,19,-7,-12,,19,-7,-12\n2,-4,-9,13,,15,-16,1\n"
        "3,-20,-6,26,,-5,-22,27\n",
        "Table A\nName,G1,G2\nIna,0,4\nOlaf,7,9\nPia,12,0\n\n"
        "Table B\nName,G1\nIna,20\nOlaf,6\nPia,0\n",
        as_list("score", SCORES + "4,0,0,0\n"),
        as_list("score", "1,0,-7,-12\n2,-4,-9,0\n3,-20,-6,0\n"),
        as_list("rack", "1,X,7,12\n2,4,9,X\n3,20,6,x\n"),
    ],
)
def test_other_ways_to_write_the_same_three_games(content):
    assert totals(content) == BASE


@pytest.mark.parametrize(
    "content",
    [
        HEAD + "1,x,,\n2,,,x\n3,,,X\n",
        HEAD + "1,✓,✗,✗\n2,✗,✗,✓\n3,✗,✗,✓\n",
        HEAD + "1,W,V,V\n2,V,V,W\n3,V,V,W\n",
        HEAD + "1,W,L,L\n2,L,L,W\n3,L,L,W\n,1,0,2\n",
        as_list("result", "1,W,V,V\n2,V,V,W\n3,V,V,W\n"),
        HEAD + "1,V,D,D\n2,D,D,V\n3,D,D,V\n",
        HEAD + "1,1,0,0\n2,1,0,1\n3,1,0,2\n",
        "Player 1,Player 2,Player 3,Winner\nIna,Olaf,Pia,Ina\nPia,Ina,Olaf,Pia\nIna,Pia,Olaf,Pia\n",
    ],
)
def test_other_ways_to_mark_the_winners(content):
    assert totals(content) == {"Pia": (2, 0, 3), "Ina": (1, 0, 3), "Olaf": (0, 0, 3)}


def test_running_totals_that_may_or_may_not_start_again_get_a_note():
    content = f"{HEAD}1,19,-7,-12\n2,15,-16,1\n\n{HEAD}1,-5,-22,27\n"
    assert notes(read(content)) == [(None, "note_restart")]


def test_running_totals_under_blank_headings_are_no_second_table():
    content = "Game,A,,B,,C,,E,\n1,-5,-5,20,20,-10,-10,-5,-5\n2,-1,-6,-7,13,12,2,-4,-9\n"
    assert totals(content) == {"A": (0, -6, 2), "B": (1, 13, 2), "C": (1, 2, 2), "E": (0, -9, 2)}


def test_a_counters_heading_may_mean_something_else():
    assert totals("Game,A,B,Hand\n1,0,7,9\n2,4,0,3\n")["Hand"] == (0, -12, 2)
    assert totals("round,player,hand,score\n1,A,,7\n1,B,7,-7\n")["A"] == (1, 7, 1)


def test_whoever_never_wins_is_still_a_player():
    content = HEAD + "1,0,0,84\n2,0,18,0\n3,0,0,60\n"
    assert refusal(content).code == "which_reading"
    assert totals(content, cells="won")["Ina"] == (0, 0, 3)
    assert totals(HEAD + "1,2,1,1\n2,2,1,1\n3,2,1,1\n", cells="places")["Ina"] == (3, 0, 3)


@pytest.mark.parametrize("rows", ["5,-5\n7,-7\n12,-12\n", "0,5\n0,7\n0,12\n"])
def test_a_game_of_two_that_equals_a_sum_may_be_a_game(rows):
    content = "Ina,Olaf\n" + rows
    assert "all-games" in [reading.options.rows for reading in read(content).readings]
    assert totals(content, rows="all-games")["Ina"] == (3, 24, 3)
    assert totals(content)["Ina"] == (2, 12, 2)


def test_tables_with_players_in_rows_side_by_side_are_no_form():
    assert refusal("Name,Game 1,,Name,Game 1\nA,0,,E,4\nB,7,,F,0\nC,12,,G,8\n")


def test_a_row_of_losers_has_no_winner():
    assert faults(HEAD + "1,W,L,L\n2,L,L,L\n") == [(3, "no_winner")]


def test_a_form_that_lacks_a_column_of_names_is_not_a_pad():
    assert faults("Player 2,Player 1 score,Player 2 score\nOlaf,5,-5\n") == [(1, "no_pad")]


def test_a_cross_beside_an_empty_rack_sat_out():
    assert totals(HEAD + "1,0,7,x\n2,4,9,0\n")["Pia"] == (1, 13, 1)


def test_scores_with_two_winners_are_taken_with_a_note():
    content = HEAD + SCORES + "4,3,7,-10\n"
    assert totals(content)["Olaf"] == (1, -15, 4)
    assert notes(read(content)) == [(5, "note_two_winners")]


def test_running_totals_with_one_odd_game_are_still_offered_and_remembered():
    content = HEAD + "1,19,-7,-12\n2,15,-16,1\n3,25,-29,4\n4,20,-35,15\n"
    as_given, running = read(content).readings
    assert (as_given.options.rows, running.options.rows) == ("games", "running-totals")
    assert totals(content, preferred=running.options)["Ina"] == (2, 20, 4)


def test_a_last_row_without_a_number_is_counted_with_a_note():
    assert notes(read(HEAD + SCORES + ",-5,-32,37\n")) == [(5, "note_unnumbered")]


def test_faults_are_those_of_the_nearest_reading():
    running = "1,19,-7,-12\n2,15,-16,1\n3,-5,-22,27\n4,5,-27,22\n5,-5,-7,12\n6,-6,-9,16\n"
    assert faults(HEAD + running) == [(7, "not_zero_sum")]
    [fault] = refusal("Name,Game 1,Game 2\nIna,0,4\nOlaf,7,?\nPia,12,0\n").faults
    assert fault.place == {"line": 3, "column": "C", "player": "Olaf"}


def test_a_named_winner_decides_between_readings_and_is_checked():
    assert totals("Game,Ina,Olaf,Winner\n1,18,0,Ina\n2,0,9,Olaf\n")["Ina"] == (1, 9, 2)
    content = "Game,Ina,Olaf,Pia,Winner\n1,1,0,0,Olaf\n2,0,0,1,Pia\n"
    assert faults(content) == [(2, "winner_differs")]


@pytest.mark.parametrize(
    ("content", "cells"),
    [
        (HEAD + "1,19,0,0\n2,0,0,13\n", ["won"]),
        (HEAD + "1,1,2,3\n2,2,1,3\n3,1,3,2\n", ["racks", "places", "ranks"]),
    ],
)
def test_a_question_offers_readings_that_can_be_read(content, cells):
    offered = readings_of(refusal(content))
    assert [reading.options.cells for reading in offered] == cells
    for reading in offered:
        assert read_results(content.encode(), Rules(), reading.options).readings == (reading,)


def test_a_list_may_hold_points_won():
    assert totals("game,player,points\n1,A,18\n1,B,0\n", cells="won")["A"] == (1, 18, 1)


def test_a_long_pad_is_judged_on_its_start_and_read_whole():
    rows = "".join(f"{n},{3 * n},{-n},{-2 * n}\n" for n in range(1, 701))
    assert totals(HEAD + rows, rows="running-totals")["Ina"] == (700, 2100, 700)
    assert faults(HEAD + rows + "701,1,1,-1\n") == [(702, "not_zero_sum")]


def test_a_remembered_reading_is_used_only_if_it_fits():
    stored = json.dumps(read(DUEL, cells="won").reading.options.to_json())
    preferred = ReadOptions.from_json(json.loads(stored))
    assert [r.options.cells for r in read(DUEL, preferred=preferred).readings] == ["won"]
    assert totals(HEAD + RACKS, preferred=preferred) == BASE


def test_remembered_choices_only_answer_questions():
    preferred = ReadOptions.from_json({"date_order": "mdy", "columns": {"2": "rack"}, "rows": "?"})
    [game] = read("date,player,leftovers\n3/4/25,A,0\n3/4/25,B,4\n", preferred=preferred).games
    assert game.date.month == 3
    assert read("Date,A,B\n13/4/25,0,4\n", preferred=preferred).games[0].date.month == 4


def test_a_date_holds_past_repeated_headings():
    head = "Date,A,B\n"
    assert {g.date.day for g in read(f"{head}2025-01-02,0,4\n{head},3,0\n").games} == {2}


def test_lists_may_be_stacked_or_have_a_sheet_for_each_night():
    night = [["game", "player", "rack"], [1, "A", 0], [1, "B", 3]]
    text = "\n".join(",".join(map(str, row)) for row in night)
    book = xlsx(**{"05.01.2026": night, "12.01.2026": night})
    for content in (book, f"5 Jan 2026\n{text}\n\n12 Jan 2026\n{text}"):
        assert [game.date.day for game in read(content).games] == [5, 12]


def test_undated_sheets_are_read_together_if_so_chosen():
    pad = [["Game", "A", "B"], [1, 0, 3]]
    assert totals(xlsx(One=pad, Two=pad), sheet=ALL_SHEETS)["A"] == (2, 6, 2)
    [fault] = refusal(xlsx(One=pad, Two=[*pad, [2, 0, "?"]]), sheet=ALL_SHEETS).faults
    assert fault.place == {"sheet": "Two", "line": 3, "player": "B"}


@pytest.mark.parametrize(
    ("content", "marks"),
    [
        (
            "5 Jan 2026\nGame,A,B,Note\n1,0,7,hm\n2,0,0,\nTotal,0,7,\n",
            ["deee", "hnnl", "Lffl", "llle", "ttte"],
        ),
        ("Name,Game 1,Game 2,Total\nA,0,?,4\nB,7,0,7\n", ["hLLt", "nfft", "nfft"]),
        ("game,player,rack,note\n1,A,0,hm\n1,B,5,\nThanks,,,\n", ["hhhl", "Lnfl", "Lnfe", "leee"]),
    ],
)
def test_each_cell_is_marked_as_it_was_understood(content, marks):
    rows = marked_rows(content.encode(), Rules(), ReadOptions())
    initials = [["L" if mark == "label" else mark[0] for _, mark in row.cells] for row in rows]
    assert list(map("".join, initials)) == marks


def test_a_reading_is_described_in_one_line():
    assert describe(read(f"{HEAD}1,19,-7,-12\n2,15,-16,1\n").reading) == (
        "Read as a score pad. A column for each player. Running totals. "
        "Scores, with a minus sign for each loser."
    )


def test_no_sentence_names_a_command_line_option():
    assert [code for code, sentence in SENTENCES.items() if "--" in sentence] == []

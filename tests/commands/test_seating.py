import csv
import json
from io import StringIO
from itertools import combinations

import pytest
from django.core.management import CommandError, call_command


def seating(*arguments):
    out = StringIO()
    call_command("seating", *map(str, arguments), stdout=out, stderr=StringIO())
    return out.getvalue()


def rounds_of(*arguments):
    return json.loads(seating(*arguments, "--format", "json"))["rounds"]


@pytest.fixture
def listed(tmp_path):
    def write(text, encoding="utf-8"):
        path = tmp_path / "players.csv"
        path.write_text(text, encoding=encoding)
        return path

    return write


def test_json_names_players_from_one():
    rounds = rounds_of("--players", 16, "--rounds", 5)
    pairs = {pair for r in rounds for t in r["tables"] for pair in combinations(sorted(t), 2)}
    assert pairs == set(combinations(sorted(map(str, range(1, 17))), 2))
    assert [r["sitting_out"] for r in rounds] == [[]] * 5


def test_text_shows_tables_and_quality():
    lines = seating("--players", 3, "--rounds", 3, "--table-size", 2).splitlines()
    assert [line.split(":")[0] for line in lines[:3]] == ["Round 1", "  Table 1", "  Sitting out"]
    assert lines[-3:] == [
        "Nobody meets twice.",
        "Players sit out in turn.",
        "Starts are shared evenly.",
    ]


def test_the_seed_decides_the_draw():
    first, again, other = (rounds_of("--players", 20, "--rounds", 2, "--seed", s) for s in "112")
    assert first == again != other


def test_clubs_come_from_the_file(listed):
    path = listed("name,club\nAnn,North\nAbe,North\nZoë,South\nZed,South\n")
    for each in rounds_of("--players", path, "--rounds", 2, "--table-size", 2):
        assert [sorted(name[0] for name in table) for table in each["tables"]] == [["A", "Z"]] * 2


def test_the_encoding_can_be_named(listed):
    path = listed("player\nŁucja\nMiłosz\n", "cp1250")
    (only,) = rounds_of("--players", path, "--rounds", 1, "--encoding", "windows-1250")
    assert sorted(only["tables"][0]) == ["Miłosz", "Łucja"]


def test_csv_is_safe_to_open_and_lists_who_sits_out(listed, tmp_path):
    path, output = listed("player\n=Ann\nBo\nCy\nDi\nEd\n"), tmp_path / "plan.csv"
    seating("--players", path, "--rounds", 1, "--tables", 1, "--format", "csv", "--output", output)
    rows = list(csv.DictReader(output.read_text(encoding="utf-8").splitlines()))
    assert sorted(row["player"] for row in rows) == ["'=Ann", "Bo", "Cy", "Di", "Ed"]
    assert [row["table"] for row in rows] == ["1", "1", "1", "1", ""]


@pytest.mark.parametrize(
    ("players", "rounds", "words"),
    [
        (1, 3, "at least 2 players"),
        (-4, 3, "at least 2 players"),
        (5001, 3, "at most 5000"),
        pytest.param("9" * 5000, 3, "at most 5000", id="endless"),
        (8, 0, "from 1 to 100"),
        (8, 10**9, "from 1 to 100"),
        ("no-such-list.csv", 3, "no-such-list.csv"),
    ],
)
def test_refusals(players, rounds, words):
    with pytest.raises(CommandError, match=words):
        seating("--players", players, "--rounds", rounds)


def test_a_name_listed_twice_is_refused(listed):
    with pytest.raises(CommandError, match="line 4: “ann” is also on line 2"):
        seating("--players", listed("player\nAnn\nBo\nann\nCy\n"), "--rounds", 1)

"""No test here may use the database: pytest-django fails one that does."""

import csv
import io
import json
import subprocess
import sys
from collections import defaultdict
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command

CASES = Path(__file__).parents[1] / "cases"
FIGURES = ("rank", "player", "wins", "points", "games")


def run(*arguments):
    out, err = io.StringIO(), io.StringIO()
    call_command("standings", *map(str, arguments), stdout=out, stderr=err)
    return out.getvalue(), err.getvalue()


def table(*arguments):
    rows = json.loads(run(*arguments, "--format", "json")[0])["standings"]
    return [tuple(row[key] for key in FIGURES) for row in rows]


def expected_tables():
    tables = defaultdict(list)
    for row in csv.DictReader((CASES / "expected.csv").read_text("utf-8").splitlines()):
        figures = tuple(row[key] if key == "player" else int(row[key]) for key in FIGURES)
        tables[row["file"], row["rules"], row["settings"]].append(figures)
    return [pytest.param(*case, rows, id=" ".join(case)) for case, rows in tables.items()]


@pytest.fixture
def saved(tmp_path):
    def save(content, encoding="utf-8"):
        (path := tmp_path / "night.xlsx").write_bytes(content.encode(encoding))
        return path

    return save


@pytest.mark.parametrize(("file", "rules", "setting", "rows"), expected_tables())
def test_the_expected_standings(file, rules, setting, rows):
    assert table(CASES / file, "--rules", rules, *(["--set", setting] if setting else [])) == rows


def test_the_rulebook_tables():
    assert table(CASES / "rulebook-3-games.csv") == [
        (1, "D", 1, 39, 3),
        (2, "C", 1, 4, 3),
        (3, "A", 1, -14, 3),
        (4, "B", 0, -29, 3),
    ]
    assert table(CASES / "rulebook-4-games.csv") == [
        (1, "C", 2, 45, 4),
        (2, "D", 1, 33, 4),
        (3, "A", 1, -24, 4),
        (4, "B", 0, -54, 4),
    ]


def test_csv_goes_to_a_file(saved, tmp_path):
    output = tmp_path / "out.csv"
    assert run(saved(",=A,B\nGame 1,0,5\n"), "--format", "csv", "--output", output)[0] == ""
    assert [row[:5] for row in csv.reader(output.read_text("utf-8").splitlines())] == [
        list(FIGURES),
        ["1", "'=A", "1", "5", "1"],
        ["2", "B", "0", "-5", "1"],
    ]


def test_it_says_which_code_page_it_chose(saved):
    file = saved(",Michał,B\nGame 1,0,5\n", "cp1250")
    out, err = run(file)
    assert "Michał" in out
    assert "Read as windows-1250." in err
    again, err = run(file, "--encoding", "windows-1250")
    assert again == out and "windows" not in err


def test_it_says_what_it_left_out(saved):
    assert "line 4" in run(saved("game,player,rack\n1,A,0\n1,B,5\n,Scorer: C,\n"))[1]


def test_the_order_of_day_and_month_does_not_stop_it(saved):
    assert table(saved("Date,A,B\n3/4/2025,0,5\n"))[0] == (1, "A", 1, 5, 1)


def test_a_choice_names_its_option(saved):
    file = saved(",A,B\nGame 1,3,5\n")
    with pytest.raises(CommandError, match="--cells"):
        run(file)
    assert table(file, "--cells", "racks")[0] == (1, "A", 1, 2, 1)


def test_it_says_how_it_read_the_file_and_names_the_other_readings():
    file = CASES / "sheets" / "winner-scores-loser-zero.csv"
    first, _, other = run(file)[1].splitlines()
    assert first.startswith("Read as a score pad.") and other.startswith("  --cells won: ")
    assert table(file, "--cells", "won")[0] == (1, "Ina", 2, 34, 3)


def test_a_question_lists_the_options_of_each_reading(saved):
    with pytest.raises(CommandError, match="--players-in columns --rows games --cells ranks"):
        run(saved(",A,B,C\n1,1,2,3\n2,2,1,3\n"))


@pytest.mark.parametrize(
    ("name", "option"),
    [
        ("year-typo", "--accept-dates"),
        ("year-first-two-digits", "--date-order dmy|ymd"),
        ("winner-left-blank-once", "--blank out"),
        ("place-points", "--cells places"),
    ],
)
def test_a_doubt_names_the_option_that_settles_it(name, option):
    assert option in run(CASES / "sheets" / f"{name}.csv")[1]


def test_files_that_cannot_be_read(tmp_path):
    with (large := tmp_path / "large.csv").open("wb") as stream:
        stream.truncate(21 * 1024 * 1024)
    for path, words in ((tmp_path / "no.csv", "no file"), (tmp_path, "folder"), (large, "20 MB")):
        with pytest.raises(CommandError, match=words):
            run(path)


@pytest.mark.process
def test_a_refusal_names_every_line_and_leaves_nothing_behind(saved, tmp_path, monkeypatch):
    monkeypatch.setenv("RUMMITOUR_DATA_DIR", str(tmp_path / "data"))
    monkeypatch.delenv("DJANGO_SETTINGS_MODULE", raising=False)
    file = saved("player,rack\nA,x\nB,\n")
    command = [sys.executable, CASES.parents[1] / "manage.py", "standings", file]
    done = subprocess.run(command, capture_output=True)
    assert (done.returncode, done.stdout) == (1, b"")
    assert [line[:10] for line in done.stderr.splitlines()] == [b"line 2, A:", b"line 3, B:"]
    assert not (tmp_path / "data").exists()

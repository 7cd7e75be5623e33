import json
from io import StringIO
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command

from rummitour.leagues.models import Season

PAD = """Date,Ann,Bob,Cy
2026-03-05,1,0,0
2026-03-05,1,0,
2026-03-05,1,0,0
2026-03-12,0,1,0
2026-03-19,,1,0
"""


def run(*args):
    out = StringIO()
    call_command(*args, stdout=out, stderr=StringIO())
    return out.getvalue()


def rows(*args, keys=("rank", "player", "wins", "games", "nights")):
    table = json.loads(run("league", *args, "--format", "json"))["standings"]
    return [tuple(row[key] for key in keys) for row in table]


@pytest.fixture(autouse=True)
def imported(db, tmp_path):
    (tmp_path / "pad.csv").write_text(PAD)
    run("import_results", str(tmp_path / "pad.csv"), "--event", "Night", "--season", "My League")


def test_a_file_of_several_dates_becomes_a_season():
    expected = [(1, "Ann", 3, 4, 2), (2, "Bob", 2, 5, 3), (3, "Cy", 0, 4, 3)]
    assert rows("My League") == rows("my-league") == expected
    assert run("league", "my-league", "--format", "csv").startswith("rank,player,wins,points,games")
    assert "2026-03-12" in run("league", "my-league", "--format", "csv", "--nights")


def test_settings_are_tried_and_not_stored():
    tried = rows("my-league", "--set", "method=placings", keys=("player", "league_points"))
    assert tried == [("Bob", 28), ("Cy", 24), ("Ann", 18)]
    assert Season.objects.get().rules.method == "games"


@pytest.mark.parametrize(
    "args, said",
    [
        (["nowhere"], "Choose from: My League"),
        (["my-league", "--set", "best_nights=many"], "setting best_nights"),
        (["my-league", "--set", "joker=25"], "no setting “joker”"),
        (["my-league", "--set", "ranking=rack_total"], "rack_total needs the racks"),
    ],
)
def test_a_refusal_names_its_cause(args, said):
    with pytest.raises(CommandError, match=said):
        run("league", *args)


def test_a_cup_gives_the_games_of_all_stages_without_carry_and_its_final_ranks():
    cup = Path(__file__).parents[1] / "cases" / "cup.csv"
    run("import_results", str(cup), "--event", "Cup", "--season", "Cups", "--set", "carry=half")

    def standings(carry):
        table = run("standings", str(cup), "--set", f"carry={carry}", "--format", "json")
        return json.loads(table)["standings"]

    keys = ("player", "wins", "points", "games")
    assert set(rows("Cups", keys=keys)) == {tuple(r[k] for k in keys) for r in standings("all")}
    placed = rows("Cups", "--set", "method=placings", keys=("player", "league_points"))
    assert placed[:4] == list(
        zip((r["player"] for r in standings("half")), (10, 8, 6, 5), strict=False)
    )

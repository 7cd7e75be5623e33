"""Whatever the bytes, the readers give a sound result or a refusal that can be worded."""

import datetime
import random
import re
from pathlib import Path

import pytest

from rummitour import formats
from rummitour.engine.games import check_game
from rummitour.engine.refusal import Refusal
from rummitour.engine.rules import Rules
from rummitour.engine.standings import standings
from rummitour.formats.members import members_layout, read_members
from rummitour.formats.reading import CHOICES
from rummitour.formats.results import ReadOptions, Role, marked_rows, read_results, results_layout
from rummitour.wording.refusals import SENTENCES, explain
from tests.formats.helpers import FILES, unzipped, xlsx, zipped

SEEDS = [
    "date,stage,round,table,game,player,club,rack,opened,winner\n"
    "1/2/24,Q,1,1,1,A,X,0,,x\n1/2/24,Q,1,1,1,B,Y,3 J,no,\n2/2/24,F,1,1,1,A,X,4,,\n"
    "2/2/24,F,1,1,1,B,Y,out,,",
    "round,player,score\n1,A,5\n,B,-5\n2,A,-1\n,B,1",
    ",A,B,C\nGame 1,5,-2,-3\nGame 2,-1,1,\nTotal,4,-1,-3",
    "Date,A,B,Mesa\n2024-01-02,0,5,3 J\n,7,0,2",
    "First name,Name,Club\nA,B,C\nD,E,F",
    "A\nB\nC\nD",
    "Name,Game 1,Game 2,Total\nA,0,4,4\nB,7,0,7",
    "5 Jan 2026\nGame,A,B,,Game,C,E\n1,W,L,,1,L,W\n12 Jan\nGame,A,C,,Game,B,E\n1,L,W,,1,W,L",
    "Timestamp,Player 1,Player 2,Score 1,Score 2\n26-01-15,A,B,5,-5\n26-01-22,C,A,6,-6",
    "Name,Initials,Born\nA,J.,1950\nA,M.,",
]
CELLS = [
    *("", "", "", "0", "1", "-1", "7", "J", "out", "x", "-", '"', "'", "\n", ";", "\t", "\0"),
    *("Total", "Wins", "name", "player", "rack", "score", "winner", "date", "stage", "game", "A"),
    *("#REF!", "3,1", "3.7", "1e99", "9" * 60, "²", "٣", "\u200b", "31/2/24", "45356", "Round 2"),
]


def outcomes(data, options):
    """The names of the readers that accepted the bytes."""
    accepted = set()
    for reader in (read_ranked, marked, results_layout, read_members, members_layout):
        try:
            result = reader(data, options)
        except Refusal as refusal:
            assert explain(refusal)
        else:
            assert all(map(explain, getattr(result, "notes", ())))
            accepted.add(reader.__name__)
    return accepted


def marked(data, options):
    return marked_rows(data, Rules(), options)


def read_ranked(data, options):
    results = read_results(data, Rules(), options)
    places = {(g.date, g.stage, g.round, g.table, g.number) for g in results.games}
    assert len(places) == len(results.games)
    assert all(min(place[2:]) >= 1 for place in places)
    for filed in results.games:
        check_game(filed.game, Rules())
    assert len(standings(results.entrants, results.stages(), Rules())) == len(results.entrants)
    return results


def mutated_table(chance):
    rows = [line.split(",") for line in chance.choice(SEEDS).split("\n")]
    for _ in range(chance.randint(1, 5)):
        row = chance.choice(rows)
        match chance.randrange(6):
            case 0:
                rows.insert(chance.randrange(len(rows) + 1), list(row))
            case 1:
                row[:] = chance.choices(CELLS, k=chance.randint(1, 5))
            case 2:
                row.insert(chance.randrange(len(row)), chance.choice(CELLS))
            case _:
                row[chance.randrange(len(row))] = chance.choice(CELLS)
    return "\n".join(map(chance.choice(",;\t").join, rows)).encode()


def mutated_bytes(chance, data):
    changed = bytearray(data)
    for _ in range(chance.randint(1, 4)):
        start = chance.randrange(len(changed))
        changed[start : start + 1] = chance.randbytes(chance.choice([1, 1, 1, 3]))
    return bytes(changed)


def random_options(chance):
    if chance.random() < 0.6:
        return ReadOptions(exact_dates=chance.random() < 0.5)
    return ReadOptions(
        **{name: chance.choice([None, None, *values]) for name, values in CHOICES.items()},
        today=datetime.date(2026, 12, 25),
        encoding=chance.choice([None, None, None, "utf-16", "cp1255"]),
        columns={
            chance.randrange(12): chance.choice(list(Role)) for _ in range(chance.randrange(4))
        },
    )


@pytest.mark.parametrize("count", [60, pytest.param(800, marks=pytest.mark.fuzz)])
def test_mangled_text(count):
    chance = random.Random(1)
    accepted = []
    for _ in range(count):
        data = mutated_table(chance)
        if chance.random() < 0.2:
            data = mutated_bytes(chance, data + b"\n")
        accepted += outcomes(data, random_options(chance))
    assert 0.03 < accepted.count("read_ranked") / count < 0.9


@pytest.mark.fuzz
def test_mangled_workbooks():
    chance = random.Random(2)
    book = xlsx(Pad=[line.split(",") for line in SEEDS[2].split("\n")])
    files = [book, (FILES / "pad.xls").read_bytes(), (FILES / "pad.ods").read_bytes()]
    mangled = [mutated_bytes(chance, data) for data in files * 6]
    for data, part in [(book, "xl/worksheets/sheet1.xml"), (files[2], "content.xml")] * 6:
        parts = unzipped(data)
        mangled.append(zipped(parts | {part: mutated_bytes(chance, parts[part])}))
    refusals = []
    for data in mangled:
        try:
            read_ranked(data, ReadOptions())
        except Refusal as refusal:
            refusals.append(explain(refusal))
    assert len(refusals) > 10


def test_every_code_has_a_sentence():
    source = "".join(path.read_text("utf-8") for path in Path(formats.__path__[0]).rglob("*.py"))
    codes = set(re.findall(r'(?:Refusal|doubt)\(\s*"(\w+)"', source))
    assert len(codes) > 30
    assert codes <= set(SENTENCES)

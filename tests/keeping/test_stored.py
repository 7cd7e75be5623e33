"""What earlier releases wrote must open for ever. Add files with make_stored.py; change none."""

import gzip
import json

import pytest

from rummitour.club.models import Logo
from rummitour.events.models import Event
from rummitour.imports.event_file.shape import VERSION
from rummitour.leagues.queries import season_of
from tests.builders import figures
from tests.keeping.helpers import STORED, command

NUMBERS = sorted(path.stem.removeprefix("event-") for path in STORED.glob("event-*.json"))


def check_the_cup(number):
    event = Event.objects.get(slug="sample-cup")
    expected = json.loads((STORED / f"standings-{number}.json").read_bytes())
    assert figures(event) == list(map(tuple, expected))
    assert season_of(event).name == "Sample season"


@pytest.mark.parametrize("number", NUMBERS)
def test_a_stored_event_file_opens(db, number):
    command("import_event", STORED / f"event-{number}.json")
    check_the_cup(number)


@pytest.mark.parametrize("number", NUMBERS)
def test_a_stored_database_opens(transactional_db, tmp_path, number):
    packed = (STORED / f"club-{number}.sqlite3.gz").read_bytes()
    (tmp_path / "club").write_bytes(gzip.decompress(packed))
    command("restore", tmp_path / "club")
    check_the_cup(number)
    assert bytes(Logo.objects.get().png).startswith(b"\x89PNG")


def test_todays_event_file_is_among_them():
    files = [json.loads((STORED / f"event-{number}.json").read_bytes()) for number in NUMBERS]
    assert VERSION in [file["version"] for file in files]

import csv
import threading
from concurrent.futures import ThreadPoolExecutor, as_completed

import pytest
from django.core.management import call_command
from django.utils.translation import get_language

from rummitour.club.actions.preferences import update_club
from rummitour.events.actions import lifecycle
from rummitour.leagues.actions import seasons
from rummitour.reports import pdf, responses
from rummitour.reports.render_cache import Busy, FileCache, RenderLimiter
from tests.builders import enter, figures, text_of
from tests.reports.reading import played, tabs_of, text_in

pytestmark = pytest.mark.django_db
FORMATS = ("json", "csv", "xlsx", "pdf")


def get(client, event, format, **options):
    return client.get(f"/events/{event.slug}/standings.{format}", **options)


@pytest.fixture
def pdf_languages(monkeypatch):
    """The language of each PDF that is made."""
    runs = []
    monkeypatch.setattr(pdf, "as_pdf", lambda *_: runs.append(get_language()) or b"%PDF")
    return runs


def test_screen_paper_and_files_agree(client):
    event = played(["Zoë", "Bert", "Carla", "Dirk"])
    expected = [list(row) for row in figures(event)]
    keys = ["rank", "player", "wins", "points", "games"]
    records = get(client, event, "json").json()["standings"]
    assert [[record[key] for key in keys] for record in records] == expected
    content = get(client, event, "csv").content
    assert content.startswith(b"\xef\xbb\xbf")
    rows = [row[:5] for row in csv.reader(content.decode("utf-8-sig").splitlines())]
    assert rows == [keys, *([str(cell) for cell in row] for row in expected)]
    cells = tabs_of(get(client, event, "xlsx").content)["Standings"][1:]
    assert [row[:5] for row in cells] == expected
    paper, screen = text_in(get(client, event, "pdf").content), client.get(f"/events/{event.slug}/")
    for text in (paper, text_of(screen)):
        places = [text.index(each) for each in ("Zoë", "+24", "Dirk", "−3", "Bert", "−5", "−16")]
        assert places == sorted(places)


@pytest.mark.parametrize("format", FORMATS)
def test_access_is_checked_before_the_cache(client, desk, format, pdf_languages):
    event = played()
    etag = get(client, event, format)["ETag"]
    lifecycle.hold_standings(event, None, True)
    assert get(desk, event, format).status_code == 200
    assert get(client, event, format).status_code == 404
    lifecycle.hold_standings(event, None, False)
    lifecycle.set_visibility(event, None, "private")
    assert get(desk, event, format).status_code == 200
    assert get(client, event, format, headers={"If-None-Match": etag}).status_code == 404


def test_other_formats_do_not_exist(client):
    assert get(client, played(), "html").status_code == 404


def test_public_files_have_public_names(client):
    update_club(short_public_names=True)
    event = played()
    for text in (
        text_in(get(client, event, "pdf").content),
        str(tabs_of(get(client, event, "xlsx").content)),
        get(client, event, "csv").text,
    ):
        assert "Ann A." in text and "Archer" not in text


def test_a_pdf_is_made_once_a_version_in_the_clubs_language(client, pdf_languages):
    update_club(language="de")
    event = played()
    for query in ("", "?x=1", "?after=99&category=nobody&per=x&by=club"):
        get(client, event, f"pdf{query}")
    assert pdf_languages == ["de"]
    enter(event, [1, 0, 1, 1])
    get(client, event, "pdf")
    assert len(pdf_languages) == 2


def test_a_full_queue_turns_visitors_away_but_not_the_desk(
    client, desk, pdf_languages, monkeypatch
):
    event = played()
    get(client, event, "xlsx")
    monkeypatch.setattr(responses, "visitor_limiter", RenderLimiter(threads=0))
    refused = get(client, event, "pdf")
    assert (refused.status_code, refused["Retry-After"], pdf_languages) == (503, "3", [])
    assert [get(client, event, f).status_code for f in ("xlsx", "json")] == [200, 200]
    assert get(desk, event, "pdf").status_code == 200


def test_a_crowd_holds_few_threads_and_makes_one_file():
    cache, limiter, go, made = FileCache(100), RenderLimiter(threads=3), threading.Event(), []

    def make():
        made.append(go.wait(20))
        return b"file"

    with ThreadPoolExecutor(12) as pool:
        asked = as_completed([pool.submit(cache.get, "key", 1, make, limiter) for _ in range(12)])
        turned_away = [next(asked).exception() for _ in range(9)]
        go.set()
        assert [each.result() for each in asked] == [b"file"] * 3
    assert all(isinstance(each, Busy) for each in turned_away)
    assert made == [True]


def test_the_cache_keeps_to_its_size_and_a_failure_frees_the_limiter():
    cache, limiter = FileCache(10), RenderLimiter(threads=1)
    with pytest.raises(ZeroDivisionError):
        cache.get("a", 1, lambda: 1 / 0, limiter)
    for key in "abc":
        cache.get(key, 1, lambda: b"first", limiter)
    assert [cache.get(key, 1, lambda: b"again", limiter) for key in "ca"] == [b"first", b"again"]
    assert cache.get("large", 1, lambda: bytes(11), limiter) == bytes(11)


def test_a_seasons_files(client, desk):
    season = seasons.create_season("Winter")
    seasons.add_night(season, played(), None)
    address = f"/seasons/{season.slug}/standings."
    assert {client.get(address + format).status_code for format in FORMATS} == {404}
    seasons.set_public(season, True)
    text = text_in(client.get(address + "pdf").content)
    assert "1 Ann Archer 1 +24" in text and "Provisional" in text
    assert tabs_of(client.get(address + "xlsx").content)["Standings"][1][:2] == [1, "Ann Archer"]
    assert "2026-03-05" in client.get(address + "csv?by=night").text
    certificates = desk.get(f"/desk/publish/{season.slug}/certificates.pdf").content
    assert "Ann Archer First place Winter" in text_in(certificates)


@pytest.mark.parametrize(
    ("format", "start"), [("pdf", b"%PDF"), ("xlsx", b"PK"), ("html", b"<!doctype html>")]
)
def test_an_event_as_a_file(format, start, tmp_path):
    call_command("export_event", played().slug, format=format, output=tmp_path / "out")
    assert (tmp_path / "out").read_bytes().startswith(start)

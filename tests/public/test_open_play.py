"""What visitors see of games without a table."""

import datetime
import io
import zipfile

import pytest

from rummitour.events.actions import lifecycle, room, rulings
from rummitour.events.actions.transactions import lock_event
from rummitour.events.loading import current_state
from rummitour.imports.write_rounds import UnsavedGame, write_open_games
from rummitour.leagues.actions import seasons
from tests.builders import DAY, add_game, game_of, text_of
from tests.open_play_samples import open_play
from tests.reports.reading import played

pytestmark = pytest.mark.django_db
HOME = "/events/sample-open-play/"


@pytest.fixture
def event():
    return open_play(visibility="public")


def test_the_standings_span_the_dates_of_the_games(client, event):
    text = text_of(client.get(HOME))
    assert "5 March 2026 – 12 March 2026 · Provisional" in text and "Tables" not in text


def test_the_tables_tab_has_the_latest_games_first(client, event):
    text = text_of(client.get(HOME + "tables/"))
    assert text.index("Game 2 12 March") < text.index("Game 3 5 March") < text.index("Game 1 5 Ma")


def test_a_players_page_speaks_of_no_table_and_only_staff_see_a_note(client, desk, event):
    text = text_of(client.get(HOME + "players/1/"))
    assert "Game 3" in text and "table" not in text.lower()
    for page in ("players/1/", "tables/", "games.json", "projector/"):
        assert "A note for staff" not in desk.get(HOME + page).text
    page = desk.get(f"/desk{HOME}standings/1/").text
    assert "A note for staff" in page
    assert f"/desk{HOME}games/{current_state(event).open_games[1].id}/" in page


def test_the_cross_table_has_a_column_for_each_date(client, event):
    rulings.void_game(event, None, add_game(event, {1: 0, 4: 77}), "Wrong")
    text = text_of(client.get(HOME + "cross-table/"))
    assert "5 Mar 2026 12 Mar 2026" in text and "Sample Ada +45★ −7 – 1 +38" in text


def test_a_nights_extra_games_have_a_column_a_page_and_a_place_in_the_feed(client):
    event = played()
    add_game(event, {2: 0, 4: 9})
    assert "Round 1 Extra games" in text_of(client.get("/events/club-night/cross-table/"))
    assert "?round=extra" in client.get("/events/club-night/tables/").text
    assert "Extra game 1" in text_of(client.get("/events/club-night/tables/?round=extra"))
    games = client.get("/events/club-night/games.json").json()["games"]
    assert [(g["round"], g["table"], g["date"]) for g in games] == [
        (1, 1, "2026-03-05"),
        (None, None, "2026-03-05"),
    ]


def test_the_feed_has_each_games_id_and_date(client, event):
    last = client.get(HOME + "games.json").json()["games"][-1]
    assert (last["id"], last["date"]) == (str(current_state(event).open_games[2].id), "2026-03-12")
    assert client.get(HOME + "rounds.json").json()["rounds"] == []


def test_open_play_stays_live_until_it_is_finished(client, event):
    lifecycle.create_event(None, "Old night", DAY, event.rules, visibility="public")
    assert text_of(client.get("/club/")).count("Live now") == 1
    lifecycle.finish(event, None)
    assert "Live now" not in text_of(client.get("/club/"))


def test_each_date_is_a_night_in_the_league_and_a_players_history(client, event):
    seasons.add_night(seasons.create_season("Winter", public=True), event, None)
    rows = client.get("/seasons/winter/standings.json?by=night").json()["standings"]
    cy = next(row for row in rows if row["player"] == "Sample Cy")
    assert (cy["nights"], cy["2026-03-05"], cy["2026-03-12"]) == (2, 0, 1)
    page = client.get("/seasons/winter/").text
    address = page.partition("Sample Cy")[0].rpartition('href="')[2].partition('"')[0]
    text = text_of(client.get(address))
    assert "12 March 2026" in text and "5 March 2026" in text


def test_pages_stay_small_and_reach_every_game_of_a_long_event(client, desk, event):
    dates = [DAY + datetime.timedelta(days=n % 20) for n in range(2000)]
    with lock_event(event, None) as change:
        write_open_games(change.event, [UnsavedGame(game_of([0, 1, 2]), date) for date in dates])
    for page in ("", "tables/", "players/1/", "cross-table/", "projector/"):
        assert len(client.get(HOME + page).content) < 70_000, page
    assert "Game 1 5 March" in text_of(client.get(HOME + "tables/?page=67"))
    assert "Game 1 5 March" in text_of(client.get(HOME + "players/1/?page=67"))
    oldest = text_of(client.get(HOME + "cross-table/?page=3"))
    assert "Player 5 Mar 2026 6 Mar" in oldest and "+300 (100★/100)" in oldest


def test_the_site_and_the_single_page_have_the_games_but_no_note(desk, event):
    archive = zipfile.ZipFile(io.BytesIO(desk.get(f"/desk{HOME}print/site.zip").content))
    assert b'href="games-1.html"' in archive.read("index.html")
    for page in (
        archive.read("games-1.html").decode(),
        desk.get(f"/desk{HOME}print/results.html").text,
    ):
        assert "Game 3" in page and "A note for staff" not in page


def test_only_a_holder_of_the_rooms_code_is_sent_on_to_add_a_game(client, event):
    assert HOME + "add-game/" in client.get(HOME).text
    assert "Scan the room’s code" in text_of(client.get(HOME + "add-game/"))
    form = f"/r/{event.room_key}/games/"
    assert client.get(f"/r/{event.room_key}/").url == form
    answer = client.get(HOME + "add-game/")
    assert answer.url == form and "no-store" in answer["Cache-Control"]
    room.renew_room_key(event, None)
    assert "Scan the room’s code" in text_of(client.get(HOME + "add-game/"))

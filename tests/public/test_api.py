import gzip
import json

import pytest

from rummitour.events.actions import lifecycle, rounds, rulings
from rummitour.events.loading import current_state
from rummitour.events.round_state import GameRef
from rummitour.leagues.actions import seasons
from tests.builders import enter
from tests.reports.reading import NAMES, played

pytestmark = pytest.mark.django_db
FEEDS = ("standings", "rounds", "games")
ORIGIN = "Access-Control-Allow-Origin"


@pytest.mark.parametrize("feed", FEEDS)
def test_etag_and_cors(client, feed):
    event = played()
    address = f"/events/{event.slug}/{feed}.json"
    first = client.get(address)
    assert (first[ORIGIN], first["Access-Control-Expose-Headers"]) == ("*", "ETag")
    assert first.json()["event"]["date"] == "2026-03-05"
    known = {"If-None-Match": first["ETag"]}
    again = client.get(address, headers=known)
    assert (again.status_code, again[ORIGIN]) == (304, "*")
    assert client.options(address)["Access-Control-Allow-Headers"] == "If-None-Match"
    packed = client.get(address, headers={"Accept-Encoding": "gzip"})
    assert json.loads(gzip.decompress(packed.content)) == first.json()
    assert client.post(address).status_code == 405
    enter(event, [1, 0, 1, 1])
    assert client.get(address, headers=known).status_code == 200


@pytest.mark.parametrize("feed", FEEDS)
def test_other_sites_get_only_what_is_public(client, desk, feed):
    event = played(visibility="room")
    address = f"/events/{event.slug}/{feed}.json"
    assert client.get(address).status_code == 404
    assert ORIGIN not in desk.get(address)
    client.get(f"/r/{event.room_key}/")
    assert client.get(address).status_code == 200 and ORIGIN not in client.get(address)


def test_rounds_leave_out_an_unannounced_draw(client):
    event = played()
    rounds.draw(event, None, 2)
    (round,) = client.get(f"/events/{event.slug}/rounds.json").json()["rounds"]
    seated = [NAMES[serial - 1] for serial in current_state(event).round.tables[1].seats]
    assert (round["tables"], round["table_numbers"], round["sitting_out"]) == ([seated], [1], [])


def test_games_have_racks_and_scores_but_no_reasons(client):
    event = played()
    rulings.void_game(event, None, GameRef(1, 1, 1), "Bert peeked")
    response = client.get(f"/events/{event.slug}/games.json")
    (game,) = response.json()["games"]
    assert game["voided"] and "peeked" not in response.text
    players = sorted(game["players"], key=lambda each: each["player"])
    assert [(p["rack"], p["won"], p["tile_points"]) for p in players] == [
        ("0", True, 24),
        ("5", False, -5),
        ("16", False, -16),
        ("3", False, -3),
    ]


def test_held_standings_hide_the_games_but_not_the_tables(client):
    event = played(standings_held=True)
    standings, tables, games = (client.get(f"/events/{event.slug}/{f}.json") for f in FEEDS)
    assert standings.json() == games.json() == {"error": "standings_held"}
    assert (games.status_code, games[ORIGIN], tables.status_code) == (404, "*", 200)


def test_the_index_and_a_season(client):
    season, event = seasons.create_season("Winter", public=True), played()
    seasons.add_night(season, event, None)
    seasons.create_season("Secret")
    index = client.get("/club.json").json()
    assert [each["slug"] for each in index["events"] + index["seasons"]] == [event.slug, "winter"]
    league = client.get("/seasons/winter/standings.json")
    assert (league[ORIGIN], league.json()["standings"][0]["nights"]) == ("*", 1)
    lifecycle.set_visibility(event, None, "private")
    assert client.get("/club.json").json()["events"] == []

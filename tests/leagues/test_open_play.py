"""Seasons and ratings treat each date of open play as a night."""

import datetime

import pytest

from rummitour.club.actions.members import add_member
from rummitour.engine.rules import rules_from
from rummitour.engine.season_rules import SeasonRules, with_settings
from rummitour.events.actions import lifecycle, rulings
from rummitour.events.loading import current_state
from rummitour.leagues.actions import merging, seasons
from rummitour.leagues.actions.anonymising import anonymise
from rummitour.leagues.league_tables import changed_since_closing, table_of
from rummitour.leagues.queries import season_spans
from rummitour.leagues.ratings import club_ratings
from tests.builders import add_game, night, text_of
from tests.leagues.helpers import league, member, played


def march(day):
    return datetime.date(2026, 3, day)


@pytest.fixture
def season(db):
    return seasons.create_season("Year")


@pytest.fixture
def event(season):
    """The games are entered out of order. Cleo has one lucky game."""
    event = night(["Ann", "Bert", "Cleo"], kind="open", date=march(1))
    seasons.add_night(season, event, None)
    add_game(event, {1: 30, 2: 0}, march(15))
    add_game(event, {1: 0, 2: 5}, march(1))
    add_game(event, {1: 0, 2: 4}, march(1))
    add_game(event, {3: 0, 2: 50}, march(15))
    return event


def set_rules(season, **settings):
    seasons.change_season_rules(season, with_settings(SeasonRules(), settings))


def test_each_date_is_a_night_in_its_place_among_the_other_nights(season, event):
    played(8, ["Ann", "Bert"], [0, 1], season=season)
    dates = [march(1), march(8), march(15)]
    assert [night.event.date for night in table_of(season, False).nights] == dates
    assert [step.night.event.date for step in club_ratings(False).steps] == dates
    assert season_spans()[0][1:] == (march(1), march(15), 3)


def test_placings_rank_each_date_alone(season, event):
    set_rules(season, method="placings", placing_points="3,2,1")
    points = {each.row.name: each.league_points for each in table_of(season, False).rows}
    assert points == {"Ann": 3 + 1, "Bert": 2 + 2, "Cleo": 3}


def test_one_lucky_game_does_not_lead_and_only_the_first_games_count(desk, season, event):
    sent = {"method": "games", "first": "points", "min_games": 2, "first_games": 2}
    page = f"/desk/seasons/{season.slug}/settings/"
    seen = desk.post(page, sent).context["preview"]["seen"]
    said = text_of(desk.post(page, sent | {"save": seen}, follow=True))
    season.refresh_from_db()
    assert league(season) == [(1, "Ann", 2, 9), (2, "Bert", 0, -9), (None, "Cleo", 1, 50)]
    assert "too few games" in said and "first 2 games count" in said and "needs 2 games" in said


def test_a_penalty_stays_on_its_night_when_the_player_plays_again(season, event):
    rulings.adjust(event, None, 3, "Late", points=-10)
    add_game(event, {3: 0, 2: 1}, march(22))
    cleo = member("Cleo").pk
    assert [n.result.tallies[cleo].points for n in table_of(season, False).nights[1:]] == [40, 1]


def test_a_closed_season_keeps_every_date(season, event):
    before = league(season)
    seasons.close_season(season)
    assert not changed_since_closing(season)
    add_game(event, {1: 0, 2: 9}, march(22))
    assert (league(season), len(table_of(season, False).nights)) == (before, 2)
    assert changed_since_closing(season)


def test_a_merge_after_closing_gives_one_row_and_can_be_undone(season):
    played(1, ["Anna", "Bert"], [0, 5], season=season)
    played(8, ["Ana", "Bert"], [0, 5], [20, 0], season=season)
    seasons.close_season(season)
    before, champions = league(season), season.champions
    merge = merging.merge_members(member("Anna"), member("Ana"), None)
    merging.merge_members(add_member("Berthold"), member("Bert"), None)
    assert league(season) == [(1, "Anna", 2, -10), (2, "Berthold", 1, 10)]
    season.refresh_from_db()
    assert season.champions == [member("Anna").pk] and not changed_since_closing(season)
    for each in type(merge).objects.all():
        merging.undo_merge(each)
    season.refresh_from_db()
    assert (league(season), season.champions) == (before, champions)


def test_anonymising_reaches_a_games_note(event):
    add_game(event, {1: 0, 3: 2}, note="Cleo dropped a tile")
    assert current_state(event).open_games[5].note == "Cleo dropped a tile"
    anonymise(member("Cleo"))
    assert current_state(event).open_games[5].note == "Former member 1 dropped a tile"


def test_the_events_own_min_games_counts_all_its_dates(season, event):
    lifecycle.change_rules(event, None, rules_from("standard", ["min_games=3"]))
    ann, bert = member("Ann").pk, member("Bert").pk
    ranks = [each.result.ranks for each in table_of(season, public=False).nights]
    assert ranks == [{ann: 1, bert: 2}, {bert: 1, ann: 2}]

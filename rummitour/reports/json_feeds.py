"""The JSON that docs/api.md describes. Pass public states."""

import json
from collections.abc import Iterable
from typing import Any

from rummitour.club.models import Club
from rummitour.engine.rules import settings_of
from rummitour.events.models import Event
from rummitour.events.round_state import PlayedGame
from rummitour.events.state import EventState
from rummitour.formats.report import Report, as_records
from rummitour.leagues.models import Season
from rummitour.reports.game_scores import PlayerScore, player_scores

Json = dict[str, Any]


def encoded(feed: Json) -> bytes:
    return (json.dumps(feed, ensure_ascii=False) + "\n").encode()


def club_feed(club: Club, events: Iterable[Event], seasons: Iterable[Season]) -> Json:
    return {
        "club": {"name": club.name},
        "events": [_event(event) for event in events],
        "seasons": [_season(season) for season in seasons],
    }


def standings_feed(state: EventState, report: Report) -> Json:
    return _table(report) | {"event": _event(state.event), "rules": settings_of(state.rules)}


def season_feed(season: Season, report: Report) -> Json:
    return _table(report) | {"season": _season(season)}


def rounds_feed(state: EventState) -> Json:
    rounds = [
        {
            "number": round.number,
            "name": state.round_name(round.number),
            "stage": round.stage,
            "tables": [[state.names[p] for p in table.seats] for table in round.tables.values()],
            "table_numbers": list(round.tables),
            "sitting_out": [state.names[player] for player in round.sitting_out],
        }
        for round in state.announced_rounds
    ]
    return {"rounds": rounds, "event": _event(state.event)}


def games_feed(state: EventState) -> Json:
    return {"games": [_game(state, played) for played in state.games], "event": _event(state.event)}


def _table(report: Report) -> Json:
    return {
        "standings": as_records(report),
        "columns": [{"key": c.key, "label": c.label, "kind": c.kind} for c in report.columns],
        "subtitle": report.subtitle,
        "notes": list(report.notes),
    }


def _event(event: Event) -> Json:
    return {
        "slug": event.slug,
        "name": event.name,
        "date": event.date.isoformat(),
        "finished": event.finished,
    }


def _season(season: Season) -> Json:
    return {"slug": season.slug, "name": season.name, "closed": season.closed}


def _game(state: EventState, played: PlayedGame) -> Json:
    return {
        "round": played.slot.round,
        "table": played.slot.table,
        "game": played.slot.game,
        "voided": played.voided,
        "players": [_player(line) for line in player_scores(state, played.game)],
    }


def _player(line: PlayerScore) -> Json:
    hand, score = line.hand, line.score
    return {
        "player": line.name,
        "rack": hand.rack and str(hand.rack),
        "opened": hand.opened,
        "won": score and score.won,
        "count": score and score.rack_count,
        "tile_points": score and score.tile_points,
        "bonus": score and score.bonus,
        "place": score and score.place,
        "place_points": score and score.place_points,
    }

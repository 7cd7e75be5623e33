"""An event as the JSON of its file."""

import datetime
import json
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from django.db.models import Model

from rummitour import __version__
from rummitour.club.snapshots import snapshot_read
from rummitour.engine.games import Game, Hand, Opened, check_game
from rummitour.engine.refusal import Refusal
from rummitour.events.game_data import from_json
from rummitour.events.loading import load_state
from rummitour.events.models import Entry, Event, Ruling, Stage, TableReport
from rummitour.events.round_state import GameRef
from rummitour.events.state import EventState
from rummitour.imports.event_file import shape

Json = dict[str, Any]

# Lists whose items get a line each, so that a person can find and compare them.
_A_LINE_EACH = ("players", "games", "qualifiers", "decisions", "rulings", "reports", "log")


def event_document(event: Event, season: Json | None = None) -> Json:
    with snapshot_read():
        state = load_state(event)
        event = state.event
        game_rows = event.games.values_list(
            "pk", "uuid", "table__round__number", "table__number", "number"
        )
        games = {pk: (str(uuid), GameRef(*slot)) for pk, uuid, *slot in game_rows}
        return {
            "format": shape.FORMAT,
            "version": shape.VERSION,
            "written_by": f"Rummitour {__version__}",
            "event": {"id": str(event.uuid), "slug": event.slug, **_fields(event, shape.EVENT)},
            "rules": dict(event.settings),
            "season": season,
            "players": [_player(entry) for entry in state.entries.values()],
            "stages": [_stage(state, stage) for stage in state.stages.values()],
            "rounds": _rounds(state, {slot: uuid for uuid, slot in games.values()}),
            "rulings": [
                _ruling(state, ruling, games[ruling.game_id][1] if ruling.game_id else None)
                for ruling in state.rulings
            ],
            "reports": _waiting_reports(event),
            "log": [
                {**_fields(row, shape.LOG), "data": row.data} for row in event.log.order_by("pk")
            ],
        }


def as_bytes(document: Json) -> bytes:
    return (_spell(document, "") + "\n").encode()


def _fields(row: Model, names: Sequence[str]) -> Json:
    values = {name: getattr(row, name) for name in names}
    return {k: v.isoformat() if isinstance(v, datetime.date) else v for k, v in values.items()}


def _player(entry: Entry) -> Json:
    member = entry.player
    return {
        "name": member.name if member else entry.name,
        **_fields(entry, shape.ENTRY),
        "member": member and {"id": str(member.uuid), **_fields(member, shape.MEMBER)},
    }


def _stage(state: EventState, stage: Stage) -> Json:
    return {
        **_fields(stage, shape.STAGE),
        "absent_at_cut": stage.absent_at_cut,
        "qualifiers": [
            {"player": player, **_fields(each, shape.QUALIFIER)}
            for player, each in state.qualifiers[stage.number].items()
        ],
        "decisions": [
            {"players": each.players, "chosen": each.chosen, **_fields(each, shape.DECISION)}
            for each in state.decisions[stage.number]
        ],
    }


def _rounds(state: EventState, game_ids: dict[GameRef, str]) -> list[Json]:
    rows = {row.number: row for row in state.event.rounds.all()}
    return [
        {
            "number": round.number,
            "stage": round.stage,
            **_fields(rows[round.number], shape.ROUND),
            "plan": rows[round.number].plan,
            "sitting_out": round.sitting_out,
            "tables": [
                {
                    "number": table.number,
                    "seats": table.seats,
                    "left": sorted(table.left),
                    "closed": table.closed,
                    "games": [
                        {"number": number, **_game(played.game), "id": game_ids[played.slot]}
                        for number, played in table.games.items()
                    ],
                }
                for table in round.tables.values()
            ],
        }
        for round in state.rounds.values()
    ]


def _game(game: Game) -> Json:
    return {"detail": game.detail.value, "hands": [_hand(hand) for hand in game.hands]}


def _hand(hand: Hand) -> Json:
    values = {
        "player": hand.player,
        "rack": str(hand.rack) if hand.rack else None,
        "opened": None if hand.opened is Opened.YES else hand.opened.value,
        "score": hand.score,
        "winner": hand.winner or None,
    }
    return {key: value for key, value in values.items() if value is not None}


def _ruling(state: EventState, ruling: Ruling, slot: GameRef | None) -> Json:
    subject = {"slot": list(slot)} if slot else {"player": state.serial_of[ruling.entry_id or 0]}
    return {**_fields(ruling, shape.RULING), **subject}


def _waiting_reports(event: Event) -> list[Json]:
    """They are results too, which the desk has yet to accept."""
    waiting = event.reports.filter(status=TableReport.Status.WAITING)
    rows = waiting.values_list("at", "result", "table__round__number", "table__number", "number")
    reports = []
    for at, result, *slot in rows:
        game = from_json(result)
        # One that no longer fits the rules could never be accepted.
        with suppress(Refusal):
            check_game(game, event.rules)
            reports.append({"slot": slot, "at": at.isoformat(), **_game(game)})
    return reports


def _spell(value: Any, indent: str, key: str = "") -> str:
    inner = indent + "  "
    if isinstance(value, dict) and value:
        lines = [f"{inner}{_line(name)}: {_spell(v, inner, name)}" for name, v in value.items()]
        return "{\n" + ",\n".join(lines) + f"\n{indent}}}"
    if isinstance(value, list) and value and isinstance(value[0], dict) and key != "plan":
        items = (_line(v) if key in _A_LINE_EACH else _spell(v, inner) for v in value)
        return "[\n" + ",\n".join(inner + item for item in items) + f"\n{indent}]"
    return _line(value)


_line = json.JSONEncoder(ensure_ascii=False).encode

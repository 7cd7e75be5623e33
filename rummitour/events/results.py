"""An engine `Game` as rows in the database, and as JSON for the log and for reports."""

import hashlib
import json
from functools import lru_cache
from typing import Any, NamedTuple

from rummitour.engine.games import Detail, Game, Hand, Opened
from rummitour.engine.racks import Rack, parse_rack
from rummitour.events import models

HAND_FIELDS = ("total", "tiles", "jokers", "opened", "score", "winner")


class Slot(NamedTuple):
    """Where a game belongs, by the numbers that people see."""

    round: int
    table: int
    game: int


@lru_cache(maxsize=20_000)
def hand_from_row(
    serial: int,
    total: int | None,
    tiles: str,
    jokers: int,
    opened: str,
    score: int | None,
    winner: bool,
) -> Hand:
    rack = None if total is None else Rack(total, jokers, tuple(map(int, tiles.split())))
    return Hand(serial, rack, Opened(opened), score, winner)


def stored_game(row: models.Game) -> Game:
    racks = row.racks.order_by("position").values_list("entry__serial", *HAND_FIELDS)
    return Game(tuple(hand_from_row(*rack) for rack in racks), Detail(row.detail))


def rack_rows(game_id: int, game: Game, entry_ids: dict[int, int]) -> list[models.Rack]:
    """Unsaved rows. `entry_ids` maps serials to primary keys."""
    return [
        models.Rack(
            game_id=game_id,
            position=position,
            entry_id=entry_ids[hand.player],
            total=hand.rack.total if hand.rack else None,
            tiles=" ".join(map(str, hand.rack.tiles)) if hand.rack else "",
            jokers=hand.rack.jokers if hand.rack else 0,
            opened=hand.opened.value,
            score=hand.score,
            winner=hand.winner,
        )
        for position, hand in enumerate(game.hands)
    ]


def to_json(game: Game) -> dict[str, Any]:
    hands = [
        {
            "player": hand.player,
            "rack": str(hand.rack) if hand.rack else None,
            "opened": hand.opened.value,
            "score": hand.score,
            "winner": hand.winner,
        }
        for hand in game.hands
    ]
    return {"detail": game.detail.value, "hands": hands}


def from_json(data: dict[str, Any]) -> Game:
    hands = (
        Hand(
            hand["player"],
            None if hand["rack"] is None else parse_rack(hand["rack"]),
            Opened(hand["opened"]),
            hand["score"],
            hand["winner"],
        )
        for hand in data["hands"]
    )
    return Game(tuple(hands), Detail(data["detail"]))


def fingerprint(game: Game | None) -> str:
    """Travels in a form, to say which version its writer saw. Empty for no game."""
    return hashlib.sha256(json.dumps(to_json(game)).encode()).hexdigest()[:16] if game else ""


def agree(one: Game, other: Game) -> bool:
    """Whether two accounts of a game differ only in giving tiles or their total."""

    def gist(game: Game) -> list[tuple[object, ...]]:
        return [
            (h.player, h.rack and (h.rack.total, h.rack.jokers), h.opened, h.score, h.winner)
            for h in game.hands
        ]

    return one.detail is other.detail and gist(one) == gist(other)

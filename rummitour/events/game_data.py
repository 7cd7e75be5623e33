"""Converting an engine `Game` to and from database rows and JSON, and comparing two games."""

import hashlib
import json
from dataclasses import fields, replace
from functools import lru_cache
from itertools import groupby
from typing import Any, NamedTuple, Self

from django.db.models import QuerySet

from rummitour.engine.games import Detail, Game, Hand, Opened
from rummitour.engine.racks import Rack, parse_rack
from rummitour.events import models


class RackColumns(NamedTuple):
    """The columns of `models.Rack` that hold one player's `Hand`."""

    total: int | None
    tiles: str
    jokers: int
    opened: str
    score: int | None
    winner: bool

    @classmethod
    def of(cls, hand: Hand) -> Self:
        rack = hand.rack or Rack()
        total, tiles = rack.total if hand.rack else None, " ".join(map(str, rack.tiles))
        return cls(total, tiles, rack.jokers, hand.opened.value, hand.score, hand.winner)

    def hand(self, player: int) -> Hand:
        tiles = tuple(map(int, self.tiles.split()))
        rack = None if self.total is None else Rack(self.total, self.jokers, tiles)
        return Hand(player, rack, Opened(self.opened), self.score, self.winner)


@lru_cache(maxsize=20_000)
def hand_from_row(player: int, *columns: Any) -> Hand:
    """Build a hand from its `RackColumns`. Equal hands are common, so they share one object."""
    return RackColumns(*columns).hand(player)


def stored_game(row: models.Game) -> Game:
    racks = row.racks.order_by("position").values_list("entry__serial", *RackColumns._fields)
    return Game(tuple(hand_from_row(*rack) for rack in racks), Detail(row.detail))


def stored_games(rows: QuerySet[models.Game]) -> list[tuple[int, Game]]:
    """Return each game's number and result, with one query."""
    racks = models.Rack.objects.filter(game__in=rows).order_by("game", "position")
    values = racks.values_list(
        "game", "game__number", "game__detail", "entry__serial", *RackColumns._fields
    )
    return [
        (number, Game(tuple(hand_from_row(*rack[3:]) for rack in own), Detail(detail)))
        for (_pk, number, detail), own in groupby(values, lambda rack: rack[:3])
    ]


def rack_rows(game_id: int, game: Game, entry_ids: dict[int, int]) -> list[models.Rack]:
    """Return the game's racks as unsaved rows. `entry_ids` maps serials to primary keys."""
    return [
        models.Rack(
            game_id=game_id,
            position=position,
            entry_id=entry_ids[hand.player],
            **RackColumns.of(hand)._asdict(),
        )
        for position, hand in enumerate(game.hands)
    ]


def hand_to_json(hand: Hand) -> dict[str, Any]:
    """Return every field of the hand under its own name, with the rack as text."""
    values = {field.name: getattr(hand, field.name) for field in fields(Hand)}
    return values | {"rack": hand.rack and str(hand.rack), "opened": hand.opened.value}


def hand_from_json(data: dict[str, Any]) -> Hand:
    values = {field.name: data[field.name] for field in fields(Hand) if field.name in data}
    hand = Hand(**values)
    rack = None if hand.rack is None else parse_rack(data["rack"])
    return replace(hand, rack=rack, opened=Opened(hand.opened))


def to_json(game: Game) -> dict[str, Any]:
    return {"detail": game.detail.value, "hands": list(map(hand_to_json, game.hands))}


def from_json(data: dict[str, Any]) -> Game:
    return Game(tuple(map(hand_from_json, data["hands"])), Detail(data["detail"]))


def fingerprint(game: Game | None) -> str:
    """Return a short hash by which a form says which version of a game its writer saw."""
    return hashlib.sha256(json.dumps(to_json(game)).encode()).hexdigest()[:16] if game else ""


def same_result(one: Game, other: Game) -> bool:
    """Tell whether two games are equal, although one may list tiles where the other has totals."""
    return _without_tiles(one) == _without_tiles(other)


def _without_tiles(game: Game) -> Game:
    hands = (replace(h, rack=h.rack and replace(h.rack, tiles=())) for h in game.hands)
    return replace(game, hands=tuple(hands))

"""What people send to a server, and what it has to answer."""

import json

from django.urls import reverse

from rummitour.events.loading import load_state


def game_form(game, seen=""):
    racks = {f"rack-{hand.player}": str(hand.rack) for hand in game.hands}
    return racks | {"playing": [hand.player for hand in game.hands], "seen": seen}


def game_address(event, ref):
    return reverse("game", args=[event.slug, *ref])


def stored_games(event):
    return {played.ref: played.game for played in load_state(event).games}


def logged(event, action):
    return event.log.filter(action=action).count()


def rack_list(games, mark=1):
    """Cells to paste. Lists with different marks hold different results."""
    racks = {"Ada": "out", "Bruno": mark % 100 + 1, "Chiara": mark // 100 + 1, "Dmitri": "3 J"}
    rows = (f"{n},{name},{rack}" for n in range(1, games + 1) for name, rack in racks.items())
    return "\n".join(["game,player,rack", *rows])


def import_form(visitor, cells, name):
    """Pastes the cells, and returns the preview's address and its form, ready to be sent."""
    preview = visitor.post(reverse("import-results"), {"cells": cells}).location
    seen = visitor.get(preview).value("seen")
    return preview, {"seen": seen, "name": name, "date": "2026-03-05", "import": ""}


def assert_standings_are_fresh(visitor, event):
    answer = visitor.get(f"/events/{event.slug}/standings.json")
    assert answer.status == 200
    served = [
        tuple(row[key] for key in ("rank", "player", "wins", "points", "games"))
        for row in json.loads(answer.content)["standings"]
    ]
    fresh = load_state(event).standings()
    assert served == [(row.rank, row.name, row.wins, row.points, row.games) for row in fresh]

"""A whole championship over HTTP, against an order worked out here from the racks alone."""

import random
import re
from collections import Counter

from rummitour.club.actions.members import find_or_add_members
from rummitour.club.models import Player
from rummitour.events.actions import entries, games
from rummitour.events.models import Event
from rummitour.events.round_state import GameRef
from tests.builders import game_of
from tests.desk.acting import address, hidden, press, racks, read

NO_SHOWS, LATE, WITHDRAWN, PENALISED = {118, 119, 120}, 117, 40, 7


class Ledger:
    """Wins and points of one stage, by plain arithmetic."""

    def __init__(self):
        self.wins, self.points = Counter(), Counter()

    def add(self, typed):
        for player, rack in typed.items():
            self.wins[player] += rack == 0
            self.points[player] += -rack or sum(typed.values())

    def key(self, player):
        return -self.wins[player], -self.points[player]


def play_round(desk, event, number, rng, ledger):
    """Returns the tables, as read from the draw's page."""
    draw = desk.get(address("seating", event, number))
    cards = draw.content.decode().split("<section")[1:]
    tables = [[int(p) for p in re.findall(r'name="swap" value="(\d+)"', card)] for card in cards]
    press(desk, "round-announce", event, number, seen=hidden(draw, "seen"))
    for table, players in enumerate(tables, 1):
        for game in (1, 2):
            typed = {player: rng.randint(1, 90) for player in players} | {rng.choice(players): 0}
            # The first tables go through the page, and the others straight through its action.
            if table <= 4:
                page = address("game", event, number, table, game)
                assert desk.post(page, racks(typed)).status_code == 302
            else:
                games.save_game(event, None, GameRef(number, table, game), game_of(typed))
            ledger.add(typed)
    return tables


def go_through(desk, event, stage):
    page = desk.get(address("cut", event, stage)).content.decode()
    through = [int(player) for player in re.findall(r'name="through" value="(\d+)"', page)]
    press(desk, "cut", event, stage, through=through)
    return through


def adjust(desk, event, ledger, player, points, wins=0):
    for name, amount in (("points", points), ("wins", wins)):
        if amount:
            ruling = {
                "player": player,
                name: abs(amount),
                "direction": amount // abs(amount),
                "reason": "x",
            }
            press(
                desk, "rulings", event, **{f"adjust-{key}": value for key, value in ruling.items()}
            )
    ledger.points[player] += points
    ledger.wins[player] += wins


def set_up(desk):
    new = {"name": "Nationals", "date": "2099-05-01", "format": "semi-finals", "rules": "standard"}
    desk.post("/desk/new/championship/", new)
    event = Event.objects.get()
    event.stages.update(games_per_round=2)
    # The first few go through the page, and the others straight through the same actions.
    members = find_or_add_members(Player(name=f"P{serial:03}") for serial in range(1, 121))
    for member in members[:3]:
        desk.post(address("players", event), {"add": member.pk})
    entries.enter_members(event, None, members, present=False)
    for serial in range(1, 4):
        desk.post(address("players", event), {"arrive": serial})
    entries.arrive(event, None, *range(4, 117))
    assert "Here: 116 of 120" in read(desk, "players", event)
    return event


def test_from_check_in_to_the_prize_list(desk, client):
    event, rng = set_up(desk), random.Random(4)
    qualifying, semi, final = Ledger(), Ledger(), Ledger()

    for number, field in ((1, 116), (2, 117), (3, 116)):
        press(desk, "round-draw", event, number)
        seated = {p for table in play_round(desk, event, number, rng, qualifying) for p in table}
        assert len(seated) == field and not seated & NO_SHOWS
        if number == 1:
            press(desk, "players", event, arrive=LATE)
            adjust(desk, event, qualifying, PENALISED, -50)
        if number == 2:
            leaving = {"out-player": WITHDRAWN, "out-kind": "withdrawal", "out-reason": "Train"}
            press(desk, "rulings", event, **leaving)

    still_in = sorted(set(range(1, 118)) - {WITHDRAWN}, key=qualifying.key)
    last_in, first_out = still_in[15:17]
    gap = [
        theirs - ours
        for ours, theirs in zip(qualifying.key(last_in), qualifying.key(first_out), strict=True)
    ]
    adjust(desk, event, qualifying, first_out, points=gap[1], wins=gap[0])
    assert "A tie at the cut" in read(desk, "cut", event, 2)
    press(
        desk,
        "cut-tie",
        event,
        2,
        players=[last_in, first_out],
        chosen=[first_out],
        method="play-off",
    )
    semi_finalists = go_through(desk, event, 2)
    assert set(semi_finalists) == {*still_in[:15], first_out}

    def semi_key(player):
        return semi.key(player), qualifying.key(player)

    semi_tables = play_round(desk, event, 4, rng, semi)
    assert all(len(set(table) & set(still_in[:4])) == 1 for table in semi_tables)
    finalists = go_through(desk, event, 3)
    assert set(finalists) == {min(table, key=semi_key) for table in semi_tables}
    play_round(desk, event, 5, rng, final)

    def final_key(player):
        if player in finalists:
            return 0, final.key(player), semi_key(player)
        return (1, semi_key(player)) if player in semi_finalists else (2, qualifying.key(player))

    in_order = sorted(range(1, 118), key=final_key)
    keys = [final_key(player) for player in in_order]
    expected = [(keys.index(final_key(player)) + 1, f"P{player:03}") for player in in_order]

    assert f"Overall 1 {expected[0][1]} 2 {expected[1][1]}" in press(desk, "finish", event)
    press(desk, "share", event, visibility="public")
    served = client.get("/events/nationals/standings.json").json()["standings"]
    assert [(row["rank"], row["player"]) for row in served] == expected

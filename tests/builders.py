"""Small ways to set an event up, all through the product's own actions."""

import datetime
import html
import random
import re

from rummitour.club.actions.members import find_or_add_members
from rummitour.club.models import Player
from rummitour.engine.games import Game, Hand
from rummitour.engine.racks import parse_rack
from rummitour.engine.rules import rules_from
from rummitour.events.actions import entries, games, lifecycle, rounds
from rummitour.events.actions.game_writer import GameDetails
from rummitour.events.actions.open_games import save_open_game
from rummitour.events.loading import current_state
from rummitour.events.round_state import GameRef

DAY = datetime.date(2026, 3, 5)


def game_of(racks):
    """From {player: "3 7 J"}, or from a list of racks for players 1, 2, …"""
    pairs = racks.items() if isinstance(racks, dict) else enumerate(racks, 1)
    return Game(tuple(Hand(player, parse_rack(str(rack))) for player, rack in pairs))


def night(players=4, rules="standard", settings=(), name="Club night", date=DAY, **fields):
    """An event whose players are here. `players` is a list of names, or a number: P01, P02, …"""
    names = [f"P{n:02}" for n in range(1, players + 1)] if isinstance(players, int) else players
    event = lifecycle.create_event(None, name, date, rules_from(rules, settings), **fields)
    entries.enter_members(event, None, find_or_add_members(Player(name=name) for name in names))
    return event


def next_round(event, mode="", seed=1):
    """Draw and announce; "rank" seats a first round in the order of the names given."""
    number = len(current_state(event).announced_rounds) + 1
    rounds.draw(event, None, number, mode, seed=seed)
    rounds.announce(event, None, number)
    return current_state(event).round


def enter(event, racks, table=1):
    """The table's next game in the current round, with racks by serial or in serial order."""
    seated = current_state(event).round.tables[table]
    by_player = (
        racks if isinstance(racks, dict) else dict(zip(sorted(seated.playing), racks, strict=True))
    )
    ref = seated.ref(seated.next_game)
    games.save_game(event, None, ref, game_of({p: by_player[p] for p in seated.playing}))
    return ref


def add_game(event, racks, date=DAY, note=None):
    """A game without a table, with racks by serial."""
    details = GameDetails(date, note)
    return save_open_game(event, None, {p: p for p in racks}, game_of(racks), details)


def play_round(event, seed=1):
    """Random results for every missing game."""
    rng, state = random.Random(seed), current_state(event)
    for ref in state.missing:
        table = state.table(ref.round, ref.table)
        players = table.playing if len(table.playing) > 1 else table.seats
        racks = {player: rng.randint(1, 60) for player in players} | {rng.choice(players): 0}
        games.save_game(event, None, GameRef(*ref), game_of(racks))


def figures(event):
    """The standings as (rank, name, wins, points, games)."""
    return [(r.rank, r.name, r.wins, r.points, r.games) for r in current_state(event).standings()]


def text_of(response):
    """What a reader sees on a page, with single spaces."""
    markup = re.sub(r"</?bdi>", "", response.content.decode().partition("<body")[2])
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", "<" + markup)).split())

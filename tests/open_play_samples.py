"""Sample events whose games have no table, for the tests of files and public pages."""

import datetime

from rummitour.events.actions import games, lifecycle, reports, rulings
from rummitour.events.actions.game_writer import GameDetails
from rummitour.events.game_data import fingerprint
from rummitour.events.loading import current_state
from tests.builders import DAY, add_game, game_of, night

NAMES = ["Sample Ada", "Sample Bo", "Sample Cy", "Sample Dov"]
LATER = DAY + datetime.timedelta(days=7)


def open_play(name="Sample open play", **fields):
    """Ada wins game 1, Cy wins game 2 a week later, and Bo wins game 3 on the first date."""
    event = night(NAMES, name=name, kind="open", **fields)
    add_game(event, {1: 0, 2: 11, 3: "4 J"}, DAY, "A note for staff")
    add_game(event, {3: 0, 4: 23}, LATER)
    add_game(event, {2: 0, 1: 7}, DAY)
    return event


def eventful_open_play():
    """Open play with a voided, a moved and a removed game, a penalty and a waiting report."""
    event = open_play(visibility="room")
    rulings.void_game(event, None, add_game(event, {4: 0, 1: 9}, LATER), "A tile was missing")
    moved = add_game(event, {4: 0, 2: 2}, DAY)
    game = current_state(event).game_at(moved).game
    games.save_game(event, None, moved, game, fingerprint(game), GameDetails(LATER, "Moved"))
    rulings.adjust(event, None, 3, "Came late", points=-20)
    reports.report_open_game(event, {1: 1, 4: 4}, game_of({1: 0, 4: 31}), "sample-phone", LATER)
    removed = add_game(event, {1: 0, 3: 5}, LATER)
    games.remove_game(event, None, removed, fingerprint(game_of({1: 0, 3: 5})))
    lifecycle.set_visibility(event, None, "public")
    return event

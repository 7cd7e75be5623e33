import datetime

from rummitour.club.actions.transactions import lock_and_save_club
from rummitour.club.models import Player
from rummitour.events.actions.games import save_game
from rummitour.events.game_data import fingerprint
from rummitour.events.loading import current_state
from rummitour.leagues.actions.seasons import add_night
from rummitour.leagues.league_tables import table_of
from tests.builders import enter, game_of, next_round, night


def played(day, names, *games, season=None, **fields):
    """A night in March at one table. Each game lists the racks in the order of `names`."""
    event = night(names, date=datetime.date(2026, 3, day), **fields)
    next_round(event)
    for racks in games:
        enter(event, racks)
    if season:
        add_night(season, event, None)
    return event


def correct(event, racks):
    """The night's first game."""
    first = current_state(event).games[0]
    fixed = game_of({hand.player: racks[hand.player - 1] for hand in first.game.hands})
    save_game(event, None, first.ref, fixed, fingerprint(first.game))


def member(name):
    return Player.objects.get(name=name)


def league(season, public=False):
    """As (rank, name, wins, points)."""
    return [
        (r.row.rank, r.row.name, r.row.wins, r.row.points) for r in table_of(season, public).rows
    ]


def shorten_public_names():
    with lock_and_save_club() as club:
        club.short_public_names = True

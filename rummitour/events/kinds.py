"""The kinds of event, and what each kind can do.

Other code asks `event.features` and never compares kinds, so a new kind is described only here.
"""

from dataclasses import dataclass

from django.db import models
from django.utils.translation import gettext_lazy as _


class EventKind(models.TextChoices):
    QUICK = "quick", _("Quick game")
    CLUB = "club", _("Club night")
    CHAMPIONSHIP = "championship", _("Championship")
    OPEN = "open", _("Open play")


@dataclass(frozen=True, kw_only=True)
class Features:
    """What one kind of event can do."""

    # The players check in, and the desk draws their tables round by round.
    draws_rounds: bool = False
    # Everyone sits at one table for the whole event, and the desk shows its score pad.
    has_one_table: bool = False
    # A game can be added between any of the players, outside any round or table.
    takes_open_games: bool = False
    # There is no check-in: playing a game enters a player, and the room's phones may add games.
    players_join_by_playing: bool = False
    # Each game has its own date, and seasons and ratings treat each date as a night.
    dates_each_game: bool = False
    # The players are club members, so the event can join a season. Otherwise they are only names.
    uses_members: bool = True
    # The event counts as under way until someone finishes it, however old it is.
    needs_finishing: bool = True
    # The draw avoids the opponents of the last few events of this kind.
    avoids_recent_opponents: bool = False
    # Players who are added before the event's day are entered, but not yet checked in.
    takes_advance_entries: bool = False
    # Lists show each player's start number.
    shows_start_numbers: bool = False
    # The standings show how many ranks each player has gained since the round before.
    shows_rank_changes: bool = False
    # The public page lists the prizes, and the best club gets one.
    has_prize_list: bool = False


FEATURES = {
    EventKind.QUICK: Features(has_one_table=True, uses_members=False, needs_finishing=False),
    EventKind.CLUB: Features(
        draws_rounds=True, takes_open_games=True, avoids_recent_opponents=True
    ),
    EventKind.CHAMPIONSHIP: Features(
        draws_rounds=True,
        takes_advance_entries=True,
        shows_start_numbers=True,
        shows_rank_changes=True,
        has_prize_list=True,
    ),
    EventKind.OPEN: Features(
        takes_open_games=True, players_join_by_playing=True, dates_each_game=True
    ),
}


def kinds_with(feature: str) -> list[EventKind]:
    """Return the kinds that have this feature, for use in a query."""
    return [kind for kind, features in FEATURES.items() if getattr(features, feature)]

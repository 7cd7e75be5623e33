"""The list of open games: the desk's main page in open play, and a night's extra games."""

from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest

from rummitour.events.labels import game_label
from rummitour.events.state import EventState
from rummitour.reports.game_scores import player_scores

_GAMES_PER_PAGE = 12


def open_games_context(request: HttpRequest, state: EventState) -> dict[str, Any]:
    """Return the context of desk/open_play/list.html. The game entered last comes first."""
    games = list(reversed(state.open_games.values()))
    page = Paginator(games, _GAMES_PER_PAGE).get_page(request.GET.get("page"))
    return {
        "page": page,
        "last_game": next(iter(games), None),
        "open_games": [
            (played, game_label(state, played.ref), player_scores(state, played.game))
            for played in page
        ],
    }

"""Builds a page of games, each on a card with its racks and scores."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from django.core.paginator import Paginator

from rummitour.events.labels import game_label
from rummitour.events.round_state import PlayedGame
from rummitour.events.state import EventState
from rummitour.reports.game_scores import PlayerScore, player_scores

GAMES_PER_PAGE = 30


class GameCard(NamedTuple):
    played: PlayedGame
    label: str
    lines: list[PlayerScore]


def game_cards(state: EventState, games: Iterable[PlayedGame]) -> list[GameCard]:
    return [
        GameCard(played, game_label(state, played.ref), player_scores(state, played.game))
        for played in games
    ]


def game_cards_context(
    state: EventState, games: Sequence[PlayedGame], page_number: str | None
) -> dict[str, Any]:
    """Return the context for components/game_cards.html and components/pages.html."""
    page = Paginator(games, GAMES_PER_PAGE).get_page(page_number)
    return {"page": page, "games": game_cards(state, page)}

"""Arranges the scores of one game, of a table's score pad, and of the cross-table."""

from collections.abc import Sequence
from dataclasses import dataclass

from rummitour.engine.games import Game, Hand, check_game
from rummitour.engine.refusal import Refusal
from rummitour.engine.scoring import Score, score_game
from rummitour.engine.standings import Row
from rummitour.events.round_state import PlayedGame, TableState
from rummitour.events.state import EventState


@dataclass(frozen=True, slots=True)
class PlayerScore:
    """One player's part in a game.

    `score` is None for an earlier version of the game that the event's rules refuse.
    """

    name: str
    hand: Hand
    score: Score | None


def player_scores(state: EventState, game: Game) -> list[PlayerScore]:
    scores: Sequence[Score | None]
    try:
        check_game(game, state.rules)
        scores = score_game(game, state.rules)
    except Refusal:
        scores = [None] * len(game.hands)
    return [
        PlayerScore(state.names.get(hand.player, "?"), hand, score)
        for hand, score in zip(game.hands, scores, strict=True)
    ]


@dataclass(frozen=True, slots=True)
class PadCell:
    score: Score
    running: int


@dataclass(frozen=True)
class Pad:
    """A table's score pad, with a column for each player and a row for each game.

    A cell is None where the player had no part in the game.
    """

    players: list[int]
    rows: list[tuple[PlayedGame, list[PadCell | None]]]
    points: list[int]
    wins: list[int]


def score_pad(state: EventState, table: TableState) -> Pad:
    points, wins = dict.fromkeys(table.seats, 0), dict.fromkeys(table.seats, 0)
    rows = []
    for played in table.games.values():
        cells = {}
        for score in state.scores(played):
            if not played.voided:
                points[score.player] += score.points
                wins[score.player] += score.won
            cells[score.player] = PadCell(score, points[score.player])
        rows.append((played, [cells.get(player) for player in table.seats]))
    return Pad(table.seats, rows, list(points.values()), list(wins.values()))


@dataclass(frozen=True, slots=True)
class CrossCell:
    """One player's round. `table` is None if they sat out, and `scores` omits voided games."""

    table: int | None
    scores: list[Score]


def cross_table(state: EventState) -> list[tuple[Row, list[CrossCell | None]]]:
    """Return the players in rank order, each with a cell for every announced round.

    A cell is None where the player had no part in the round.
    """
    by_round = []
    for round in state.announced_rounds:
        cells = {player: CrossCell(table.number, []) for player, table in round.table_of.items()}
        cells |= {player: CrossCell(None, []) for player in round.sitting_out}
        for played in round.games:
            for score in () if played.voided else state.scores(played):
                cells[score.player].scores.append(score)
        by_round.append(cells)
    return [(row, [cells.get(row.player) for cells in by_round]) for row in state.standings()]

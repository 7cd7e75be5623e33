"""Scores one game."""

from collections.abc import Sequence
from typing import NamedTuple

from rummitour.engine.games import Detail, Game, Hand, count_of
from rummitour.engine.rules import Rules


class Score(NamedTuple):
    """One player's result in a game. A field is None if the game's record doesn't give it."""

    player: int
    won: bool
    tile_points: int | None = None
    bonus: int = 0
    rack_count: int | None = None
    place: int | None = None
    place_points: int = 0

    @property
    def points(self) -> int:
        return (self.tile_points or 0) + self.bonus


def score_game(game: Game, rules: Rules) -> list[Score]:
    """Return the scores, in seat order, of a game that `check_game` accepts."""
    hands = game.hands
    if game.detail is Detail.WINNER:
        return [Score(hand.player, hand.winner) for hand in hands]

    counts: Sequence[int | None]
    if game.detail is Detail.RACKS:
        counts = order = [count_of(hand, rules) for hand in hands]
        winners = _winners(hands, order)
        tile_points = _tile_points(order, winners, rules)
    else:
        counts = [None] * len(hands)
        tile_points = [hand.score or 0 for hand in hands]
        order = [-points for points in tile_points]
        winners = _winners(hands, order)

    losers = sorted([value for seat, value in enumerate(order) if seat not in winners])
    place_points = rules.place_points
    scores = []
    for seat, hand in enumerate(hands):
        won = seat in winners
        if won:
            place, bonus = 1, rules.win_bonus
        else:
            losers_ahead = losers.index(order[seat])
            place = len(winners) + losers_ahead + 1
            bonus = 0 if losers_ahead else rules.runner_up_bonus
        earned = place_points[place - 1] if place <= len(place_points) else 0
        scores.append(
            Score(hand.player, won, tile_points[seat], bonus, counts[seat], place, earned)
        )
    return scores


def _winners(hands: Sequence[Hand], order: list[int]) -> list[int]:
    """Return the winning seats. A lower value in `order` is better."""
    lowest = min(order)
    if order.count(lowest) == 1:
        return [order.index(lowest)]
    level = [seat for seat, value in enumerate(order) if value == lowest]
    # Where jokers count 0, going out still beats holding one.
    out = [seat for seat in level if (rack := hands[seat].rack) and rack.is_out]
    return out or [seat for seat in level if hands[seat].winner] or level


def _tile_points(counts: list[int], winners: list[int], rules: Rules) -> list[int]:
    deducted = counts[winners[0]] if rules.blocked == "difference" else 0
    points = [deducted - count for count in counts]
    if rules.loss_cap is not None:
        points = [max(loss, -rules.loss_cap) for loss in points]
    for seat in winners:
        points[seat] = 0
    share, left_over = divmod(-sum(points), len(winners))
    for position, seat in enumerate(winners):
        points[seat] = share + (position < left_over)
    return points

"""Trading turns on the bench, since who sits out together decides who can meet."""

from rummitour.engine.seating.board import BENCH, Board
from rummitour.engine.seating.dice import Dice
from rummitour.engine.seating.roster import Roster
from rummitour.engine.seating.rota import Rota

Swap = tuple[int, int, int]  # A round's index and two players.


class BenchTrader:
    def __init__(self, roster: Roster, board: Board, dice: Dice) -> None:
        self.roster, self.board, self.dice = roster, board, dice
        self.rota = Rota(roster)

    def trade(self) -> list[Swap]:
        """Try one trade at random, and keep it unless it costs more. Returns the swaps kept."""
        board, below = self.board, self.dice.below
        turn = below(len(board.plan))
        table = board.plan[turn][below(len(board.plan[turn]))]
        playing = max(table, key=board.saving[turn].__getitem__)
        bench = [player for player, at in enumerate(board.table_of[turn]) if at == BENCH]
        resting = bench[below(len(bench))]
        swaps = [(each, playing, resting) for each in self._rounds_traded(turn, playing, resting)]
        before = board.cost
        for swap in swaps:
            board.swap(*swap)
        if board.cost <= before:
            return swaps
        for swap in swaps:
            board.swap(*swap)
        return []

    def _rounds_traded(self, turn: int, playing: int, resting: int) -> list[int]:
        """The rounds in which the two change places; none if that would break the rota."""
        if playing in self.roster.pins or resting in self.roster.pins:
            return []
        rests, other_rests = self._rests(playing), self._rests(resting)
        done = sum(each < turn for each in rests)
        other_done = other_rests.index(turn)
        ahead = self.rota.turns[playing] + done - self.rota.turns[resting] - other_done
        if ahead == 0:
            repaid = rests[done : done + 1]
        elif ahead == 1 and done:
            repaid = [rests[done - 1]]
        else:
            return []
        if any(each in other_rests for each in repaid):
            return []
        if not self._may_rest(playing, turn, [each for each in rests if each not in repaid]):
            return []
        other_rests.remove(turn)
        if not all(self._may_rest(resting, each, other_rests) for each in repaid):
            return []
        return [turn, *repaid]

    def _rests(self, player: int) -> list[int]:
        return [turn for turn, at in enumerate(self.board.table_of) if at[player] == BENCH]

    def _may_rest(self, player: int, turn: int, rests: list[int]) -> bool:
        if turn == 0 and player in self.rota.newcomers:
            return False
        just_rested = turn - 1 in rests or (turn == 0 and player in self.rota.rested)
        return not (self.rota.spaces_turns and (just_rested or turn + 1 in rests))

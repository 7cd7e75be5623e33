"""Swaps players' bye rounds to reduce repeat opponents."""

from rummitour.engine.seating.bye_rotation import ByeRotation
from rummitour.engine.seating.indexed_field import IndexedField
from rummitour.engine.seating.rng import SeededRandom
from rummitour.engine.seating.search_state import NO_TABLE, SearchState

Swap = tuple[int, int, int]  # A round's index and two players.


class ByeSwapper:
    """Makes the search's moves that change who sits out, and keeps the byes fair."""

    def __init__(self, indexed: IndexedField, state: SearchState, rng: SeededRandom) -> None:
        self.indexed, self.state, self.rng = indexed, state, rng
        self.rotation = ByeRotation(indexed)

    def try_swap(self) -> list[Swap]:
        """Try one random exchange of byes, undo it if it costs more, and return the swaps kept."""
        state, below = self.state, self.rng.below
        round_index = below(len(state.plan))
        table = state.plan[round_index][below(len(state.plan[round_index]))]
        playing = max(table, key=state.saving[round_index].__getitem__)
        byes = [player for player, at in enumerate(state.table_of[round_index]) if at == NO_TABLE]
        idle = byes[below(len(byes))]
        swaps = [(each, playing, idle) for each in self._rounds_to_swap(round_index, playing, idle)]
        before = state.cost
        for swap in swaps:
            state.swap(*swap)
        if state.cost <= before:
            return swaps
        for swap in swaps:
            state.swap(*swap)
        return []

    def _rounds_to_swap(self, round_index: int, playing: int, idle: int) -> list[int]:
        """Return the rounds in which the two change places, or none if byes would become unfair."""
        if playing in self.indexed.pins or idle in self.indexed.pins:
            return []
        own_byes, other_byes = self._bye_rounds(playing), self._bye_rounds(idle)
        done = sum(each < round_index for each in own_byes)
        other_done = other_byes.index(round_index)
        ahead = (
            self.rotation.bye_counts[playing] + done - self.rotation.bye_counts[idle] - other_done
        )
        if ahead == 0:
            swapped_back = own_byes[done : done + 1]
        elif ahead == 1 and done:
            swapped_back = [own_byes[done - 1]]
        else:
            return []
        if any(each in other_byes for each in swapped_back):
            return []
        if not self._may_sit_out(
            playing, round_index, [each for each in own_byes if each not in swapped_back]
        ):
            return []
        other_byes.remove(round_index)
        if not all(self._may_sit_out(idle, each, other_byes) for each in swapped_back):
            return []
        return [round_index, *swapped_back]

    def _bye_rounds(self, player: int) -> list[int]:
        return [
            round_index
            for round_index, at in enumerate(self.state.table_of)
            if at[player] == NO_TABLE
        ]

    def _may_sit_out(self, player: int, round_index: int, own_byes: list[int]) -> bool:
        if round_index == 0 and player in self.rotation.newcomers:
            return False
        just_sat_out = round_index - 1 in own_byes or (
            round_index == 0 and player in self.rotation.last_byes
        )
        return not (self.rotation.spaces_byes and (just_sat_out or round_index + 1 in own_byes))

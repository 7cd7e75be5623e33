"""Whose turn it is to sit out."""

from collections.abc import Collection, Sequence

from rummitour.engine.seating.roster import Roster


class Rota:
    """Nobody sits out twice before everyone has once."""

    def __init__(self, roster: Roster) -> None:
        self.bench_size = roster.bench_size
        self.turns = [0] * roster.count
        self.rested: set[int] = set()
        self.newcomers: set[int] = set()
        # When many sit out, strict alternation would keep the same people apart for ever.
        self.spaces_turns = 3 * roster.bench_size < roster.count
        if self.bench_size:
            self._replay(roster)

    def take_turn(self, order: Sequence[int], wanted: Collection[int] = ()) -> set[int]:
        """The next round's bench. Among equals, `wanted` go first, then the earliest in `order`."""
        if not self.bench_size:
            return set()
        queue = sorted(
            order,
            key=lambda player: (
                self.turns[player],
                player in self.newcomers,
                player not in wanted,
                self.spaces_turns and player in self.rested,
            ),
        )
        self.rested = set(queue[: self.bench_size])
        self.newcomers = set()
        for player in self.rested:
            self.turns[player] += 1
        return self.rested

    def _replay(self, roster: Roster) -> None:
        everyone = set(range(roster.count))
        for seating, tables in zip(roster.field.history, roster.past, strict=True):
            self.rested = set(roster.present(seating.sitting_out))
            for player in self.rested:
                self.turns[player] += 1
            attended = self.rested.union(*tables)
            self.newcomers = everyone - attended
            # Whoever was away owes one turn at most, however many the others have had.
            fewest = min((self.turns[player] for player in attended), default=0)
            for player in self.newcomers:
                self.turns[player] = max(self.turns[player], fewest - 1)

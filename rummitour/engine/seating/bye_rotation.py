"""Decides which players sit out each round."""

from collections.abc import Collection, Sequence

from rummitour.engine.seating.indexed_field import IndexedField


class ByeRotation:
    """Shares out byes so that nobody sits out twice before everyone has sat out once."""

    def __init__(self, indexed: IndexedField) -> None:
        self.byes_per_round = indexed.byes_per_round
        self.bye_counts = [0] * indexed.count
        self.last_byes: set[int] = set()
        self.newcomers: set[int] = set()
        # Avoid two byes in a row, unless so many sit out that the same people would never meet.
        self.spaces_byes = 3 * indexed.byes_per_round < indexed.count
        if self.byes_per_round:
            self._count_history(indexed)

    def priority(self, player: int, wanted: Collection[int] = ()) -> tuple[int, ...]:
        """Return a key that is lower for a player whose bye is more due."""
        return (
            self.bye_counts[player],
            player in self.newcomers,
            player not in wanted,
            self.spaces_byes and player in self.last_byes,
        )

    def next_byes(self, order: Sequence[int], wanted: Collection[int] = ()) -> set[int]:
        """Choose and record who sits out the next round.

        Among players who are equally due, the `wanted` go first, then the earliest in `order`.
        """
        if not self.byes_per_round:
            return set()
        queue = sorted(order, key=lambda player: self.priority(player, wanted))
        self.last_byes = set(queue[: self.byes_per_round])
        self.newcomers = set()
        for player in self.last_byes:
            self.bye_counts[player] += 1
        return self.last_byes

    def _count_history(self, indexed: IndexedField) -> None:
        everyone = set(range(indexed.count))
        for seating, tables in zip(indexed.field.history, indexed.past, strict=True):
            self.last_byes = set(indexed.present(seating.sitting_out))
            for player in self.last_byes:
                self.bye_counts[player] += 1
            attended = self.last_byes.union(*tables)
            self.newcomers = everyone - attended
            # A player who was away owes at most one bye, however many the others have had.
            fewest = min((self.bye_counts[player] for player in attended), default=0)
            for player in self.newcomers:
                self.bye_counts[player] = max(self.bye_counts[player], fewest - 1)

"""Chooses who starts at each table, so that players start about equally often."""

from collections.abc import Sequence

from rummitour.engine.seating.field import Tables


def assign_starters(plan: Sequence[Tables], earlier: Sequence[int], keep: bool = False) -> None:
    """Rotate each table to put its starter first. With `keep`, change only uneven starts."""
    counts = list(earlier)
    tables = [table for tables in plan for table in tables]
    started: list[list[list[int]]] = [[] for _ in counts]
    for table in tables:
        if not keep:
            _rotate(table, min(table, key=counts.__getitem__))
        counts[table[0]] += 1
        started[table[0]].append(table)
    improved = True
    while improved:
        improved = False
        dead_ends: set[int] = set()
        fewest = min(counts)
        for player in sorted(range(len(counts)), key=counts.__getitem__, reverse=True):
            if counts[player] > fewest + 1 and player not in dead_ends:
                improved |= _transfer_start(player, counts, started, dead_ends)


def _transfer_start(
    giver: int, counts: list[int], started: list[Tables], dead_ends: set[int]
) -> bool:
    """Pass a start along an augmenting path to a player who has at least two fewer."""
    reached_at: dict[int, list[int]] = {giver: []}
    queue = [giver]
    for holder in queue:
        for table in started[holder]:
            for taker in table:
                if taker in reached_at or taker in dead_ends:
                    continue
                reached_at[taker] = table
                if counts[taker] < counts[giver] - 1:
                    counts[taker] += 1
                    counts[giver] -= 1
                    _apply_path(taker, reached_at, started)
                    return True
                queue.append(taker)
    dead_ends.update(queue)
    return False


def _apply_path(taker: int, reached_at: dict[int, list[int]], started: list[Tables]) -> None:
    while table := reached_at[taker]:
        holder = table[0]
        started[holder] = [other for other in started[holder] if other is not table]
        started[taker].append(table)
        _rotate(table, taker)
        taker = holder


def _rotate(table: list[int], starter: int) -> None:
    seat = table.index(starter)
    table[:] = table[seat:] + table[:seat]

"""Builds the valid but unoptimised plans from which the search starts."""

from collections.abc import Sequence

from rummitour.engine.seating.bye_rotation import ByeRotation
from rummitour.engine.seating.field import Tables
from rummitour.engine.seating.game_tables import at_short_tables
from rummitour.engine.seating.indexed_field import IndexedField
from rummitour.engine.seating.pins import pinned_tables, sizes_for_pins
from rummitour.engine.seating.rng import SeededRandom


def initial_plan(
    indexed: IndexedField, rounds: int, rng: SeededRandom, draft: Sequence[Tables] = ()
) -> list[Tables]:
    """Follow `draft` as far as the field allows, and draw the remaining rounds at random."""
    rotation = ByeRotation(indexed)
    short_counts = list(indexed.short_counts)
    plan = []
    for round_index in range(rounds):
        order = rng.shuffled(range(indexed.count))
        draft_round = draft[round_index] if round_index < len(draft) else []
        left_out = set(order).difference(*draft_round) if draft_round else set()
        byes = rotation.next_byes(order, left_out)
        seated = [player for player in order if player not in byes]
        tables = (
            _repair_round(indexed, seated, draft_round)
            if draft_round
            else _new_round(indexed, seated, short_counts, rng)
        )
        for player in at_short_tables(tables):
            short_counts[player] += 1
        plan.append(tables)
    return plan


def _new_round(
    indexed: IndexedField, seated: list[int], short_counts: list[int], rng: SeededRandom
) -> Tables:
    """Give short tables to players who have had fewest, and spread each club over the tables."""
    pins, full = indexed.pins, indexed.sizes[0]
    seated.sort(key=short_counts.__getitem__)
    tables = pinned_tables(seated, pins, len(indexed.sizes))
    due = set(seated[: sum(size for size in indexed.sizes if size < full)])
    tables.sort(key=lambda table: sum(1 if player in due else -1 for player in table))
    pinned_at = {player: number for number, table in enumerate(tables) for player in table}
    sizes = sizes_for_pins(indexed.sizes, pinned_at)
    waiting = [player for player in seated if player not in pins]
    club_of = {p: key for key, club in enumerate(rng.shuffled(indexed.clubs)) for p in club}
    for size in sorted(set(sizes)):
        same_size = [
            table for table, own_size in zip(tables, sizes, strict=True) if own_size == size
        ]
        seats = [table for seat in range(size) for table in same_size if len(table) <= seat]
        batch, waiting = rng.shuffled(waiting[: len(seats)]), waiting[len(seats) :]
        batch.sort(key=lambda player: club_of.get(player, -1))
        for table, player in zip(seats, batch, strict=True):
            table.append(player)
    return tables


def _repair_round(indexed: IndexedField, seated: list[int], draft_round: Tables) -> Tables:
    """Make a round valid with few changes. A round that is already valid stays as it is."""
    count = len(indexed.sizes)
    waiting = dict.fromkeys(seated)
    tables: Tables = []
    for table in draft_round:
        tables.append([player for player in dict.fromkeys(table) if player in waiting])
        for player in tables[-1]:
            del waiting[player]
    tables += [[] for _ in range(count - len(tables))]
    while len(tables) > count:
        smallest = min(tables, key=len)
        tables.remove(smallest)
        waiting.update(dict.fromkeys(smallest))
    pinned_at = _gather_pins(indexed, tables, waiting)
    sizes = [0] * count
    fullest_first = sorted(range(count), key=lambda number: -len(tables[number]))
    for number, size in zip(fullest_first, indexed.sizes, strict=True):
        sizes[number] = size
    sizes = sizes_for_pins(sizes, pinned_at)
    for table, size in zip(tables, sizes, strict=True):
        while len(table) > size:
            extra = next(player for player in reversed(table) if player not in pinned_at)
            table.remove(extra)
            waiting[extra] = None
    for table, size in zip(tables, sizes, strict=True):
        table.extend(waiting.popitem()[0] for _ in range(size - len(table)))
    return tables


def _gather_pins(indexed: IndexedField, tables: Tables, waiting: dict[int, None]) -> dict[int, int]:
    """Seat players with the same pin together, if possible where one of them already sits."""
    if not indexed.pins:
        return {}
    table_of = {player: number for number, table in enumerate(tables) for player in table}
    pinned = [player for player in indexed.pins if player in table_of or player in waiting]
    home: dict[int, int] = {}
    free = dict.fromkeys(range(len(tables)))
    for player in pinned:
        if indexed.pins[player] not in home and table_of.get(player, -1) in free:
            home[indexed.pins[player]] = table_of[player]
            del free[table_of[player]]
    pinned_at = {}
    for player in pinned:
        if indexed.pins[player] not in home:
            home[indexed.pins[player]] = free.popitem()[0]
        pinned_at[player] = number = home[indexed.pins[player]]
        if table_of.get(player) != number:
            if player in table_of:
                tables[table_of[player]].remove(player)
            waiting.pop(player, None)
            tables[number].append(player)
    return pinned_at

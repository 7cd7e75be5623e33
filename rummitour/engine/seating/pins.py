"""Keeps pinned players at their tables. Here `pins` maps a player to a table index from 0."""

from collections import Counter
from collections.abc import Mapping, Sequence

from rummitour.engine.refusal import Refusal
from rummitour.engine.seating.field import Tables

Pins = Mapping[int, int]


def check_pins(pins: Pins, sizes: Sequence[int]) -> None:
    crowded_first = Counter(pins.values()).most_common()
    for table, _ in crowded_first:
        if not 0 <= table < len(sizes):
            raise Refusal("seating_pin_no_table", table=table + 1, last=len(sizes))
    for (table, count), size in zip(crowded_first, sizes, strict=False):
        if count > size:
            raise Refusal("seating_pins_clash", table=table + 1, count=count, seats=size)


def sizes_for_pins(sizes: Sequence[int], pins: Pins) -> list[int]:
    """Return the sizes, moving a short table only if its pinned players would not fit."""
    result = list(sizes)
    pinned = Counter(pins.values())
    for table, count in pinned.items():
        if count > result[table]:
            donor = max(t for t, size in enumerate(result) if size >= count > pinned[t])
            result[table], result[donor] = result[donor], result[table]
    return result


def pinned_tables(seated: Sequence[int], pins: Pins, count: int) -> Tables:
    """Return `count` tables that hold only their pinned players."""
    tables: Tables = [[] for _ in range(count)]
    for player in seated:
        if player in pins:
            tables[pins[player]].append(player)
    return tables


def order_by_pins(tables: Tables, pins: Pins) -> Tables:
    """Move each table with pinned players to their table number. The others keep their order."""
    placed: dict[int, list[int]] = {}
    free = []
    for table in tables:
        number = next((pins[player] for player in table if player in pins), None)
        if number is None:
            free.append(table)
        else:
            placed[number] = table
    rest = iter(free)
    return [placed.get(number) or next(rest) for number in range(len(tables))]

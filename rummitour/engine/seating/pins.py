"""Players held to a table. Here `pins` maps a player to a table's index, from 0."""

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


def make_room(sizes: Sequence[int], pins: Pins) -> list[int]:
    """The sizes, with a short table moved only where its pinned players would not fit."""
    room = list(sizes)
    pinned = Counter(pins.values())
    for table, count in pinned.items():
        if count > room[table]:
            donor = max(t for t, size in enumerate(room) if size >= count > pinned[t])
            room[table], room[donor] = room[donor], room[table]
    return room


def pinned_tables(seated: Sequence[int], pins: Pins, count: int) -> Tables:
    """Tables that hold only their pinned players so far."""
    tables: Tables = [[] for _ in range(count)]
    for player in seated:
        if player in pins:
            tables[pins[player]].append(player)
    return tables


def numbered(tables: Tables, pins: Pins) -> Tables:
    """Put each pinned party's table at its number; the others keep their order."""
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

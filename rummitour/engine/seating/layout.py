"""First plans for the search: valid, though not yet good."""

from collections.abc import Sequence

from rummitour.engine.seating.dice import Dice
from rummitour.engine.seating.field import Tables
from rummitour.engine.seating.pins import make_room, pinned_tables
from rummitour.engine.seating.roster import Roster
from rummitour.engine.seating.rota import Rota
from rummitour.engine.seating.tables import at_short_tables


def lay_out(roster: Roster, rounds: int, dice: Dice, sketch: Sequence[Tables] = ()) -> list[Tables]:
    """Follow the sketch as far as it goes and the field allows, and deal the other rounds."""
    rota = Rota(roster)
    shorts = list(roster.shorts)
    plan = []
    for turn in range(rounds):
        order = dice.shuffled(range(roster.count))
        rough = sketch[turn] if turn < len(sketch) else []
        left_out = set(order).difference(*rough) if rough else set()
        bench = rota.take_turn(order, left_out)
        seated = [player for player in order if player not in bench]
        tables = _fit(roster, seated, rough) if rough else _deal(roster, seated, shorts, dice)
        for player in at_short_tables(tables):
            shorts[player] += 1
        plan.append(tables)
    return plan


def _deal(roster: Roster, seated: list[int], shorts: list[int], dice: Dice) -> Tables:
    """Short tables go to those who have had fewest, and each club is dealt round the tables."""
    pins, full = roster.pins, roster.sizes[0]
    seated.sort(key=shorts.__getitem__)
    tables = pinned_tables(seated, pins, len(roster.sizes))
    due = set(seated[: sum(size for size in roster.sizes if size < full)])
    tables.sort(key=lambda table: sum(1 if player in due else -1 for player in table))
    held = {player: number for number, table in enumerate(tables) for player in table}
    sizes = make_room(roster.sizes, held)
    waiting = [player for player in seated if player not in pins]
    club_of = {p: key for key, club in enumerate(dice.shuffled(roster.clubs)) for p in club}
    for size in sorted(set(sizes)):
        alike = [table for table, its in zip(tables, sizes, strict=True) if its == size]
        seats = [table for seat in range(size) for table in alike if len(table) <= seat]
        party, waiting = dice.shuffled(waiting[: len(seats)]), waiting[len(seats) :]
        party.sort(key=lambda player: club_of.get(player, -1))
        for table, player in zip(seats, party, strict=True):
            table.append(player)
    return tables


def _fit(roster: Roster, seated: list[int], rough: Tables) -> Tables:
    """The nearest valid round: one that is valid already comes back unchanged."""
    count = len(roster.sizes)
    waiting = dict.fromkeys(seated)
    tables: Tables = []
    for table in rough:
        tables.append([player for player in dict.fromkeys(table) if player in waiting])
        for player in tables[-1]:
            del waiting[player]
    tables += [[] for _ in range(count - len(tables))]
    while len(tables) > count:
        smallest = min(tables, key=len)
        tables.remove(smallest)
        waiting.update(dict.fromkeys(smallest))
    held = _gather_pins(roster, tables, waiting)
    sizes = [0] * count
    fullest_first = sorted(range(count), key=lambda number: -len(tables[number]))
    for number, size in zip(fullest_first, roster.sizes, strict=True):
        sizes[number] = size
    sizes = make_room(sizes, held)
    for table, size in zip(tables, sizes, strict=True):
        while len(table) > size:
            extra = next(player for player in reversed(table) if player not in held)
            table.remove(extra)
            waiting[extra] = None
    for table, size in zip(tables, sizes, strict=True):
        table.extend(waiting.popitem()[0] for _ in range(size - len(table)))
    return tables


def _gather_pins(roster: Roster, tables: Tables, waiting: dict[int, None]) -> dict[int, int]:
    """Give each pinned party a table of its own, if it can be where one of them sits."""
    if not roster.pins:
        return {}
    table_of = {player: number for number, table in enumerate(tables) for player in table}
    pinned = [player for player in roster.pins if player in table_of or player in waiting]
    home: dict[int, int] = {}
    free = dict.fromkeys(range(len(tables)))
    for player in pinned:
        if roster.pins[player] not in home and table_of.get(player, -1) in free:
            home[roster.pins[player]] = table_of[player]
            del free[table_of[player]]
    held = {}
    for player in pinned:
        if roster.pins[player] not in home:
            home[roster.pins[player]] = free.popitem()[0]
        held[player] = number = home[roster.pins[player]]
        if table_of.get(player) != number:
            if player in table_of:
                tables[table_of[player]].remove(player)
            waiting.pop(player, None)
            tables[number].append(player)
    return held

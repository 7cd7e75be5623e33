"""Cutting a design down to the field: which places stay empty, which rounds, and who is who."""

from collections import Counter
from math import comb

from rummitour.engine.seating.designs import Design, designs_for
from rummitour.engine.seating.dice import Dice
from rummitour.engine.seating.field import Tables
from rummitour.engine.seating.known_designs import parse
from rummitour.engine.seating.roster import Roster
from rummitour.engine.seating.short_designs import SHORT_DESIGNS

_CUTS_TRIED = 150


def sketches(roster: Roster, rounds: int, dice: Dice) -> list[list[Tables]]:
    """A rough plan from each design that suits the field."""
    size = roster.sizes[0]
    tables = -(-roster.count // size)
    if roster.bench_size >= size:
        return []
    found = []
    if size == 4 and (stored := SHORT_DESIGNS.get((roster.count, rounds))):
        player_at = dict(enumerate(dice.shuffled(range(roster.count))))
        found.append([[[player_at[p] for p in t] for t in each] for each in parse(stored)])
    for design in designs_for(tables, size):
        sketch: list[Tables] = []
        while len(sketch) < rounds:
            wanted = min(rounds - len(sketch), len(design.rounds))
            empty, chosen = _cut(design, tables * size - roster.count, wanted, roster, dice)
            player_at = _cast(design, empty, roster, dice)
            for turn in chosen:
                seats = [[player_at[p] for p in t if p not in empty] for t in design.rounds[turn]]
                if roster.bench_size:
                    seats = [table for table in seats if len(table) == size]
                sketch.append([dice.shuffled(table) for table in dice.shuffled(seats)])
        found.append(sketch)
    return found


def _cut(
    design: Design, spare: int, rounds: int, roster: Roster, dice: Dice
) -> tuple[list[int], list[int]]:
    """Empty places that seldom share a table, in rounds that spread the short tables."""
    places = range(roster.count + spare)
    usable = len(design.rounds)
    if design.groups and roster.clubs:
        usable = max(rounds, len(design.groups[0]))
    if spare < 2:
        return list(places[roster.count :]), dice.shuffled(range(usable))[:rounds]
    table_of = [{p: table for table in tables for p in table} for tables in design.rounds[:usable]]
    cuts = []
    for _ in range(_CUTS_TRIED * 10 // max(rounds, 10)):
        pool = design.groups[-1] if design.groups and dice.below(4) == 0 else places
        empty = dice.shuffled(pool)[:spare]
        clashes = [sum(p in at[q] for p in empty for q in empty) - spare for at in table_of]
        chosen = sorted(dice.shuffled(range(usable)), key=clashes.__getitem__)[:rounds]
        shorts = Counter(p for r in chosen for q in empty for p in table_of[r][q] if p not in empty)
        flaws = sum(comb(count, 2) for count in shorts.values())
        cuts.append((flaws + 3 * rounds * sum(clashes[r] for r in chosen), empty, chosen))
    return min(cuts, key=lambda cut: cut[0])[1:]


def _cast(design: Design, empty: list[int], roster: Roster, dice: Dice) -> dict[int, int]:
    """The player for each place. Those to be kept apart go into one group while it has room."""
    groups = design.groups or [list(range(roster.count + len(empty)))]
    room = [dice.shuffled(place for place in group if place not in empty) for group in groups]
    pinned_apart = list({table: player for player, table in roster.pins.items()}.values())
    named = [roster.present(pair) for pair in roster.field.apart]
    singles = [[player] for player in dice.shuffled(range(roster.count))]
    parties = [pinned_apart] if len(pinned_apart) > 1 else []
    place_of: dict[int, int] = {}
    for party in [*parties, *roster.clubs, *named, *singles]:
        group = max(room, key=len)
        for player in party:
            if player not in place_of:
                group = group or max(room, key=len)
                place_of[player] = group.pop()
    return {place: player for player, place in place_of.items()}

"""Constructs designs: schedules for full tables in which nobody meets twice."""

from dataclasses import dataclass

from rummitour.engine.seating.field import Tables
from rummitour.engine.seating.finite_fields import finite_field, prime_powers
from rummitour.engine.seating.stored_designs import stored_design

# With more tables than this, the search finds a plan without a design.
_MAX_TABLES = 128


@dataclass(frozen=True)
class Design:
    """A schedule in which nobody meets twice. Its numbered places are given to players later."""

    rounds: list[Tables]
    # The players of a group meet only in the last rounds, if at all, which suits clubmates.
    groups: list[list[int]]


def designs_for(tables: int, size: int) -> list[Design]:
    if not 1 < tables <= _MAX_TABLES:
        return []
    found = []
    if size == 2:
        found.append(Design(_round_robin(2 * tables), []))
    if size == 4 and (known := stored_design(4 * tables)):
        found.append(Design(known, []))
    if transversal := _transversal(tables, size):
        found.append(transversal)
    return found


def _round_robin(players: int) -> list[Tables]:
    """Use the circle method, in which one player stays and the others rotate."""
    circle = players - 1
    return [
        [[round_index, circle]]
        + [
            [(round_index + step) % circle, (round_index - step) % circle]
            for step in range(1, players // 2)
        ]
        for round_index in range(circle)
    ]


def _transversal(tables: int, size: int) -> Design | None:
    """Build a transversal design, or return None if this number of tables has none.

    Each seat has a group of players, which moves between the tables by its own step in a product of
    finite fields.
    """
    factors = prime_powers(tables)
    if min(prime**exponent for prime, exponent in factors) < size:
        return None
    fields = [finite_field(*factor) for factor in factors]

    def player(round_index: int, table: int, seat: int) -> int:
        member = 0
        for sums, products in fields:
            order = len(sums)
            member = member * order + sums[table % order][products[seat][round_index % order]]
            round_index, table = round_index // order, table // order
        return seat * tables + member

    rounds = [
        [[player(round_index, table, seat) for seat in range(size)] for table in range(tables)]
        for round_index in range(tables)
    ]
    groups = [list(range(seat * tables, (seat + 1) * tables)) for seat in range(size)]
    if tables % size == 0:
        within = designs_for(tables // size, size)
        for inner in within[0].rounds if within else [_in_order(tables, size)]:
            rounds.append([[group[p] for p in table] for group in groups for table in inner])
    return Design(rounds, groups)


def _in_order(players: int, size: int) -> Tables:
    return [list(range(first, first + size)) for first in range(0, players, size)]

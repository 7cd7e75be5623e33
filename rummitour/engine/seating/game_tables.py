"""Divides a number of players into game tables."""

from collections.abc import Sequence

from rummitour.engine.limits import MAX_PLAYERS, MAX_TABLE_SIZE, MIN_TABLE_SIZE
from rummitour.engine.refusal import Refusal


def table_sizes(players: int, table_size: int = 4, tables: int | None = None) -> tuple[int, ...]:
    """Return the sizes of the fewest, most equal tables that hold everyone, largest first.

    Players who don't fit at the available `tables` sit out, and so does the odd player at tables of
    two.
    """
    if not MIN_TABLE_SIZE <= table_size <= MAX_TABLE_SIZE:
        raise Refusal("seating_table_size", least=MIN_TABLE_SIZE, most=MAX_TABLE_SIZE)
    if players < MIN_TABLE_SIZE:
        raise Refusal("seating_too_few_players", least=MIN_TABLE_SIZE)
    if players > MAX_PLAYERS:
        raise Refusal("seating_too_many_players", most=MAX_PLAYERS)
    if tables is not None and tables < 1:
        raise Refusal("seating_no_tables")
    needed = -(-players // table_size)
    count = min(needed, players // MIN_TABLE_SIZE, tables or needed)
    size, larger = divmod(min(players, count * table_size), count)
    return (size + 1,) * larger + (size,) * (count - larger)


def at_short_tables(tables: Sequence[Sequence[int]]) -> list[int]:
    """Return the players whose table is smaller than the largest of its round."""
    full = max(map(len, tables), default=0)
    return [player for table in tables if len(table) < full for player in table]

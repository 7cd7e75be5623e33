"""Writing whole rounds at once, inside an action's transaction."""

import uuid
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import islice
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections, models

from rummitour.events.layout import LaidRound, LaidTable
from rummitour.events.models import Event, Game, Rack, Round, Seat, Table, TableKey
from rummitour.events.results import HAND_FIELDS

# Told how many more racks have been written.
Advance = Callable[[int], object]

_BATCH = 5_000


def unwatched(_count: int) -> None:
    """The `Advance` for when nobody is waiting."""


def insert_rows(
    model: type[models.Model],
    names: Sequence[str],
    rows: Iterable[Sequence[Any]],
    advance: Advance = unwatched,
    using: str = DEFAULT_DB_ALIAS,
) -> None:
    """Values as the database takes them. Many times faster than `bulk_create`, so that the
    tables that are playing meanwhile wait less for the lock."""
    database = connections[using]
    quote = database.ops.quote_name
    column_of = {field.name: field.column or "" for field in model._meta.concrete_fields}
    columns = ", ".join(quote(column_of[name]) for name in names)
    target = f"{quote(model._meta.db_table)} ({columns})"
    marks = ", ".join(["%s"] * len(names))
    remaining = iter(rows)
    with database.cursor() as cursor, database.wrap_database_errors:
        while batch := list(islice(remaining, _BATCH)):
            if database.vendor == "postgresql":
                with cursor.copy(f"COPY {target} FROM STDIN") as copy:
                    for row in batch:
                        copy.write_row(row)
            else:
                cursor.executemany(f"INSERT INTO {target} VALUES ({marks})", batch)
            advance(len(batch))


def write_rounds(event: Event, rounds: Sequence[LaidRound], advance: Advance = unwatched) -> None:
    """Into an event that has its entries and stages, and no round yet."""
    entry_ids = dict(event.entries.values_list("serial", "pk"))
    stage_ids = dict(event.stages.values_list("number", "pk"))
    rows = Round.objects.bulk_create(
        Round(
            event=event,
            stage_id=stage_ids[round.stage],
            number=number,
            mode=round.mode,
            announced=round.announced,
            seed=round.seed,
            plan=round.plan,
        )
        for number, round in enumerate(rounds, 1)
    )
    by_id = {row.pk: round for row, round in zip(rows, rounds, strict=True)}
    insert_rows(
        Table,
        ("round", "number", "closed"),
        ((pk, t.number, t.closed) for pk, round in by_id.items() for t in round.tables.values()),
    )
    stored = Table.objects.filter(round__event=event).values_list("pk", "round", "number")
    tables = {pk: (round_id, by_id[round_id].tables[number]) for pk, round_id, number in stored}
    insert_rows(
        Seat, ("round", "table", "position", "entry", "left"), _seats(by_id, tables, entry_ids)
    )
    _write_games(event, {pk: table for pk, (_round, table) in tables.items()}, entry_ids, advance)
    numbers = {table.number for _round, table in tables.values()}
    TableKey.objects.bulk_create(TableKey(event=event, number=number) for number in numbers)


def _seats(
    rounds: Mapping[int, LaidRound],
    tables: Mapping[int, tuple[int, LaidTable]],
    entry_ids: Mapping[int, int],
) -> Iterator[tuple[object, ...]]:
    for table_id, (round_id, table) in tables.items():
        for position, player in enumerate(table.seats):
            yield round_id, table_id, position, entry_ids[player], player in table.left
    for round_id, round in rounds.items():
        for position, player in enumerate(round.sitting_out):
            yield round_id, None, position, entry_ids[player], False


def _write_games(
    event: Event, tables: Mapping[int, LaidTable], entry_ids: Mapping[int, int], advance: Advance
) -> None:
    insert_rows(
        Game,
        ("uuid", "event", "table", "number", "detail"),
        (
            ((table.game_ids.get(n) or uuid.uuid4()).hex, event.pk, pk, n, game.detail.value)
            for pk, table in tables.items()
            for n, game in table.games.items()
        ),
    )
    racks = (
        (
            game_id,
            position,
            entry_ids[hand.player],
            hand.rack.total if hand.rack else None,
            " ".join(map(str, hand.rack.tiles)) if hand.rack else "",
            hand.rack.jokers if hand.rack else 0,
            hand.opened.value,
            hand.score,
            hand.winner,
        )
        for game_id, table_id, number in event.games.values_list("pk", "table", "number")
        for position, hand in enumerate(tables[table_id].games[number].hands)
    )
    insert_rows(Rack, ("game", "position", "entry", *HAND_FIELDS), racks, advance)

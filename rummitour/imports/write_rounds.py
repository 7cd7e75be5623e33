"""Writing whole rounds at once, inside an action's transaction."""

import uuid
from collections.abc import Iterator, Mapping, Sequence

from rummitour.club.bulk import ProgressCallback, insert_rows, no_progress
from rummitour.events.game_data import RackColumns
from rummitour.events.models import Event, Game, Rack, Round, Seat, Table, TableKey
from rummitour.imports.round_layout import UnsavedRound, UnsavedTable


def write_rounds(
    event: Event, rounds: Sequence[UnsavedRound], progress: ProgressCallback = no_progress
) -> None:
    """Write the rounds into an event that has its entries and stages, but no round yet."""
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
    _write_games(event, {pk: table for pk, (_round, table) in tables.items()}, entry_ids, progress)
    numbers = {table.number for _round, table in tables.values()}
    TableKey.objects.bulk_create(TableKey(event=event, number=number) for number in numbers)


def _seats(
    rounds: Mapping[int, UnsavedRound],
    tables: Mapping[int, tuple[int, UnsavedTable]],
    entry_ids: Mapping[int, int],
) -> Iterator[tuple[object, ...]]:
    for table_id, (round_id, table) in tables.items():
        for position, player in enumerate(table.seats):
            yield round_id, table_id, position, entry_ids[player], player in table.left
    for round_id, round in rounds.items():
        for position, player in enumerate(round.sitting_out):
            yield round_id, None, position, entry_ids[player], False


def _write_games(
    event: Event,
    tables: Mapping[int, UnsavedTable],
    entry_ids: Mapping[int, int],
    progress: ProgressCallback,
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
        (game_id, position, entry_ids[hand.player], *RackColumns.of(hand))
        for game_id, table_id, number in event.games.values_list("pk", "table", "number")
        for position, hand in enumerate(tables[table_id].games[number].hands)
    )
    insert_rows(Rack, ("game", "position", "entry", *RackColumns._fields), racks, progress)

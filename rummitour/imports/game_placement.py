"""Finding tables in a stored event for the games that a sheet adds to it."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field

from rummitour.engine.limits import MAX_TABLE_SIZE
from rummitour.events.models import Event, Game, Qualifier, Round, Seat, Stage, Table, TableKey


@dataclass(eq=False)
class PlannedTable:
    """A stored or new table. `seats` maps entries' primary keys to seats."""

    row: Table
    round: "PlannedRound"
    seats: dict[int, Seat] = field(default_factory=dict)
    numbers: set[int] = field(default_factory=set)
    highest: int = 0

    def take_number(self, wanted: int) -> int:
        number = self.highest + 1 if wanted in self.numbers or wanted > self.highest else wanted
        self.numbers.add(number)
        self.highest = max(self.highest, number)
        return number


@dataclass(eq=False)
class PlannedRound:
    """A stored or new round. `seated` includes those who sit out."""

    row: Round
    stage: int
    tables: dict[int, PlannedTable] = field(default_factory=dict)
    seated: set[int] = field(default_factory=set)


class Seating:
    """An event's announced rounds, to which seats, tables and rounds are added and then saved."""

    def __init__(self, event: Event) -> None:
        self.event = event
        self.stages = {stage.number: stage for stage in event.stages.filter(started=True)}
        numbers = {stage.pk: number for number, stage in self.stages.items()}
        rows = event.rounds.filter(announced=True).order_by("number")
        by_pk = {row.pk: PlannedRound(row, numbers[row.stage_id]) for row in rows}
        self.rounds = {round.row.number: round for round in by_pk.values()}
        self.tables: dict[int, PlannedTable] = {}
        self._tables_of: defaultdict[int, list[PlannedTable]] = defaultdict(list)
        self._new_seats: list[Seat] = []
        for row in Table.objects.filter(round__in=rows):
            round = by_pk[row.round_id]
            self.tables[row.pk] = round.tables[row.number] = PlannedTable(row, round)
        for seat in Seat.objects.filter(round__in=rows).order_by("round__number"):
            by_pk[seat.round_id].seated.add(seat.entry_id)
            if seat.table_id:
                self.tables[seat.table_id].seats[seat.entry_id] = seat
                self._tables_of[seat.entry_id].append(self.tables[seat.table_id])
        at_tables = Game.objects.filter(event=event).exclude(table=None)
        for table_id, number in at_tables.values_list("table", "number"):
            table = self.tables[table_id]
            table.numbers.add(number)
            table.highest = max(table.highest, number)

    def fits(self, table: PlannedTable, entries: Collection[int]) -> bool:
        """Tell whether those who are not at this table yet are free to join it."""
        joining = [entry for entry in entries if entry not in table.seats]
        room = len(table.seats) + len(joining) <= MAX_TABLE_SIZE
        return room and table.round.seated.isdisjoint(joining)

    def table_with(self, entries: list[int], stage: int, round: int) -> PlannedTable | None:
        """Return a table at which all of them sit: the one in this round, or else the latest."""
        tables = [
            table
            for table in self._tables_of[entries[0]]
            if table.round.stage == stage and all(entry in table.seats for entry in entries)
        ]
        in_round = [table for table in tables if table.round.row.number == round]
        return next(reversed(in_round or tables), None)

    def new_table(self, entries: list[int], stage: int, number: int) -> PlannedTable | None:
        """Add a table after their last games. Only the last stage can be given another round."""
        played = (self._tables_of[entry][-1].round for entry in entries if self._tables_of[entry])
        after = max((each.row.number for each in played if each.stage == stage), default=0)
        later = (r for n, r in self.rounds.items() if n >= after and r.stage == stage)
        round = next((each for each in later if each.seated.isdisjoint(entries)), None)
        if round is None:
            if stage < max(self.stages) or self.event.rounds.filter(announced=False).exists():
                return None
            count = max(self.rounds, default=0) + 1
            row = Round.objects.create(
                event=self.event, stage=self.stages[stage], number=count, announced=True
            )
            round = self.rounds[count] = PlannedRound(row, stage)
        number = max(round.tables) + 1 if number in round.tables else number
        table = round.tables[number] = PlannedTable(Table(round=round.row, number=number), round)
        return table

    def add_stage(self, name: str) -> int:
        number = max(self.stages) + 1
        self.stages[number] = Stage.objects.create(
            event=self.event, number=number, name=name, started=True
        )
        return number

    def seat(self, table: PlannedTable, entries: Collection[int]) -> None:
        for entry in entries:
            if entry not in table.seats:
                position = max((seat.position for seat in table.seats.values()), default=-1) + 1
                seat = Seat(
                    round=table.round.row, table=table.row, position=position, entry_id=entry
                )
                table.seats[entry] = seat
                table.round.seated.add(entry)
                self._tables_of[entry].append(table)
                self._new_seats.append(seat)

    def save(self) -> None:
        tables = [table for round in self.rounds.values() for table in round.tables.values()]
        new = [table for table in tables if table.row.pk is None]
        for table in new:
            table.row.closed = len(table.numbers) < (self.event.rules.games_per_round or 0)
        Table.objects.bulk_create(table.row for table in new)
        Seat.objects.bulk_create(self._new_seats)
        keys = (TableKey(event=self.event, number=n) for n in {table.row.number for table in new})
        TableKey.objects.bulk_create(keys, ignore_conflicts=True)
        qualifiers = [
            Qualifier(stage=seat.round.stage, entry_id=seat.entry_id)
            for seat in self._new_seats
            if seat.round.stage_id != self.stages[1].pk
        ]
        Qualifier.objects.bulk_create(qualifiers, ignore_conflicts=True)

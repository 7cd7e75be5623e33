"""Reports from the tables that still wait for the desk."""

from dataclasses import dataclass, field

from rummitour.engine.games import Game
from rummitour.events.models import TableReport
from rummitour.events.results import Slot, agree, from_json
from rummitour.events.state import EventState


@dataclass
class Waiting:
    """The differing accounts of one game, by report, beside the one already entered."""

    slot: Slot
    entered: Game | None
    versions: dict[int, Game] = field(default_factory=dict)

    @property
    def disputed(self) -> bool:
        return self.entered is not None or len(self.versions) > 1


def waiting_reports(state: EventState, table_id: int | None = None) -> dict[Slot, Waiting]:
    found: dict[Slot, Waiting] = {}
    reports = TableReport.objects.filter(event=state.event, status=TableReport.Status.WAITING)
    if table_id:
        reports = reports.filter(table=table_id)
    for pk, round, table, number, result in reports.values_list(
        "pk", "table__round__number", "table__number", "number", "result"
    ):
        slot, game = Slot(round, table, number), from_json(result)
        seated = state.table(round, table)
        played = seated.games.get(number) if seated else None
        waiting = found.setdefault(slot, Waiting(slot, played.game if played else None))
        if not any(agree(game, other) for other in waiting.versions.values()):
            waiting.versions[pk] = game
    return dict(sorted(found.items()))

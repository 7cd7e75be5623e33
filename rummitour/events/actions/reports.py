"""Results that the tables send from their phones."""

from collections.abc import Collection

from django.utils.translation import gettext as _

from rummitour.club.models import User
from rummitour.engine.games import Game
from rummitour.events.actions.door import changing, deciding
from rummitour.events.actions.games import check_result, table_at, write_game
from rummitour.events.models import Event, Round, Table, TableKey, TableReport
from rummitour.events.reported import waiting_reports
from rummitour.events.results import Slot, agree, fingerprint, from_json, stored_game, to_json
from rummitour.wording.refusals import Declined

MAX_REPORTS_A_GAME = 10


def report_game(key: TableKey, round: int, number: int, game: Game, token: str) -> TableReport:
    """Sending the same `token` again returns the first report, and changes nothing."""
    event, slot = key.event, Slot(round, key.number, number)
    sent = TableReport.objects.filter(
        event=event, table__round__number=round, table__number=key.number, token=token
    )
    if (earlier := sent.first()) and _repeats(earlier, number, game):
        return earlier
    with changing(event, None) as change:
        change.moves_results = False
        if earlier := sent.first():
            if _repeats(earlier, number, game):
                return earlier
            # The same form, gone back to and changed, is a second account of the game.
            token = f"{token[:32]}-{fingerprint(game)}-{number}"
            if earlier := TableReport.objects.filter(table=earlier.table_id, token=token).first():
                return earlier
        if change.event.is_private or not TableKey.objects.filter(secret=key.secret).exists():
            raise Declined(_("This table’s code no longer works. Please tell the desk."))
        table = table_at(change.event, slot)
        _check_open(change.event, table, slot)
        check_result(change.event, table, game)

        row = table.games.filter(number=number).first()
        others = table.reports.filter(number=number, status=TableReport.Status.WAITING)
        contested = not all(agree(from_json(other.result), game) for other in others)
        report = TableReport(
            event=event, table=table, number=number, result=to_json(game), token=token
        )
        if row and agree(stored_game(row), game):
            report.status = TableReport.Status.ACCEPTED
        elif not row and not contested and change.event.reports_count_at_once:
            write_game(change, slot, game, "", reported=True)
            report.status, change.moves_results = TableReport.Status.ACCEPTED, True
        report.save()
        return report


def accept_reports(event: Event, by: User | None, seen: Collection[int]) -> int:
    """Accept those of the `seen` reports that nobody disputes, and return how many."""
    with deciding(event, by) as (change, state):
        accepted = 0
        for waiting in waiting_reports(state).values():
            [(report, game), *_others] = waiting.versions.items()
            if report in seen and not waiting.disputed:
                write_game(change, waiting.slot, game, "", reported=True)
                accepted += 1
        return accepted


def settle_dispute(
    event: Event, by: User | None, slot: Slot, chosen: int | None, shown: Collection[int], seen: str
) -> None:
    """Take the `chosen` report, or none, and set the other `shown` ones aside.

    `seen` is the fingerprint of the entered game that was shown beside them.
    """
    with changing(event, by) as change:
        table = table_at(change.event, slot)
        reports = list(table.reports.filter(number=slot.game, status=TableReport.Status.WAITING))
        games = {report.pk: from_json(report.result) for report in reports}
        if not games:
            return
        if chosen is not None:
            if chosen not in games:
                raise Declined(_("This report has been dealt with in the meantime."))
            write_game(change, slot, games[chosen], seen, reported=True)
        rejected = [
            games[pk]
            for pk in shown
            if pk in games and (chosen is None or not agree(games[pk], games[chosen]))
        ]
        for game in rejected:
            same = [pk for pk, other in games.items() if agree(game, other)]
            TableReport.objects.filter(pk__in=same).update(status=TableReport.Status.SET_ASIDE)
            change.log("report_set_aside", slot=slot, before=to_json(game))


def _repeats(report: TableReport, number: int, game: Game) -> bool:
    return report.number == number and from_json(report.result) == game


def _check_open(event: Event, table: Table, slot: Slot) -> None:
    later = Round.objects.filter(event=event, announced=True, number__gt=slot.round)
    stage = table.round.stage
    if later.exists() or event.stages.filter(started=True, number__gt=stage.number).exists():
        raise Declined(_("This round is over. Please take the result to the desk."))
    known = {*table.games.values_list("number", flat=True)}
    known |= {*table.reports.exclude(status="set-aside").values_list("number", flat=True)}
    most = stage.games_per_round or event.rules.games_per_round or max(known, default=0) + 1
    if slot.game not in known and (table.closed or slot.game > most):
        raise Declined(_("This table has no such game to play. Please ask at the desk."))
    if table.reports.filter(number=slot.game).count() >= MAX_REPORTS_A_GAME:
        raise Declined(_("This game has been reported too often. Please ask at the desk."))

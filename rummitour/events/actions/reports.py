"""Results that the tables send from their phones."""

from collections.abc import Collection

from django.utils.translation import gettext as _

from rummitour.club.models import User
from rummitour.engine.games import Game
from rummitour.events.actions.games import GameWriter
from rummitour.events.actions.transactions import lock_and_load_event, lock_event
from rummitour.events.game_data import fingerprint, same_result, to_json
from rummitour.events.log_actions import LogAction
from rummitour.events.models import Event, Round, Stage, TableKey, TableReport
from rummitour.events.pending_reports import waiting_reports
from rummitour.events.round_state import GameRef
from rummitour.wording.refusals import Declined

MAX_REPORTS_A_GAME = 10


def report_game(key: TableKey, round: int, number: int, game: Game, token: str) -> TableReport:
    """Store a table's report. Sending the same `token` and game again returns the first report."""
    # If the player goes back and changes the form, that is a second report of the game.
    token = f"{token}-{number}-{fingerprint(game)}"
    with lock_event(key.event, None, even_if_finished=True) as change:
        change.affects_results = False
        writer = GameWriter(change, GameRef(round, key.number, number))
        if earlier := next((each for each in writer.reports if each.token == token), None):
            return earlier
        _check_open(writer, key)
        writer.check(game)
        report = TableReport(
            event=change.event, table=writer.table, number=number, result=to_json(game), token=token
        )
        contested = not all(same_result(other, game) for other in writer.waiting.values())
        if writer.stored and same_result(writer.stored, game):
            report.status = TableReport.Status.ACCEPTED
        elif not writer.stored and not contested and change.event.reports_count_at_once:
            writer.write(game, "", reported=True)
            report.status, change.affects_results = TableReport.Status.ACCEPTED, True
        report.save()
        return report


def accept_reports(event: Event, by: User | None, seen: Collection[int]) -> int:
    """Accept those of the `seen` reports that nobody disputes, and return how many."""
    with lock_and_load_event(event, by) as (change, state):
        accepted = 0
        for waiting in waiting_reports(state).values():
            [(report, game), *_others] = waiting.versions.items()
            if report in seen and not waiting.disputed:
                GameWriter(change, waiting.slot).write(game, "", reported=True)
                accepted += 1
        return accepted


def settle_dispute(
    event: Event,
    by: User | None,
    slot: GameRef,
    chosen: int | None,
    shown: Collection[int],
    seen: str,
) -> None:
    """Accept the `chosen` report, or none, and set the other `shown` reports aside.

    `seen` is the fingerprint of the entered game that was shown beside them.
    """
    with lock_event(event, by) as change:
        writer = GameWriter(change, slot)
        games = writer.waiting
        if not games:
            return
        if chosen is not None:
            if chosen not in games:
                raise Declined(_("This report has been dealt with in the meantime."))
            writer.write(games[chosen], seen, reported=True)
        rejected = [
            games[pk]
            for pk in shown
            if pk in games and (chosen is None or not same_result(games[pk], games[chosen]))
        ]
        for game in rejected:
            same = [pk for pk, other in games.items() if same_result(game, other)]
            TableReport.objects.filter(pk__in=same).update(status=TableReport.Status.SET_ASIDE)
            change.log(LogAction.REPORT_SET_ASIDE, slot=slot, before=to_json(game))


def _check_open(writer: GameWriter, key: TableKey) -> None:
    event, table, number = writer.change.event, writer.table, writer.slot.game
    if event.is_private or not TableKey.objects.filter(secret=key.secret).exists():
        raise Declined(_("This table’s code no longer works. Please tell the desk."))
    stage = table.round.stage
    later_rounds = Round.objects.filter(event=event, announced=True, number__gt=writer.slot.round)
    later_stages = Stage.objects.filter(event=event, started=True, number__gt=stage.number)
    if event.finished or later_rounds.exists() or later_stages.exists():
        raise Declined(_("This round is over. Please take the result to the desk."))
    standing = (each for each in writer.reports if each.status != TableReport.Status.SET_ASIDE)
    known = {*writer.rows, *(report.number for report in standing)}
    most = stage.games_per_round or event.rules.games_per_round or max(known, default=0) + 1
    if number not in known and (table.closed or number > most):
        raise Declined(_("This table has no such game to play. Please ask at the desk."))
    if sum(report.number == number for report in writer.reports) >= MAX_REPORTS_A_GAME:
        raise Declined(_("This game has been reported too often. Please ask at the desk."))

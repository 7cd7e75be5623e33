"""Results that the players send from their phones."""

import datetime
from collections.abc import Collection

from django.db.models import Max
from django.utils.translation import gettext as _

from rummitour.club.models import User
from rummitour.engine.games import Game
from rummitour.events.actions.game_writer import GameDetails, GameWriter
from rummitour.events.actions.open_games import People, lock_event_with_people, with_serials
from rummitour.events.actions.transactions import lock_and_load_event, lock_event
from rummitour.events.game_data import fingerprint, from_json, same_result, to_json
from rummitour.events.log_actions import LogAction
from rummitour.events.models import Event, Round, Stage, Table, TableKey, TableReport
from rummitour.events.pending_reports import waiting_reports
from rummitour.events.round_state import GameRef
from rummitour.wording.refusals import Declined

MAX_REPORTS_PER_GAME = 10
MAX_WAITING_OPEN_GAMES = 200


def report_game(
    key: TableKey, round: int, number: int, game: Game, token: str, refuse_duplicate: bool = False
) -> TableReport:
    """Store a table's report. Sending the same `token` and game again returns the first report."""
    # If the player goes back and changes the form, that is a second report of the game.
    token = f"{token}-{number}-{fingerprint(game)}"
    with lock_event(key.event, None, even_if_finished=True) as change:
        change.affects_results = False
        writer = GameWriter(change, GameRef(round, key.number, number))
        if earlier := next((each for each in writer.reports if each.token == token), None):
            return earlier
        _check_table_is_playing(writer, key)
        return _store(writer, game, token, None, refuse_duplicate)


def report_open_game(
    event: Event,
    people: People,
    game: Game,
    token: str,
    date: datetime.date | None = None,
    number: int | None = None,
    refuse_duplicate: bool = False,
) -> TableReport:
    """Store a report of a new open game, or a second report of the one with this `number`.

    `event` must be the one that the phone's room code found. A report sent twice counts once.
    """
    room_key, last_serial = event.room_key, event.last_serial
    with lock_event_with_people(event, None, people, even_if_finished=True) as (change, serials):
        change.affects_results = change.event.last_serial != last_serial
        game, reports = with_serials(game, serials), change.event.reports.filter(table=None)
        for earlier in reports.filter(token__startswith=f"{token}-") if token else ():
            if from_json(earlier.result) == game:
                return earlier
            # The form was changed after Back. The desk decides whether that corrects the game.
            if {hand["player"] for hand in earlier.result["hands"]} == set(serials.values()):
                number = number or earlier.number
        if change.event.is_private or change.event.room_key != room_key:
            raise Declined(_("This code no longer works. Please ask at the desk for the new one."))
        if change.event.finished:
            raise Declined(_("This event is over. Please take the result to the desk."))
        if reports.filter(status=TableReport.Status.WAITING).count() >= MAX_WAITING_OPEN_GAMES:
            raise Declined(_("Too many reports are waiting. Please ask at the desk."))
        if number:
            writer = GameWriter(change, GameRef.open(number))
        else:
            writer = GameWriter.for_new_open_game(change)
        # A second report always waits, or it would bring back a game that the desk has removed.
        token = f"{token}-{fingerprint(game)}"
        return _store(writer, game, token, date, refuse_duplicate, must_wait=bool(number))


def accept_reports(event: Event, by: User | None, seen: Collection[int]) -> int:
    """Accept those of the `seen` reports that nobody disputes, and return how many."""
    with lock_and_load_event(event, by) as (change, state):
        accepted = 0
        for waiting in waiting_reports(state).values():
            [(report, game), *_others] = waiting.versions.items()
            if report in seen and not waiting.disputed:
                details = GameDetails(waiting.date)
                GameWriter(change, waiting.ref).write(game, "", details, reported=True)
                accepted += 1
        return accepted


def settle_dispute(
    event: Event,
    by: User | None,
    ref: GameRef,
    chosen: int | None,
    shown: Collection[int],
    seen: str,
) -> None:
    """Accept the `chosen` report, or none, and set the other `shown` reports aside.

    `seen` is the fingerprint of the entered game that was shown beside them.
    """
    with lock_event(event, by) as change:
        writer = GameWriter(change, ref)
        games, stored = writer.waiting, writer.stored
        report = next((each for each in writer.reports if each.pk == chosen), None)
        wanted = from_json(report.result) if report else None
        if report and wanted and chosen in games:
            # A report disputes only the result, so an entered game keeps its date.
            writer.write(wanted, seen, GameDetails(None if stored else report.date), reported=True)
        elif not (
            fingerprint(stored) == seen
            if chosen is None
            else wanted and stored and same_result(wanted, stored)
        ):
            raise Declined(
                _(
                    "Your choice was not saved: someone else has just settled this game "
                    "differently. Please look at the game, and correct it if it is wrong."
                )
            )
        for game in (games[pk] for pk in shown if pk in games):
            if not (wanted and same_result(game, wanted)):
                same = [pk for pk, other in games.items() if same_result(game, other)]
                TableReport.objects.filter(pk__in=same).update(status=TableReport.Status.SET_ASIDE)
                change.log(LogAction.REPORT_SET_ASIDE, slot=ref, before=to_json(game))


def _store(
    writer: GameWriter,
    game: Game,
    token: str,
    date: datetime.date | None,
    refuse_duplicate: bool,
    must_wait: bool = False,
) -> TableReport:
    if len(writer.reports) >= MAX_REPORTS_PER_GAME:
        raise Declined(_("This game has been reported too often. Please ask at the desk."))
    writer.check(game)
    if refuse_duplicate:
        writer.refuse_duplicate(game, date)
    report = TableReport(
        event=writer.event,
        table=writer.table,
        number=writer.ref.game,
        date=writer.date_for(date),
        result=to_json(game),
        token=token,
    )
    contested = must_wait or not all(same_result(other, game) for other in writer.waiting.values())
    if writer.stored and same_result(writer.stored, game):
        report.status = TableReport.Status.ACCEPTED
    elif not writer.stored and not contested and writer.event.reports_count_at_once:
        writer.write(game, "", GameDetails(date), reported=True)
        report.status, writer.change.affects_results = TableReport.Status.ACCEPTED, True
    report.save()
    return report


def _check_table_is_playing(writer: GameWriter, key: TableKey) -> None:
    event, table, number = writer.event, writer.table, writer.ref.game
    if not table or event.is_private or not TableKey.objects.filter(secret=key.secret).exists():
        raise Declined(_("This table’s code no longer works. Please tell the desk."))
    round = table.round
    later_rounds = Round.objects.filter(event=event, announced=True, number__gt=round.number)
    later_stages = Stage.objects.filter(event=event, started=True, number__gt=round.stage.number)
    if event.finished or later_rounds.exists() or later_stages.exists():
        raise Declined(_("This round is over. Please take the result to the desk."))
    if writer.row or any(each.status != TableReport.Status.SET_ASIDE for each in writer.reports):
        return
    agreed = round.stage.games_per_round or event.rules.games_per_round
    if table.closed or number > (agreed or highest_game_number(table) + 1):
        raise Declined(_("This table has no such game to play. Please ask at the desk."))


def highest_game_number(table: Table) -> int:
    """Return the number of the table's last game, entered or reported, or 0."""
    reports = table.reports.exclude(status=TableReport.Status.SET_ASIDE)
    highest = Max("number", default=0)
    return int(max(rows.aggregate(n=highest)["n"] for rows in (table.games, reports)))

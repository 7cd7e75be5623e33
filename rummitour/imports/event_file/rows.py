"""Turning a `Document` into unsaved rows, and checking that its parts refer to each other."""

from collections.abc import Collection
from uuid import uuid4

from django.utils.translation import gettext as _

from rummitour.club.models import Player
from rummitour.engine.limits import MAX_PLAYERS
from rummitour.engine.rules import Rules, settings_of, with_settings
from rummitour.events.models import Entry, Event, LogEntry, Qualifier, Ruling, Stage, TieDecision
from rummitour.events.round_state import GameRef
from rummitour.formats.results.keys import MAX_STAGES
from rummitour.imports.event_file.document import Document
from rummitour.imports.event_file.field_types import Invalid
from rummitour.imports.event_file.log_data import check_log_data
from rummitour.imports.event_file.parsing import refuse
from rummitour.imports.event_file.reading import ParsedEvent, ParsedStage
from rummitour.imports.event_file.round_rows import (
    build_game,
    build_rounds,
    check_range,
    refuse_key,
)
from rummitour.imports.round_layout import UnsavedTable


def build_rows(document: Document) -> ParsedEvent:
    rules, about = with_settings(Rules(), document.rules), document.event
    slug = about.name if about.slug is None else about.slug
    event = about.to_row(Event, uuid=about.id or uuid4(), slug=slug, settings=settings_of(rules))
    parsed = ParsedEvent(document, event)
    _add_players(parsed)
    _add_stages(parsed)
    players_by_stage: list[Collection[int]] = [parsed.entries]
    players_by_stage += [each.qualifiers for each in parsed.stages[1:] if each.stage.started]
    parsed.rounds = build_rounds(document.rounds, rules, players_by_stage)
    tables = [(round.announced, list(round.tables)) for round in parsed.rounds]
    if event.features.has_one_table and tables != [(True, [1])]:
        refuse(_("A quick game has only one table and one round."), "rounds")
    _add_rulings(parsed)
    for index, report in enumerate(document.reports):
        seats = _table_at(parsed, report.slot, "reports", index, "slot").seats
        game = build_game(report, rules, seats, "reports", index)
        parsed.reports.append((report.slot, game, report.at))
    for index, entry in enumerate(document.log):
        try:
            check_log_data(entry)
        except Invalid as fault:
            refuse(fault.sentence, "log", index, "data", *fault.path)
        parsed.log.append(entry.to_row(LogEntry))
    return parsed


def _add_players(parsed: ParsedEvent) -> None:
    if len(parsed.document.players) > MAX_PLAYERS:
        refuse(_("An event can have at most %(most)d players.") % {"most": MAX_PLAYERS}, "players")
    taken: set[tuple[str, object]] = set()
    for index, player in enumerate(parsed.document.players):
        unique: dict[str, object] = {"serial": player.serial, "start_number": player.start_number}
        parsed.entries[player.serial] = entry = player.to_row(Entry)
        if player.member:
            entry.name = ""
            details = {"name": player.name, "club": player.club, "category": player.category}
            member = player.member.to_row(Player, uuid=player.member.id or uuid4(), **details)
            parsed.members[player.serial], unique["member.id"] = member, member.uuid
        for key, value in unique.items():
            if (key, value) in taken:
                refuse(_("Another player has the same."), "players", index, key)
            taken.add((key, value))
    parsed.event.last_serial = max([parsed.event.last_serial, *parsed.entries])


def _add_stages(parsed: ParsedEvent) -> None:
    if not 1 <= len(parsed.document.stages) <= MAX_STAGES:
        refuse(_("An event has 1 to %(most)d stages.") % {"most": MAX_STAGES}, "stages")
    for index, data in enumerate(parsed.document.stages):
        stage = data.to_row(Stage, number=index + 1, started=data.started or index == 0)
        if stage.started and parsed.stages and not parsed.stages[-1].stage.started:
            refuse(_("The stage before this one has not started."), "stages", index, "started")
        qualifiers: dict[int, Qualifier] = {}
        for position, qualifier in enumerate(data.qualifiers):
            path = ("stages", index, "qualifiers", position, "player")
            _check_player(qualifier.player, parsed.entries, *path)
            if qualifier.player in qualifiers:
                refuse(_("This is given twice."), *path)
            if parsed.entries[qualifier.player].status == Entry.Status.EXPECTED:
                refuse(_("This player has not checked in."), *path)
            qualifiers[qualifier.player] = qualifier.to_row(Qualifier)
        for position, decision in enumerate(data.decisions):
            for key, known in (("players", parsed.entries), ("chosen", set(decision.players))):
                for n, player in enumerate(getattr(decision, key)):
                    _check_player(player, known, "stages", index, "decisions", position, key, n)
        decisions = [decision.to_row(TieDecision) for decision in data.decisions]
        parsed.stages.append(ParsedStage(stage, qualifiers, decisions))


def _add_rulings(parsed: ParsedEvent) -> None:
    started_stages = sum(each.stage.started for each in parsed.stages)
    voided = set()
    for index, data in enumerate(parsed.document.rulings):
        ruling = data.to_row(Ruling)
        key, other_key = ("slot", "player") if data.kind == Ruling.Kind.VOID else ("player", "slot")
        refuse_key(data, {other_key}, "rulings", index)
        subject, path = getattr(data, key), ("rulings", index, key)
        if subject is None:
            refuse(_("This is missing."), *path)
        if isinstance(subject, GameRef):
            if subject.game not in _table_at(parsed, subject, *path).games:
                refuse(_("There is no such game."), *path)
            if subject in voided:
                refuse(_("This is given twice."), *path)
            voided.add(subject)
            ruling.round_number = subject.round
            ruling.stage_number = parsed.rounds[subject.round - 1].stage
        else:
            _check_player(subject, parsed.entries, *path)
        if data.kind == Ruling.Kind.ADJUSTMENT:
            check_range(data.stage_number, 1, started_stages, "rulings", index, "stage_number")
        parsed.rulings.append((ruling, subject))


def _check_player(serial: int, known: Collection[int], *path: str | int) -> None:
    if serial not in known:
        refuse(_("No player has the serial %(serial)d.") % {"serial": serial}, *path)


def _table_at(parsed: ParsedEvent, slot: GameRef, *path: str | int) -> UnsavedTable:
    if slot.round > len(parsed.rounds) or slot.table not in parsed.rounds[slot.round - 1].tables:
        refuse(_("There is no such game."), *path)
    return parsed.rounds[slot.round - 1].tables[slot.table]

"""An event file, checked from end to end and turned into unsaved rows. Nothing here writes."""

import datetime
from collections.abc import Collection
from dataclasses import dataclass, field

from django.utils import timezone
from django.utils.translation import gettext as _

from rummitour.club.actions.members import checked_name
from rummitour.club.models import Player
from rummitour.engine.games import Game
from rummitour.engine.limits import MAX_PLAYERS
from rummitour.engine.refusal import Refusal
from rummitour.engine.rules import Rules, settings_of
from rummitour.events.models import Entry, Event, LogEntry, Qualifier, Ruling, Stage, TieDecision
from rummitour.events.round_state import GameRef
from rummitour.formats.results.keys import MAX_STAGES
from rummitour.imports.event_file import shape
from rummitour.imports.event_file.history import read_log, read_rules
from rummitour.imports.event_file.nodes import Node, not_an_event_file, parse
from rummitour.imports.event_file.play import (
    read_game,
    read_player,
    read_rounds,
    read_serials,
    read_slot,
)
from rummitour.imports.round_layout import UnsavedRound, UnsavedTable
from rummitour.wording.refusals import Declined

_PARTS = ("event", "rules", "season", "players", "stages", "rounds", "rulings", "reports", "log")


@dataclass
class FiledStage:
    stage: Stage
    qualifiers: dict[int, Qualifier]
    decisions: list[TieDecision]


@dataclass
class ParsedEvent:
    """By serial, `members` has those of `entries` who are members where the file comes from.

    Storing saves these very rows, so read the file again for another attempt.
    """

    root: Node
    event: Event
    entries: dict[int, Entry] = field(default_factory=dict)
    members: dict[int, Player] = field(default_factory=dict)
    stages: list[FiledStage] = field(default_factory=list)
    rounds: list[UnsavedRound] = field(default_factory=list)
    rulings: list[tuple[Ruling, int | GameRef]] = field(default_factory=list)
    reports: list[tuple[GameRef, Game, datetime.datetime]] = field(default_factory=list)
    log: list[LogEntry] = field(default_factory=list)

    @property
    def games(self) -> list[Game]:
        tables = (table for round in self.rounds for table in round.tables.values())
        return [game for table in tables for game in table.games.values()]

    @property
    def rack_count(self) -> int:
        return sum(len(game.hands) for game in self.games)


def read_event_file(data: bytes) -> ParsedEvent:
    if len(data) > shape.MAX_BYTES:
        raise too_large()
    if not data.strip():
        raise Refusal("file_empty")
    root = parse(data)
    if not isinstance(root.value, dict) or root.value.get("format") != shape.FORMAT:
        raise not_an_event_file()
    if (version := root.get("version").number()) > shape.VERSION:
        sentence = _(
            "This event file has version %(version)d, from a newer Rummitour. Install that first."
        )
        raise Declined(sentence % {"version": version})
    root.only("format", "version", "written_by", *_PARTS)

    rules = read_rules(root.get("rules"))
    filed = ParsedEvent(root, _event(root.get("event"), rules))
    _read_players(filed, root.get("players"))
    _read_stages(filed, root.get("stages"))
    in_stage: list[Collection[int]] = [filed.entries]
    in_stage += [each.qualifiers for each in filed.stages[1:] if each.stage.started]
    filed.rounds = read_rounds(root.get("rounds"), rules, in_stage)
    if filed.event.features.has_one_table and [
        (r.announced, list(r.tables)) for r in filed.rounds
    ] != [(True, [1])]:
        root.get("rounds").refuse(_("A quick game has only one table and one round."))
    _read_rulings(filed, root.get("rulings", []))
    for item in root.get("reports", []).each():
        slot, table = _table_at(filed, item.only("slot", "at", "detail", "hands").get("slot"))
        at = item.get("at", timezone.now().isoformat()).moment()
        filed.reports.append((slot, read_game(item, rules, table.seats), at))
    filed.log = read_log(root.get("log", []))
    return filed


def too_large() -> Declined:
    sentence = _("An event file can be at most %(most)d MB.")
    return Declined(sentence % {"most": shape.MAX_BYTES // 1024**2})


def read_name(node: Node) -> str:
    text = node.text()
    with node.checking():
        return checked_name(text)


def _event(node: Node, rules: Rules) -> Event:
    event = Event(**node.only("id", "slug", *shape.EVENT).fields(Event, shape.EVENT))
    event.name, event.settings = read_name(node.get("name")), settings_of(rules)
    event.uuid, event.slug = node.get("id", None).id(), node.get("slug", event.name).text()
    return event


def _read_players(filed: ParsedEvent, node: Node) -> None:
    items = node.each()
    if len(items) > MAX_PLAYERS:
        node.refuse(_("An event can have at most %(most)d players.") % {"most": MAX_PLAYERS})
    taken: set[tuple[str, object]] = set()

    def claim(place: Node, key: str, value: object) -> None:
        if (key, value) in taken:
            place.get(key).refuse(_("Another player has the same."))
        taken.add((key, value))

    for item in items:
        entry = Entry(**item.only("name", "member", *shape.ENTRY).fields(Entry, shape.ENTRY))
        claim(item, "serial", entry.serial)
        claim(item, "start_number", entry.start_number)
        filed.entries[entry.serial] = entry
        name = read_name(item.get("name"))
        if (member := item.get("member", {})).value is None:
            entry.name = name
            continue
        details = member.only("id", *shape.MEMBER).fields(Player, shape.MEMBER)
        player = Player(name=name, club=entry.club, category=entry.category, **details)
        player.uuid = member.get("id", None).id()
        claim(member, "id", player.uuid)
        filed.members[entry.serial] = player
    filed.event.last_serial = max([filed.event.last_serial, *filed.entries])


def _read_stages(filed: ParsedEvent, node: Node) -> None:
    items = node.each()
    if not 1 <= len(items) <= MAX_STAGES:
        node.refuse(_("An event has 1 to %(most)d stages.") % {"most": MAX_STAGES})
    for number, item in enumerate(items, 1):
        item.only(*shape.STAGE, "absent_at_cut", "qualifiers", "decisions")
        stage = Stage(number=number, **item.fields(Stage, shape.STAGE))
        stage.started = stage.started or number == 1
        stage.absent_at_cut = read_serials(item.get("absent_at_cut", []))
        if stage.started and filed.stages and not filed.stages[-1].stage.started:
            item.get("started").refuse(_("The stage before this one has not started."))
        qualifiers: dict[int, Qualifier] = {}
        for each in item.get("qualifiers", []).each():
            place = each.only("player", *shape.QUALIFIER).get("player")
            player = read_player(place, filed.entries)
            if player in qualifiers:
                place.refuse(_("This is given twice."))
            if filed.entries[player].status == Entry.Status.EXPECTED:
                place.refuse(_("This player has not checked in."))
            qualifiers[player] = Qualifier(**each.fields(Qualifier, shape.QUALIFIER))
        decisions = [_decision(each, filed.entries) for each in item.get("decisions", []).each()]
        filed.stages.append(FiledStage(stage, qualifiers, decisions))


def _decision(node: Node, known: Collection[int]) -> TieDecision:
    node.only("players", "chosen", *shape.DECISION)
    players = [read_player(item, known) for item in node.get("players").each()]
    chosen = [read_player(item, players) for item in node.get("chosen").each()]
    return TieDecision(players=players, chosen=chosen, **node.fields(TieDecision, shape.DECISION))


def _read_rulings(filed: ParsedEvent, node: Node) -> None:
    started = sum(each.stage.started for each in filed.stages)
    voided = set()
    for item in node.each():
        ruling = Ruling(**item.fields(Ruling, shape.RULING))
        if ruling.kind == Ruling.Kind.VOID:
            slot, table = _table_at(filed, item.only(*shape.RULING, "slot").get("slot"))
            if slot.game not in table.games:
                item.get("slot").refuse(_("There is no such game."))
            if slot in voided:
                item.get("slot").refuse(_("This is given twice."))
            voided.add(slot)
            ruling.round_number, ruling.stage_number = (
                slot.round,
                filed.rounds[slot.round - 1].stage,
            )
            filed.rulings.append((ruling, slot))
            continue
        if ruling.kind == Ruling.Kind.ADJUSTMENT:
            item.get("stage_number", 1).number(1, started)
        player = read_player(item.only(*shape.RULING, "player").get("player"), filed.entries)
        filed.rulings.append((ruling, player))


def _table_at(filed: ParsedEvent, node: Node) -> tuple[GameRef, UnsavedTable]:
    slot = read_slot(node)
    if slot.round > len(filed.rounds) or slot.table not in filed.rounds[slot.round - 1].tables:
        node.refuse(_("There is no such game."))
    return slot, filed.rounds[slot.round - 1].tables[slot.table]

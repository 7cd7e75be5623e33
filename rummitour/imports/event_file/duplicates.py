"""Whether this installation has a file's event and its members already."""

import uuid
from copy import copy
from itertools import count
from typing import Any

from rummitour.club.models import Player
from rummitour.club.queries import members_by_key
from rummitour.engine.names import name_key, tidy_name
from rummitour.events.log_actions import LogAction
from rummitour.events.models import Event
from rummitour.imports.event_file.reading import ParsedEvent
from rummitour.imports.event_file.writing import event_document

_TAG_LENGTH = 34


def earlier_version(filed: ParsedEvent) -> Event | None:
    """The same event, even if it is in the bin or has been played on since."""
    return Event.everything.filter(uuid=filed.event.uuid).first()


def identical_event(filed: ParsedEvent) -> Event | None:
    """An event here that holds just what the file does: the original, or a copy made before."""
    if (earlier := earlier_version(filed)) is None:
        return None
    alike = Event.objects.filter(name=filed.event.name, date=filed.event.date)
    wanted = _gist(filed.root.value)
    # Only these can be copies, and comparing is slow.
    candidates = alike.filter(pk=earlier.pk) | alike.filter(
        log__action=LogAction.IMPORTED, rated=False
    )
    return next((e for e in candidates.distinct() if _gist(event_document(e)) == wanted), None)


def match_members(filed: ParsedEvent) -> dict[int, Player]:
    """By serial: the member with that id, or else with that name, or else an unsaved new one."""
    by_key = members_by_key()
    by_id = {id: by_key[key] for id, key in Player.objects.values_list("uuid", "key")}
    found: dict[int, Player] = {}
    used = set()
    for serial, person in filed.members.items():
        if (member := by_id.get(person.uuid)) and member.pk not in used:
            found[serial] = member
            used.add(member.pk)
    keys = set(by_key)
    for serial, person in filed.members.items():
        if serial in found:
            continue
        member = by_key.get(name_key(person.label))
        # Two anonymised players are not one person for being called the same.
        if member and member.pk not in used and not (person.anonymised or member.anonymised):
            found[serial] = member
            used.add(member.pk)
        else:
            found[serial] = _new_member(person, keys, person.uuid in by_id)
    return found


def _new_member(person: Player, keys: set[str], id_taken: bool) -> Player:
    member = copy(person)
    member.tag = tidy_name(person.tag)
    numbers = count(2)
    while name_key(member.label) in keys:
        member.tag = tidy_name(f"{person.tag[:_TAG_LENGTH]} {next(numbers)}")
    member.key, member.archived = name_key(member.label), person.anonymised
    keys.add(member.key)
    if id_taken:
        member.uuid = uuid.uuid4()
    return member


def _gist(document: dict[str, Any]) -> object:
    """Without the ids, the log and the settings that a copy has of its own."""

    def without(value: Any, *keys: str) -> Any:
        if isinstance(value, list):
            return [without(item, *keys) for item in value]
        if isinstance(value, dict):
            return {k: without(v, *keys) for k, v in value.items() if k not in keys}
        return value

    parts = ("event", "rules", "players", "stages", "rounds", "rulings", "reports")
    own = ("id", "slug", "rated", "member", "visibility", "announcement")
    return without([document.get(part) for part in parts], *own)

"""Finding the member whom each name in a file means."""

from collections.abc import Collection, Mapping

from django.utils.translation import gettext as _

from rummitour.club.actions.members import add_alias
from rummitour.club.forgotten_names import forgotten_members, remember_forgotten
from rummitour.club.models import Player
from rummitour.club.queries import members_by_key
from rummitour.engine.names import name_key, name_order
from rummitour.imports.source_digests import renamed_since_import


class MatchedNames:
    """A file's names, each with its member in `members`, or else in `new`.

    `answers` has the organiser's choices: the name that a spelling means, or for the name of an
    anonymised member that name itself, if it belongs to someone new.
    """

    def __init__(self, written: Collection[str], answers: Mapping[str, str] | None = None) -> None:
        self._answers = answers or {}
        known = members_by_key()
        found = {name: known[key] for name in written if (key := name_key(name)) in known}
        unknown = [name for name in written if name not in found]
        self._recovered = renamed_since_import(unknown, {member.pk for member in found.values()})
        earlier = self._recovered | forgotten_members(unknown)
        self.forgotten = {name: each for name, each in earlier.items() if each.anonymised}
        self.unknown = [name for name in unknown if name not in earlier]
        found |= {name: each for name, each in earlier.items() if name not in self._answers}
        for name, meant in self._answers.items():
            if member := found.get(meant) or known.get(name_key(meant)):
                found[name] = member
        self.members = found
        self.new = sorted({self.label_of(n) for n in written if n not in found}, key=name_order)

    def label_of(self, name: str) -> str:
        """Return the name that this person has, or will have, in the club."""
        member = self.members.get(name)
        return member.label if member else self._answers.get(name, name)

    def remarks(self) -> list[str]:
        """Say whom the old names were taken for. An anonymised member's name is not repeated."""
        lines = []
        for name, member in self.members.items():
            if name in self.forgotten:
                sentence = _(
                    "One name belongs to a member who was anonymised, and is now %(member)s. "
                    "That name is not stored."
                )
            elif name not in self._answers and name_key(name) != member.key:
                sentence = _("%(name)s is the member %(member)s.")
            else:
                continue
            lines.append(sentence % {"name": name, "member": member.label})
        return lines

    def remember(self) -> list[str]:
        """Store what was found out, so that the next file needs no question. Lock the club first.

        Return the keys of the spellings that the organiser confirmed.
        """
        for name, member in self._recovered.items():
            if member.anonymised:
                remember_forgotten(member, [name])
            else:
                add_alias(member, name)
        known, keys = members_by_key() if self._answers else {}, []
        for name in self._answers:
            meant: Player | None = known.get(name_key(self.label_of(name)))
            if meant and name_key(name) not in known:
                add_alias(meant, name)
                keys.append(name_key(name))
        return keys

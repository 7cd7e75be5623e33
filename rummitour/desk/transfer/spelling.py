"""Who in a file is a member, who is new, and who may only be misspelt."""

from collections import defaultdict
from collections.abc import Collection, Mapping

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _

from rummitour.club.queries import members_by_key
from rummitour.desk.transfer.reading import short_digest
from rummitour.engine.lookalikes import lookalikes
from rummitour.engine.names import name_key, name_order

_MOST_QUESTIONS = 50
_MOST_OFFERED = 3


class Spellings:
    """`meant` maps a name in the file to the name that the organiser chose for it.

    `seen_in` gives each name's games. Two who share one are two people, however alike.
    """

    def __init__(self, data: QueryDict, seen_in: Mapping[str, Collection[int]]) -> None:
        members = members_by_key()
        strangers = [name for name in seen_in if name_key(name) not in members]
        labels = {member.label for member in members.values() if not member.anonymised}
        self.form = forms.Form()
        chosen = {}
        for name, others in _suspects(strangers, sorted(labels), seen_in).items():
            field = f"who-{short_digest(name)}"
            if (answer := data.get(field, "")) in others:
                chosen[name] = answer
            choices = {"": _("Someone new")}
            choices |= {other: _("The same as %(name)s") % {"name": other} for other in others}
            self.form.fields[field] = forms.ChoiceField(
                label=name,
                choices=choices,
                initial=chosen.get(name, ""),
                required=False,
                widget=forms.RadioSelect,
            )
        self.meant = {name: _followed(name, chosen) for name in chosen}
        self.new = sorted((name for name in strangers if name not in chosen), key=name_order)
        keys = (name_key(self.meant.get(name, name)) for name in seen_in)
        self.known = sorted({members[k].label for k in keys if k in members}, key=name_order)


def _suspects(
    strangers: list[str], members: list[str], seen_in: Mapping[str, Collection[int]]
) -> dict[str, list[str]]:
    if not strangers:
        return {}
    # The later of two is the one to ask about: members come first, then the commoner spellings.
    names = [*members, *sorted(strangers, key=lambda name: -len(seen_in[name]))]
    games = {name_key(name): set(seen) for name, seen in seen_in.items()}
    found = defaultdict(list)
    for earlier, later in lookalikes(dict(enumerate(names))):
        name, other = names[later], names[earlier]
        if later >= len(members) and games[name_key(name)].isdisjoint(
            games.get(name_key(other), ())
        ):
            found[name].append(other)
    return {name: others[:_MOST_OFFERED] for name, others in list(found.items())[:_MOST_QUESTIONS]}


def _followed(name: str, chosen: Mapping[str, str]) -> str:
    while name in chosen:
        name = chosen[name]
    return name

"""Shortens names for public pages: Anna Berg becomes Anna B."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass

from rummitour.club.cache import VersionedCache
from rummitour.club.models import Club, Player
from rummitour.engine.names import name_key

_cache: VersionedCache[dict[int, str]] = VersionedCache(1)


def short_member_names(club: Club) -> dict[int, str]:
    """Return every member's short public name, by primary key.

    Names are told apart across the whole club, so a name means one person on every page. A merged
    member has the name of the member who was kept.
    """

    def read() -> dict[int, str]:
        players = {player.pk: player for player in Player.objects.order_by("pk")}
        kept = [player for player in players.values() if not player.merged_into_id]
        names = short_names({p.pk: p.name for p in kept if not p.anonymised})
        names |= {p.pk: p.name for p in kept if p.anonymised}
        for pk, player in players.items():
            while player.merged_into_id:
                player = players[player.merged_into_id]
            names[pk] = names[player.pk]
        return names

    return _cache.get(club.pk, club.version, read)


def short_names(names: Mapping[int, str]) -> dict[int, str]:
    """Shorten each name to a first name and as much of the surname as tells it from the others.

    Middle names are added only where the surnames are the same, and a number only where the whole
    names are.
    """
    parts = {key: _Name.split(name) for key, name in names.items()}
    surnames = defaultdict(set)
    middles = defaultdict(set)
    for name in parts.values():
        surnames[name.initial_key].add(name.surname.lower())
        middles[name.surname_key].add(name.middle.lower())

    short = {}
    seen: Counter[str] = Counter()
    for key, name in parts.items():
        words = [name.first]
        if len(middles[name.surname_key]) > 1:
            words.append(_abbreviate(name.middle, middles[name.surname_key]))
        words.append(_abbreviate(name.surname, surnames[name.initial_key]))
        text = " ".join(filter(None, words))
        seen[name_key(text)] += 1
        number = seen[name_key(text)]
        short[key] = text if number == 1 else f"{text} ({number})"
    return short


@dataclass(frozen=True)
class _Name:
    first: str
    middle: str
    surname: str

    @classmethod
    def split(cls, name: str) -> "_Name":
        """Read "Anna Maria Berg" or "Berg, Anna Maria"."""
        surname, comma, given = (part.strip() for part in name.partition(","))
        words = [*given.split(), surname] if comma and surname and given else name.split()
        if len(words) < 2:
            return cls(name, "", "")
        return cls(words[0], " ".join(words[1:-1]), words[-1].rstrip("."))

    @property
    def initial_key(self) -> tuple[str, str]:
        return name_key(self.first), self.surname[:1].lower()

    @property
    def surname_key(self) -> tuple[str, str]:
        return name_key(self.first), self.surname.lower()


def _abbreviate(word: str, lowercase_words: set[str]) -> str:
    """Return the shortest start of the word that none of the other words begins with."""
    others = lowercase_words - {word.lower()}
    length = 1
    while length <= len(word) and any(o.startswith(word[:length].lower()) for o in others):
        length += 1
    if length < len(word) or len(word) == 1:
        return f"{word[:length]}."
    return word

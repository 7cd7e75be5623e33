"""Recognising an anonymised member's name without storing it."""

import hashlib
import re
from collections.abc import Iterable

from rummitour.club.models import ForgottenName, Player
from rummitour.club.tokens import new_secret
from rummitour.engine.names import name_key, search_key

# An import hashes every unknown name, and may have thousands, so the hash cannot be much slower.
_ITERATIONS = 1000
_BYTES_KEPT = 4


def remember_forgotten(player: Player, names: Iterable[str]) -> None:
    """Store a short, salted hash of each name of a member who is being anonymised."""
    salt = ForgottenName.objects.values_list("salt", flat=True).first() or new_secret()
    ForgottenName.objects.bulk_create(
        ForgottenName(player=player, salt=salt, digest=digest)
        for digest in sorted({_digest(name, salt) for name in names})
    )


def forgotten_members(names: Iterable[str]) -> dict[str, Player]:
    """Map each of these names that an anonymised member once had to that member."""
    rows = list(ForgottenName.objects.select_related("player").order_by("pk"))
    if not rows:
        return {}
    players = {row.digest: row.player for row in rows}
    digests = {name: _digest(name, rows[0].salt) for name in names}
    return {name: players[digest] for name, digest in digests.items() if digest in players}


def _digest(name: str, salt: str) -> str:
    """Hash the name's words, whatever their order, case and accents."""
    words = " ".join(sorted(re.findall(r"[^\s,.()]+", search_key(name_key(name)))))
    return hashlib.pbkdf2_hmac("sha256", words.encode(), salt.encode(), _ITERATIONS)[
        :_BYTES_KEPT
    ].hex()

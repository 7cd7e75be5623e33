"""The released migrations import these two field defaults from here. Use `tokens` instead."""

from rummitour.club.tokens import new_secret
from rummitour.club.tokens import new_version as new_stamp

__all__ = ["new_secret", "new_stamp"]

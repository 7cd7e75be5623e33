"""Random tokens for cache versions and for secret links."""

import secrets


def new_version() -> str:
    """Return a cache version. It is random, so a restored backup cannot repeat an old one."""
    return secrets.token_hex(8)


def new_secret() -> str:
    return secrets.token_urlsafe(16)

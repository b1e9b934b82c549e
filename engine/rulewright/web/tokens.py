"""Makes and compares the secret tokens in links. It needs no web server, so it also runs in a browser."""

from __future__ import annotations

import secrets


def new_token() -> str:
    return secrets.token_urlsafe(16)


def same_token(given: str, token: str) -> bool:
    """Compares two tokens in constant time, so that a near miss takes as long as a wild guess."""
    return secrets.compare_digest(given.encode(errors="replace"), token.encode())

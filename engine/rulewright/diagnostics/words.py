"""Wording that many messages share."""

from __future__ import annotations

import re
from collections.abc import Iterable
from difflib import get_close_matches

_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_MOST_LISTED = 12


def printable(text: str) -> str:
    """Users' text without the characters that would drive a terminal."""
    return _CONTROLS.sub("\ufffd", text)


def listing(words: Iterable[str], last: str = "and") -> str:
    items = list(words)
    return f"{', '.join(items[:-1])} {last} {items[-1]}" if len(items) > 1 else "".join(items)


def nearest(word: str, known: Iterable[str]) -> str | None:
    folded = {each.casefold(): each for each in known}
    close = get_close_matches(word.casefold()[:80], folded, n=1, cutoff=0.66)
    return folded[close[0]] if close else None


def did_you_mean(word: str, known: Iterable[str], otherwise: str = "check the spelling") -> str:
    """The near name, or else the choices if they are few."""
    choices = list(dict.fromkeys(known))
    if near := nearest(word, choices):
        return f"did you mean `{near}`?"
    if 0 < len(choices) <= _MOST_LISTED:
        return "use " + listing((f"`{each}`" for each in choices), "or")
    return otherwise

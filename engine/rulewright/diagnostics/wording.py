"""Wording that many messages share."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable
from difflib import get_close_matches
from operator import eq

_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_MOST_LISTED = 12
_MOST_COMPARED = 300  # names; difflib is slow
_LONGEST_QUOTED = 200  # characters of an author's text that a help line repeats
_NEGATIONS = ("un", "in", "im", "dis", "non", "non_", "not_", "no_")
SINGLE_QUOTES = "the single quotes reached rulewright, as they do from cmd.exe; use double quotes instead"
# What people write for one of our words, though it is spelt nothing like it.
_SYNONYMS = {
    word: ours
    for ours, theirs in {
        "text": "description desc string str",
        "name": "title",
        "effect": "script code",
        "params": "parameters args arguments",
        "requires": "depends depends_on dependencies",
        "like": "extends based_on inherits copy",
        "add": "append",
        "expect": "assert",
        "number": "int integer float decimal",
        "flag": "bool boolean",
        "patch": "override overrides",
        "remove": "delete",
        "say": "print",
        "round_nearest": "round",
        "round_down": "floor",
        "round_up": "ceil ceiling",
        "remainder": "mod modulo",
        "min": "minimum",
        "max": "maximum",
    }.items()
    for word in theirs.split()
}


def printable(text: str) -> str:
    """Replaces the characters in users' text that would control a terminal."""
    return _CONTROLS.sub("\ufffd", text)


def capitalized(text: str) -> str:
    """Makes the first letter a capital. Unlike `str.capitalize`, it keeps the others, as in "max HP"."""
    return text[:1].upper() + text[1:]


def one_line(text: str) -> str:
    return printable(text).replace("\n", " ")


def abridged(text: str) -> str:
    """Shortens a long text for a help line, and marks the cut so that nobody copies it as if it were whole."""
    return text if len(text) <= _LONGEST_QUOTED else f"{text[:60]}…"


def display_width(text: str) -> int:
    """Returns how many columns a text takes in a terminal."""
    return sum(0 if unicodedata.combining(c) else 2 if unicodedata.east_asian_width(c) in "WF" else 1 for c in text)


def listing(words: Iterable[str], last: str = "and") -> str:
    items = list(words)
    return f"{', '.join(items[:-1])} {last} {items[-1]}" if len(items) > 1 else "".join(items)


def _opposites(word: str) -> set[str]:
    """Gives the words that are spelt nearly like this one and mean the reverse, such as `armed` for `unarmed`."""
    negated = {each for prefix in _NEGATIONS for each in (prefix + word, word.removeprefix(prefix))}
    swapped = {re.sub(rf"(?<![a-z]){a}(?![a-z])", b, word) for a, b in (("min", "max"), ("max", "min"))}
    return (negated | swapped) - {word}


def nearest(word: str, known: Iterable[str]) -> str | None:
    word, folded = word.casefold()[:80], {each.casefold(): each for each in known}
    if _SYNONYMS.get(word) in folded:
        return folded[_SYNONYMS[word]]
    opposites = _opposites(word)
    likely = [each for each in folded if each not in opposites]
    if len(likely) > _MOST_COMPARED:
        # A typo leaves the start or the end as it was: keep those that have the most of both.
        likely = [each for each in likely if each[:2] == word[:2] or each[-2:] == word[-2:]]
        likely.sort(key=lambda each: -sum(map(eq, each, word)) - sum(map(eq, each[::-1], word[::-1])))
        del likely[_MOST_COMPARED:]
    close = get_close_matches(word, likely, n=1, cutoff=0.66)
    return folded[close[0]] if close else None


def did_you_mean(word: str, known: Iterable[str], otherwise: str = "check the spelling") -> str:
    """Writes a help line that suggests the nearest name, or else lists the choices if they are few."""
    choices = list(dict.fromkeys(known))
    if near := nearest(word, choices):
        return f"did you mean `{near}`?"
    if 0 < len(choices) <= _MOST_LISTED:
        return "use " + listing((f"`{each}`" for each in choices), "or")
    return otherwise

"""Makes an id for something that is named in play."""

from __future__ import annotations

import re
import unicodedata

from rulewright.game.world.world import World
from rulewright.lang.name_resolution import GLOBALS
from rulewright.lang.syntax_errors import KEYWORDS
from rulewright.lang.vocabulary import fold
from rulewright.packs.rules import Rules

_LONGEST = 60  # characters in an id
# An apostrophe, and the invisible joiners of Persian and the Indic scripts, do not part two words.
_WITHIN_A_WORD = re.compile("['’\u200c\u200d]")


def id_from(name: str) -> str:
    """Makes an id of a name, as `cafe_guard` of "Café Guard". It is empty if the name has no letter.

    A name with no Latin letter keeps its own script: "Ярослав Мудрый" gives `ярослав_мудрый`.
    """
    plain = unicodedata.normalize("NFKD", fold(name)).encode("ascii", "ignore").decode()
    latin = re.sub(r"[^a-z0-9]+", "_", plain.replace("'", "")).lstrip("0123456789_").rstrip("_")[:_LONGEST]
    return latin or id_in_own_script(name)


def id_in_own_script(name: str) -> str:
    """Makes an id that keeps all of a name's letters, with their vowel signs and accents."""
    folded = _WITHIN_A_WORD.sub("", unicodedata.normalize("NFC", fold(name)))
    words = "".join(each if _is_part_of_id(each) else " " for each in folded.replace("_", " "))
    start = next((at for at, each in enumerate(words) if each.isalpha()), len(words))
    return "_".join(words[start:].split())[:_LONGEST]


def is_id(word: str) -> bool:
    """Says whether something in play may have this id: it is snake_case, in any script."""
    return word[:1].isalpha() and word == unicodedata.normalize("NFC", fold(word)) and all(map(_is_part_of_id, word))


def is_taken(rules: Rules, world: World, id: str) -> bool:
    """Says whether something in play, a live entry or a word of the language has this id."""
    return world.exists(id) or id in GLOBALS or id in KEYWORDS or any(id in kind.entries for kind in rules.live_kinds)


def _is_part_of_id(character: str) -> bool:
    return character == "_" or character.isalnum() or unicodedata.category(character) in ("Mn", "Mc")

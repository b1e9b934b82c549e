"""Reads a line: `ACTOR ACTION [VALUE…] [name=value…]`."""

from __future__ import annotations

import re
from typing import NamedTuple

from rulewright.diagnostics import did_you_mean
from rulewright.game.records import Item
from rulewright.game.state import Data
from rulewright.lang import limits
from rulewright.lang.faults import Invalid
from rulewright.lang.vocabulary import GM, Entry, Field, Kind, Vocabulary, fold

# Not shlex: a quote counts only where a value starts, so that "don't" is a word, and a backslash is a letter.
_WORD = re.compile(
    r"""(?:(?P<key>[\w.]+)\s*=\s*(?![\w.]+=))?
        (?:"(?P<double>(?:[^"]|"")*)"|“(?P<curly>[^”]*)”|'(?P<single>[^']*)'(?!\S)|(?P<bare>(?:,\s+(?![\w.]+=)|\s+,|\S)*))""",
    re.VERBOSE,
)


class Line(NamedTuple):
    actor: str
    action: Entry
    items: tuple[Item, ...]


def split(text: str) -> list[tuple[str, str]]:
    """The line's words, each with its name, or with "" if it is bare."""
    if len(text) > limits.TEXT_LENGTH:
        raise Invalid(f"this line is longer than {limits.TEXT_LENGTH:,} characters", "shorten it")
    words, at, text = [], 0, " ".join(text.split())
    while at < len(text):
        found = _WORD.match(text, at)
        assert found
        if (found["bare"] or "").startswith(('"', "“")):
            raise Invalid("a quote is never closed", 'end the text with "', found["bare"])
        quoted = found["double"] and found["double"].replace('""', '"')
        words.append((found["key"] or "", quoted or found["curly"] or found["single"] or found["bare"] or ""))
        at = found.end() + (text[found.end() : found.end() + 1] == " ")
    return words


def quoted(text: str) -> str:
    """Text as one value of a line."""
    plain = re.fullmatch(r"[^\s\"“'=][^\s=]*(?<!,)", text) and not text.startswith(",")
    return text if plain else '"' + text.replace('"', '""') + '"'


def find_live(word: str, kind: Kind, data: Data) -> str | None:
    """The live entry that a person means, by its id or its name."""
    roster: tuple[str, ...] = data.get(("@roster", kind.section), ())
    folded = fold(word).removeprefix(kind.section + ".")
    for id in (folded, kind.find(word)):
        if id and data.get((id, "@kind")) == kind.section:
            return id
    return next((id for id in roster if fold(data[id, "name"]) == folded), None)


def find_who(word: str, names: Vocabulary, data: Data) -> str:
    if fold(word) == GM:
        return GM
    if who := find_live(word, names.kinds["characters"], data):
        return who
    known = [*data.get(("@roster", "characters"), ()), GM]
    help = "start with who does it" if names.kinds["actions"].find(word) else did_you_mean(word, known)
    raise Invalid(f"there is no character called `{word}`", help, word, "characters")


def may_take(actor: str, action: Entry) -> bool:
    return action.setting("by", "character") in ("anyone", GM if actor == GM else "character")


def read_line(text: str, names: Vocabulary, data: Data, seat: str | None = None) -> Line:
    words = split(text)
    if len(words) < 2 or words[0][0] or words[1][0]:
        if words and not words[0][0]:
            find_who(words[0][1], names, data)
        raise Invalid("a line needs who does it and what they do", "write `ACTOR ACTION`, then any answers")
    actor, word = find_who(words[0][1], names, data), words[1][1]
    actions = names.kinds["actions"]
    id = actions.find(word)
    if id is None:
        known = [id for id, action in actions.entries.items() if may_take(actor, action)]
        raise Invalid(f"there is no action called `{word}`", did_you_mean(word, known, "`help` lists them"), word)
    named = [read_item(key, value, names, data, seat) for key, value in words[2:] if key]
    bare = [value for key, value in words[2:] if not key]
    return Line(actor, actions.entries[id], _fill(actions.entries[id], bare, named, names, seat))


def read_item(key: str, text: str, names: Vocabulary, data: Data, seat: str | None = None) -> Item:
    who, _, name = key.rpartition(".")
    if fold(name) not in names.answers:
        raise Invalid(f"nothing asks for `{name}`", did_you_mean(name, sorted(names.answers)), name)
    return Item(who and find_who(who, names, data), fold(name), text, None, seat)


def _fill(action: Entry, values: list[str], named: list[Item], names: Vocabulary, seat: str | None) -> tuple[Item, ...]:
    """Gives each bare value its parameter. An entry that has parameters of its own puts them next."""
    # Each is used once, or an entry whose parameter names that entry would never end.
    given = list(named)
    waiting: list[tuple[Field, bool]] = _with_last(action)
    filled = []
    while values and waiting:
        param, last = waiting.pop(0)
        if item := next((each for each in given if each.name == param.id), None):
            given.remove(item)
        else:
            # A text that comes last takes the rest of the line, so that a message needs no quotes.
            taken = len(values) if last and param.type.form == "text" else 1
            item, values = Item("", param.id, " ".join(values[:taken]), None, seat), values[taken:]
        filled.append(item)
        text = item.text
        kind = names.singulars[param.type.name] if param.type.form == "entry" else None
        if kind and kind.scripts and not kind.live:
            if not (id := kind.find(text)):
                raise Invalid(f"there is no {kind.singular} called `{text}`", did_you_mean(text, kind.entries), text)
            waiting = _with_last(kind.entries[id]) + waiting
    if values:
        takes = " ".join([action.id, *(id.upper() for id in action.params)])
        raise Invalid(
            f"`{values[0]}` is one value too many", f"write `{takes}`, and other answers as `name=value`", values[0]
        )
    return (*filled, *given)


def _with_last(entry: Entry) -> list[tuple[Field, bool]]:
    return [(param, at == len(entry.params)) for at, param in enumerate(entry.params.values(), 1)]

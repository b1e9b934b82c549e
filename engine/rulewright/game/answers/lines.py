"""Reads a line: `ACTOR ACTION [VALUE…] [name=value…]`."""

from __future__ import annotations

import re
from itertools import pairwise
from typing import NamedTuple

from rulewright.game.answers import word_grouping
from rulewright.game.answers.values import read_typed
from rulewright.game.answers.word_grouping import Word
from rulewright.game.directory import Directory
from rulewright.game.records import SuppliedAnswer
from rulewright.lang import limits
from rulewright.lang.errors import Invalid, suggestion
from rulewright.lang.text import compose, translatable
from rulewright.lang.types import NUMBER, TEXT
from rulewright.lang.vocabulary import GM, Entry, fold

# A character of a key, as in `प्रिया.fingers=2`. `\w` lacks vowel signs, so it has the ranges of the grammar's NAME.
KEY = r"[\w.\u0300-\u1fff\ua800-\uabff]"
# Not shlex: a quote counts only where a value starts, so that "don't" is a word, and a backslash is a letter.
_WORD = re.compile(
    rf"""(?=\S)(?:(?P<key>{KEY}+)\s*=\s*(?!{KEY}+=))?
        (?P<value>
            (?:"(?P<double>(?:[^"]|"")*)|“(?P<curly>[^”]*))(?P<closer>["”]?)
            |'(?P<single>[^']*)'(?!\S)
            |(?P<bare>(?:,\s+(?!{KEY}+=)|\s+,|\S)*)
        )""",
    re.VERBOSE,
)


class Line(NamedTuple):
    actor: str
    action: Entry
    items: tuple[SuppliedAnswer, ...]


def split(text: str) -> list[tuple[str, str]]:
    """Splits a line into its words, each with its name, or with "" if it is bare."""
    if len(text) > limits.TEXT_LENGTH:
        raise Invalid(
            compose("this line is longer than {limit} characters", limit=f"{limits.TEXT_LENGTH:,}"),
            translatable("shorten it"),
        )
    words = list(_WORD.finditer(" ".join(text.split())))
    if words and words[-1]["closer"] == "":
        value = words[-1]["value"]
        help = compose("end the text with {closer}", closer='"' if value[0] == '"' else "”")
        raise Invalid(translatable("a quote is never closed"), help, value.split()[0])
    return [(found["key"] or "", _unquoted(found)) for found in words]


def scan(text: str) -> list[Word]:
    """Splits a line that may be half typed into its words, each with its place. An open quote runs to the end."""
    return [Word(found["key"] or "", _unquoted(found), *found.span("value")) for found in _WORD.finditer(text)]


def _unquoted(found: re.Match[str]) -> str:
    return (found["double"] or "").replace('""', '"') or found["curly"] or found["single"] or found["bare"] or ""


def quoted(text: str) -> str:
    """Writes text as one value of a line."""
    plain = re.fullmatch(r"[^\s\"“'=][^\s=]*(?<!,)", text) and not text.startswith(",")
    return text if plain else '"' + text.replace('"', '""') + '"'


def find_who(word: str, known: Directory) -> str:
    if fold(word) == GM:
        return GM
    characters = known.names.kinds["characters"]
    if who := known.find(characters, word):
        return who
    ids = known.listed().ids(characters)
    near = suggestion(word, [*ids, GM]) if ids else translatable("there are none yet; a campaign lists its characters")
    help = translatable("start with who does it") if known.find(known.names.kinds["actions"], word) else near
    raise Invalid(compose("there is no character called `{word}`", word=word), help, word, "characters")


def may_take(actor: str, action: Entry) -> bool:
    return action.setting("by", "character") in ("anyone", GM if actor == GM else "character")


def _reject_quoted_line(text: str, known: Directory) -> None:
    """Raises Invalid for a line that a shell left in quotes. A line may still start with a name in quotes."""
    if len(text) < 2 or text[0] not in "\"'" or text[-1] != text[0]:
        return
    first = text[1:].partition(text[0])[0]
    if fold(first) != GM and not known.find(known.names.kinds["characters"], first):
        help = translatable(
            "leave them out; cmd.exe keeps the quotes after `echo`, and single quotes around an argument"
        )
        raise Invalid(translatable("the whole line is in quotes"), help)


def _reject_unquoted_text(slots: list[word_grouping.ParameterWords], known: Directory) -> None:
    """Raises Invalid where the second word of a text has been taken for the number after it, as in `Old Tom 3`."""
    for text, number in pairwise(slots):
        is_bare = text.words and not any(word.key for word in (*text.words, *number.words))
        if is_bare and (text.field.type, number.field.type) == (TEXT, NUMBER) and number.text.isalpha():
            try:
                read_typed(number.field.id, number.text, NUMBER, known)
            except Invalid as error:
                help = compose("write a text of several words in quotes: {text}", text=f'"{text.text} {number.text}"')
                raise Invalid(error.message, help, error.word) from None


def read_line(text: str, known: Directory, seat: str | None = None) -> Line:
    _reject_quoted_line(text.strip(), known)
    head, action, slots, left = word_grouping.read([Word(*word) for word in split(text)], known)
    actor = find_who(head[0].text, known) if head else GM
    if len(head) < 2:
        raise Invalid(
            translatable("a line needs who does it and what they do"),
            translatable("write `ACTOR ACTION`, then any answers"),
        )
    if action is None:
        word, actions = head[1].text, known.names.kinds["actions"]
        near = [id for id in known.listed().ids(actions) if may_take(actor, actions.entries[id])]
        raise Invalid(
            compose("there is no action called `{word}`", word=word),
            suggestion(word, near, translatable("`help` lists them")),
            word,
        )
    _reject_unquoted_text(slots, known)
    named = [read_item(word.key, word.text, known, seat) for word in left if word.key]
    items = [_item(slot, known, seat) for slot in slots if slot.words]
    for word in (word.text for word in left if not word.key):
        takes = " ".join([quoted(head[0].text), action.id, *(id.upper() for id in action.params)])
        raise Invalid(
            compose("`{word}` is one value too many", word=word),
            compose("write `{takes}`, and other answers as `name=value`", takes=takes),
            word,
        )
    return Line(actor, action, (*items, *named))


def read_item(key: str, text: str, known: Directory, seat: str | None = None) -> SuppliedAnswer:
    who, _, name = key.rpartition(".")
    if fold(name) not in known.names.answers:
        raise Invalid(
            compose("nothing asks for `{name}`", name=name), suggestion(name, sorted(known.names.answers)), name
        )
    return SuppliedAnswer(who and find_who(who, known), fold(name), text, None, seat)


def _item(slot: word_grouping.ParameterWords, known: Directory, seat: str | None) -> SuppliedAnswer:
    type, text, key = slot.field.type, slot.text, slot.words[0].key
    kind = word_grouping.takes_params(type, known.names)
    # The values after it cannot be read without it.
    if kind and text and fold(text) != "none" and not known.find_value(kind, text):
        raise Invalid(
            compose("there is no {kind} called `{text}`", kind=kind.singular, text=text),
            suggestion(text, known.suggestions(kind)),
            text,
        )
    return read_item(key, text, known, seat) if key else SuppliedAnswer("", slot.field.id, text, None, seat)

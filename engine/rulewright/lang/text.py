"""Text as data: a template with its values, in which an entry stays a reference until someone reads it."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple, TypeAlias

from rulewright.diagnostics import listing

PLACEHOLDER = re.compile(r"\{\{|\}\}|\{[^{}]*\}")
_WORD = re.compile(r"\w+|\S")
# "Guard 2" names a copy, and not the guard.
_NAME_GOES_ON = re.compile(r"\w| \d")


class Reference(NamedTuple):
    """An entry or an instance in a text. `name` is what it was called at the time, so a log needs no rules."""

    section: str
    id: str
    name: str

    @property
    def label(self) -> str:
        return f"{self.section}.{self.id}"


class Series(NamedTuple):
    """A list in a text, such as "a, b and c"."""

    items: tuple[TextValue, ...]
    conjunction: str = "and"


TextValue: TypeAlias = "str | int | Reference | Series"


class Text(str):
    """A string that keeps the template and the values that it was made from. To a script it is just text."""

    template: str
    values: tuple[TextValue, ...]

    @classmethod
    def of(cls, rendered: str, template: str, values: tuple[TextValue, ...]) -> Text:
        text = cls(rendered)
        text.template, text.values = template, values
        return text


def plain(value: Any) -> Any:
    """Gives a value of the language with every `Text` in it as an ordinary string."""
    if value.__class__ is Text:
        return str(value)
    return tuple(map(str, value)) if value.__class__ is tuple and Text in map(type, value) else value


def translatable(text: str) -> str:
    """Marks one of the engine's own texts for extraction. It is translated when someone reads it."""
    return text


def compose(template: str, /, **values: TextValue) -> Text:
    """Makes one of the engine's own texts, as in `compose("{who} leaves.", who=reference)`."""
    in_order = tuple(values[each[1:-1]] for each in PLACEHOLDER.findall(template))
    return Text.of(fill(template, in_order), template, in_order)


def worded(value: TextValue) -> Text:
    """Gives a value as a string that can still be translated."""
    return compose("{value}", value=value)


def fill(template: str, values: tuple[TextValue, ...]) -> str:
    """Puts the values in the place of the template's `{…}`, in order. With no values, the template is plain text."""
    if not values:
        return template
    left = iter(values)
    return PLACEHOLDER.sub(lambda found: found[0][0] if found[0] in ("{{", "}}") else render(next(left, "")), template)


def render(value: TextValue) -> str:
    """Gives a value as it reads in a sentence."""
    if isinstance(value, Reference):
        return value.name
    if isinstance(value, Series):
        return listing(map(render, value.items), value.conjunction) or "none"
    return str(value)


class NameIndex:
    """Finds the entries that an author names in plain words, as in `say("A Goblin appears.")`.

    Only the texts in `written` are searched, so that nothing which a player types can name an entry.
    """

    def __init__(self, references: Iterable[Reference], written: Iterable[str]) -> None:
        self._written = frozenset(written)
        self._found: dict[str, frozenset[str]] = {}
        self._by_first_word: dict[str, dict[str, set[str]]] = {}
        for each in sorted(references, key=lambda each: -len(each.name)):
            if first := _WORD.match(each.name):
                self._by_first_word.setdefault(first[0], {}).setdefault(each.name, set()).add(each.label)

    def labels_in(self, text: str) -> frozenset[str]:
        """Gives the labels of the entries that one of the packs' own texts names."""
        if text not in self._written:
            return frozenset()
        if text not in self._found:
            self._found[text] = frozenset(self.search(PLACEHOLDER.sub("|", text)))
        return self._found[text]

    def search(self, text: str) -> Iterator[str]:
        """Yields the labels of the names in any text. Where two names overlap, the longer counts."""
        end = 0
        for word in _WORD.finditer(text):
            for name, labels in self._by_first_word.get(word[0], {}).items() if word.start() >= end else ():
                if text.startswith(name, word.start()) and not _NAME_GOES_ON.match(text, word.start() + len(name)):
                    end = word.start() + len(name)
                    yield from labels
                    break


def mentions(value: TextValue, index: NameIndex | None = None) -> frozenset[str]:
    """Gives the labels of the entries that a text refers to. With an index, also those named in plain words."""
    found, waiting = set[str](), [value]
    for each in waiting:
        if isinstance(each, Reference):
            found.add(each.label)
        elif isinstance(each, Series):
            waiting += each.items
        elif isinstance(each, Text):
            waiting += (each.template, *each.values)
        elif index and isinstance(each, str):
            found |= index.labels_in(each)
    return frozenset(found)

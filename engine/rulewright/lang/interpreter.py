"""The part of a runtime that needs no game: the step budget, the call stack, and what a value is and is called."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from rulewright.lang import limits
from rulewright.lang.dice_values import is_dice_value
from rulewright.lang.runtime import EnumerationHooks, WorldAccess
from rulewright.lang.script import Script, out_of_steps
from rulewright.lang.text import Reference, Series, TextValue, compose, render, translatable
from rulewright.lang.types import CONDITION, ROW_OF, TEXT, Form, Type
from rulewright.lang.vocabulary import GM, Entry, Field, Kind, Vocabulary, name_from

_CLASSES = {Form.NUMBER: int, Form.FLAG: bool, Form.LIST: tuple, Form.MAP: tuple, Form.RANGE: range, Form.RECORD: dict}
# Looking a member up in an enum is slow, and these are on the path of every script.
_ENTRY, _EITHER, _WORD, _LIST, _ACTIVE, _TEXT = Form.ENTRY, Form.EITHER, Form.WORD, Form.LIST, Form.ACTIVE, Form.TEXT
_DICE = Form.DICE


class Interpreter:
    """Runs scripts against a world. A game adds its mechanics, questions and chance to this."""

    def __init__(self, names: Vocabulary, world: WorldAccess, stored: Mapping[tuple[str, str], Any]) -> None:
        self.names = names
        self.world = world
        self.stored = stored
        self.steps = limits.STEPS
        self.stack: list[Script] = []
        self.counter: EnumerationHooks | None = None

    def spend(self, steps: int) -> None:
        """Charges work to the step budget, and stops the script once that is used up."""
        self.steps -= steps
        if self.steps < 0:
            raise out_of_steps()

    def default(self, field: Field) -> Any:
        script = field.scripts.get("default")
        return script(self) if script else field.type.empty

    def is_a(self, value: Any, type: Type) -> bool:
        form = type.form
        if form is _ENTRY:
            kind = self.names.singulars[type.name]
            if not isinstance(value, str):
                return False
            return self.world.section_of(value) == kind.section if kind.live else value in kind.entries
        if form is _EITHER:
            return any(self.is_a(value, member) for member in type.members)
        if form is _WORD:
            return value in type.words
        if form is _DICE:
            return isinstance(value, str) and is_dice_value(value)
        return value.__class__ is _CLASSES[form] if form in _CLASSES else isinstance(value, str)

    def entry_of(self, kind: Kind, id: Any) -> Entry | None:
        """Gives the entry whose scripts, triggers and modifiers `id` has: its own, or the one that it is a copy of."""
        return kind.entries.get((kind.live and self.world.model_of(id)) or id)

    def words(self, value: Any, type: Type, last: str = "and") -> str:
        """Gives a value as it reads in a sentence."""
        return render(self.describe(value, type, last))

    def describe(self, value: Any, type: Type, last: str = "and") -> TextValue:
        """Gives a value as it stands in a message, where an entry is a reference."""
        if value is None:
            return "none"
        if isinstance(value, int):
            return ("yes" if value else "no") if isinstance(value, bool) else value
        form = type.form
        if isinstance(value, tuple) and form is _LIST:
            self.spend(len(value) >> 2)
            return Series(tuple([self.describe(item, type.item) for item in value]), last)
        if isinstance(value, tuple) and form is Form.MAP:
            self.spend(len(value))
            pairs = ([self.describe(*each) for each in zip(pair, type.members, strict=True)] for pair in value)
            return Series(tuple(compose("{key} {value}", key=key, value=mapped) for key, mapped in pairs), last)
        if isinstance(value, dict) and type.name.startswith(ROW_OF):
            return self.describe(value["text"], TEXT)
        if not isinstance(value, str):
            return range_words(value) if isinstance(value, range) else str(type)
        if form is _TEXT:
            return value
        if type.labels and value in type.words:
            return type.labels[type.words.index(value)]
        if form is _ACTIVE:
            value, type = value.partition("#")[0], CONDITION
        for member in type.alternatives:
            if member.form is _ENTRY and (kind := self.names.singulars.get(member.name)):
                if kind.live and value == GM:
                    return translatable("the GM")
                if kind.live and (name := self.world.name(value)) is not None:
                    return Reference(self.world.section_of(value) or kind.section, value, name)
                if value in kind.entries:
                    return Reference(kind.section, value, kind.entries[value].name)
        return name_from(value) if type.form is _ENTRY else str(value).replace("_", " ")


def range_words(numbers: range) -> str:
    low, high = numbers.start, numbers.stop - 1
    if high >= limits.NUMBER:
        return compose("{low} or more", low=low)
    if low <= -limits.NUMBER:
        return compose("{high} or less", high=high)
    return str(low) if low == high else compose("{low} to {high}", low=low, high=high)

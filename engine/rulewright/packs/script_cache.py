"""Spares a later link the work of checking again the scripts that an earlier one found to be sound.

Closures hold the entries and fields of their own link, so they are never shared. What is kept is a `CheckedScript`:
plain data that says what compiling found. It is used again while each word of the script means what it meant then,
and the script is then compiled only when it first runs, against the new link.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any
from weakref import WeakKeyDictionary

from rulewright.diagnostics import Report, Source
from rulewright.lang.compiler import Compiler, Given
from rulewright.lang.runtime import Env
from rulewright.lang.script import Passage, Script
from rulewright.lang.typed_tree import TypedNode
from rulewright.lang.types import NOTHING, Form, Type
from rulewright.lang.vocabulary import Field, Kind, Signature, Vocabulary
from rulewright.packs.nodes import Node

# The sets and lists of the vocabulary that compiling adds to.
_NOTED = ("fields_read", "narrowed", "announced", "awaited", "written_texts", "inline_questions")
# `play` reads what the scripts before it ask for, `roll_on` marks tables, and `cancel` notes its place in the file.
_ALWAYS_COMPILED = frozenset({"play", "roll_on", "cancel"})
_WORD = re.compile(r"\w+")

Compile = Callable[[Compiler], Script]


class Meanings:
    """All that the compiler can learn from one link's declarations, as plain data.

    Each of `facts` starts with the word through which a script comes upon it. A script may come upon a kind without
    naming it, so `kinds` are compared for every script.
    """

    def __init__(self, names: Vocabulary) -> None:
        self.facts = frozenset(_facts(names))
        self.kinds = {kind.singular: _traits(kind) for kind in names.kinds.values()}
        self.live = [kind.singular for kind in names.kinds.values() if kind.live]

    def changed_words(self, earlier: Meanings) -> set[str] | None:
        """Returns the words that meant something else in an earlier link, or None if any script may be affected."""
        if self.live != earlier.live or any(self.kinds.get(id, was) != was for id, was in earlier.kinds.items()):
            return None
        return {fact[0] for fact in self.facts ^ earlier.facts}


def _traits(kind: Kind) -> tuple[object, ...]:
    templates = kind.declaration and bool(kind.declaration.setting("templates"))
    has_ranges = any(field.type.form == Form.RANGE for field in kind.fields.values())
    return kind.section, kind.held, kind.single, kind.makes_stats, kind.stat_type, templates, has_ranges


def _shapes(fields: Mapping[str, Field]) -> tuple[tuple[Any, ...], ...]:
    return tuple([(id, field.type, *field.spec) for id, field in fields.items()])


def _signature_shape(signature: Signature | None) -> object:
    return signature and (_shapes(signature.given), signature.returns)


def _facts(names: Vocabulary) -> Iterator[tuple[Any, ...]]:
    yield "mode", names.mode
    yield "spend", *(id for kind in names.kinds.values() if kind.makes_stats for id in kind.entries)
    yield from names.options.items()
    yield from ((label.partition(".")[2], label) for label in names.added)
    for id, fields in names.records.items():
        yield id, (shapes := _shapes(fields))
        yield from ((*shape, "record", id) for shape in shapes)
    for section, kind in names.kinds.items():
        yield section, bool(kind.declaration), () if kind.live else tuple(kind.entries)
        yield kind.singular, section, kind.singular in names.singulars
        yield from ((*shape, "kind", section) for shape in _shapes(kind.fields))
        for id, signature in kind.scripts.items():
            yield id, section, _signature_shape(signature)
            yield from ((name, section, id) for name in signature.given)
        for id, entry in kind.entries.items():
            shapes = _shapes(entry.fields) if entry.fields else ()
            yield id, section, entry.pack, shapes, _signature_shape(entry.signature)
            if section == "conditions":
                yield from ((*shape, "condition", id) for shape in shapes)


@dataclass(slots=True)
class CheckedScript:
    """What compiling a script found, with what it was compiled against. It holds nothing of a link or of a file."""

    inputs: tuple[object, ...]
    meanings: Meanings
    words: frozenset[str]
    tags: set[str]
    locals: int
    type: Type
    uses: frozenset[str]
    root: TypedNode
    notes: dict[str, Any]


# By file, and then by a script's place and label.
_checked: WeakKeyDictionary[Source, dict[tuple[int, str], CheckedScript]] = WeakKeyDictionary()


class CachingCompiler(Compiler):
    """The compiler of one link. It keeps nothing from a file's first link, since many commands make no second."""

    def __init__(self, names: Vocabulary, report: Report) -> None:
        super().__init__(names, report)
        self._plain = Compiler(names, report)
        self._by_source: dict[Source, dict[tuple[int, str], CheckedScript] | None] = {}
        self._changed_since: dict[Meanings, set[str] | None] = {}

    def script(self, label: str, parts: Sequence[Passage], given: Given, returns: Type = NOTHING) -> Script:
        if len(parts) > 1:
            return super().script(label, parts, given, returns)
        inputs = ("script", returns, *given.items())
        return self._cached(label, parts[0], inputs, lambda plain: plain.script(label, parts, given, returns))

    def expression(self, label: str, passage: Passage, given: Given, wanted: Type | None = None) -> Script:
        inputs = ("expression", wanted, *given.items())
        return self._cached(label, passage, inputs, lambda plain: plain.expression(label, passage, given, wanted))

    def text(self, label: str, passage: Passage, given: Given) -> Script:
        return self._cached(label, passage, ("text", *given.items()), lambda plain: plain.text(label, passage, given))

    @cached_property
    def _meanings(self) -> Meanings:
        return Meanings(self.names)

    def _cached(self, label: str, passage: Passage, inputs: tuple[object, ...], compile: Compile) -> Script:
        source = passage.source
        if source not in self._by_source:
            self._by_source[source] = _checked.get(source)
            _checked.setdefault(source, {})
        kept = self._by_source[source]
        if kept is None or not isinstance(passage, Node):
            return compile(self._plain)
        key, inputs = (passage.start, label), (passage.text, self.names.sees.get(source.pack), *inputs)
        checked = kept.get(key)
        if checked and checked.inputs == inputs and self._still_holds(checked):
            return self._deferred(label, passage, checked, compile)
        script, checked = self._check(passage, inputs, compile)
        if checked:
            kept[key] = checked
        return script

    def _still_holds(self, checked: CheckedScript) -> bool:
        if checked.meanings not in self._changed_since:
            self._changed_since[checked.meanings] = self._meanings.changed_words(checked.meanings)
        changed = self._changed_since[checked.meanings]
        # Tags are not among the meanings, since a field's default can add one while scripts are being compiled.
        return (
            changed is not None
            and changed.isdisjoint(checked.words)
            and self.names.tags.keys() & checked.words == checked.tags
        )

    def _check(self, node: Node, inputs: tuple[object, ...], compile: Compile) -> tuple[Script, CheckedScript | None]:
        """Compiles a script with the vocabulary's collections emptied, to see what this one script adds to them."""
        names, told = self.names, self.report.count
        before = {key: getattr(names, key) for key in _NOTED}
        added = {key: type(collection)() for key, collection in before.items()}
        vars(names).update(added)
        script = compile(self._plain)
        vars(names).update(before)
        notes = {key: items for key, items in added.items() if items}
        _add_notes(names, notes)
        # A tag in quotes may be several words.
        words = frozenset([*_WORD.findall(node.text), *(tag for tag in names.tags if tag in node.text)])
        # A script that may wait for any event depends on all of them, though it names none.
        awaits_any = names.entries("events").keys() <= added["awaited"]
        if self.report.count > told or words & _ALWAYS_COMPILED or awaits_any:
            return script, None
        tags, locals, root = names.tags.keys() & words, len(script.blank), script.typed[0][1]
        return script, CheckedScript(inputs, self._meanings, words, tags, locals, script.type, script.uses, root, notes)

    def _deferred(self, label: str, node: Node, checked: CheckedScript, compile: Compile) -> Script:
        names = self.names

        def first_run(env: Env) -> Any:
            report = Report()
            body = compile(Compiler(replace(names, scripts=[], inline_questions=[]), report)).body
            assert not report.error_count, f"`_facts` leaves out something that {label} depends on"
            script.body = body
            return body(env)

        script = Script(label, node, first_run, checked.locals, checked.type, checked.uses)
        script.typed = ((node, checked.root),)
        names.scripts.append(script)
        _add_notes(names, checked.notes)
        return script


def _add_notes(names: Vocabulary, notes: dict[str, Any]) -> None:
    for key, items in notes.items():
        collection = getattr(names, key)
        (collection.update if isinstance(collection, set) else collection.extend)(items)

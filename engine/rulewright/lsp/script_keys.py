"""Finds the keys under which scripts are written, so that an editor can colour them."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from rulewright.diagnostics import Report
from rulewright.lang.compiler import Compiler
from rulewright.lang.script import Passage, Script
from rulewright.lang.types import Type
from rulewright.lang.vocabulary import Vocabulary
from rulewright.packs.compile_scripts import ScriptCompiler
from rulewright.packs.nodes import Node

# Keys that have a script as their value, or as each value below them, whatever the packs declare.
ALWAYS = ("effect", "expect")
PARENTS = ("when", "when_anyone", "modifiers")


class _KeyRecorder(Compiler):
    def __init__(self, names: Vocabulary) -> None:
        super().__init__(names, Report())
        self.keys: set[str] = set()

    def _record(self, passages: Sequence[Passage]) -> None:
        self.keys.update(each.key.text for each in passages if isinstance(each, Node) and each.key)

    def script(self, label: str, parts: Sequence[Passage], given: Mapping[str, Type], *more: Any) -> Script:
        self._record(parts)
        return super().script(label, parts, given, *more)

    def expression(self, label: str, passage: Passage, given: Mapping[str, Type], wanted: Type | None = None) -> Script:
        self._record([passage])
        return super().expression(label, passage, given, wanted)


def script_keys(names: Vocabulary) -> set[str]:
    """Returns the keys that hold a script or a formula somewhere in the linked packs. It compiles them all again."""
    scripts = ScriptCompiler(names, Report())
    scripts.compiler = recorder = _KeyRecorder(names)
    scripts.compile_all()
    return {*recorder.keys, *(key for kind in names.kinds.values() for key in kind.scripts)}

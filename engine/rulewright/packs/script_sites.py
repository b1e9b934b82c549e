"""Lists where the scripts of linked packs stand and what each is given, without compiling any."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from rulewright.diagnostics import Report
from rulewright.lang.compiler import Compiler, Given
from rulewright.lang.script import Passage, Script
from rulewright.lang.types import NOTHING, UNKNOWN, Type
from rulewright.lang.vocabulary import Entry, Vocabulary
from rulewright.packs.compile_scripts import ScriptCompiler


class ScriptSite(NamedTuple):
    """Describes how a passage is compiled: as a `block` of statements, a `value` or a `text`."""

    form: str
    given: Given
    wanted: Type | None = None
    passage: Passage | None = None


class _SiteRecorder(Compiler):
    """Records each passage that it is asked to compile, and gives back a script that does nothing."""

    def __init__(self, names: Vocabulary) -> None:
        super().__init__(names, Report())
        self.sites: list[ScriptSite] = []

    def _record(self, form: str, label: str, parts: Sequence[Passage], given: Given, wanted: Type | None) -> Script:
        self.sites += [ScriptSite(form, given, wanted, part) for part in parts]
        return Script(label, parts[0], lambda env: None, 0, wanted or UNKNOWN, frozenset())

    def script(self, label: str, parts: Sequence[Passage], given: Given, returns: Type = NOTHING) -> Script:
        return self._record("block", label, parts, given, returns)

    def expression(self, label: str, passage: Passage, given: Given, wanted: Type | None = None) -> Script:
        return self._record("value", label, [passage], given, wanted)

    def text(self, label: str, passage: Passage, given: Given) -> Script:
        return self._record("text", label, [passage], given, None)


def script_sites(names: Vocabulary, only: Entry | None = None) -> list[ScriptSite]:
    """Lists the site of every script, or of those of `only` one entry.

    This spoils `names` for play, so give it rules that were linked for this use.
    """
    scripts = ScriptCompiler(names, Report())
    scripts.compiler = recorder = _SiteRecorder(names)
    if only:
        scripts.entry(names.kinds[only.section], only)
    else:
        scripts.compile_all()
    return recorder.sites

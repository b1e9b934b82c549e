"""Warns where a stat is read with its modifiers and that value is stored in it, which makes a bonus permanent."""

from __future__ import annotations

import re
from collections.abc import Hashable
from typing import NamedTuple

from rulewright.checking.script_index import MAX_CHAIN, Callee, ScriptIndex, Site, returned, roots
from rulewright.diagnostics import Report
from rulewright.lang.script import Script
from rulewright.lang.typed_tree import VARIES, TypedNode
from rulewright.lang.types import Form

# Says which value an expression is: where it starts, and then the fields that lead on from there.
# It starts at `(script, name)` for a name that a script is given.
_Path = tuple[Hashable, ...]
_ASSIGNS = re.compile(r"(?:\.(\w+)|\])\s*=(?!=)")
_MOST_INPUTS = 50  # of one value, so that procedures which call one another cannot multiply them without end


class _Input(NamedTuple):
    """Something that a value is worked out from: a stat of `owner`, or with no `stat` a given name itself."""

    owner: _Path
    stat: _Path | None = None


class _Write(NamedTuple):
    site: Site
    place: str
    target: _Input
    inputs: frozenset[_Input]


class WriteBacks:
    """Follows modified stats through locals, formulas and calls, to the assignments that store them."""

    def __init__(self, index: ScriptIndex, report: Report) -> None:
        self.index, self.report = index, report
        kinds = index.rules.live_kinds
        self._modified = {id for kind in kinds for id, stat in kind.fields.items() if stat.modified}
        self._known: dict[TypedNode, frozenset[_Input]] = {}
        self._depth = 0

    def check(self) -> None:
        waiting = [write for script in self.index.scripts for write in self._writes(script)] if self._modified else []
        seen: set[Hashable] = set()
        for write in waiting:
            script = write.site.script
            if write.target in write.inputs:
                self._report(write)
            elif (key := (script, write.target, write.inputs)) not in seen and len(seen) < _MOST_INPUTS**2:
                seen.add(key)
                # Whether it is the same stat of the same character may depend on what the caller passes.
                for call, arguments in self.index.callers(script) if write.inputs else ():
                    callee = Callee(script, arguments)
                    target = self._rebased(write.target, callee)
                    waiting.append(_Write(call, write.place, target, self._passed(write.inputs, callee)))

    def _report(self, write: _Write) -> None:
        message = f"`{write.place}` is set from its own value with modifiers, which makes a bonus or penalty permanent"
        help = f"change it with `+=` or `-=`, or read it before modifiers, as in `base({write.place})`"
        self.report.warn("modifier-stored", write.site.span, message, help)

    def _writes(self, script: Script) -> list[_Write]:
        found = []
        for root in roots(script):
            if not any(not id or id in self._modified for id in _ASSIGNS.findall(root.passage.text)):
                continue
            for site in root.walk():
                if (site.form, site.word) != ("assign", "=") or (place := site.target).form == "name":
                    continue
                if target := self._stat(site, place.form, place.word):
                    words = site.passage.text[place.start : place.end][:60]
                    # The compiler reads `who.stat` without modifiers inside an assignment to just those words.
                    inputs = self._inputs(site.parts[-1], words if place.form == "field" else "")
                    found.append(_Write(site, words, target, inputs))
        return found

    def _stat(self, site: Site, form: str, word: str) -> _Input | None:
        """Identifies the `who.stat` or `who[stat]` whose halves are the first parts of `site`, if it is modified."""
        owner = site.parts[0]
        if form == "field":
            modified = any(stat.modified for stat in self.index.fields(owner, word))
            return _Input(self._path(owner), (word,)) if modified else None
        if owner.node.type.form == Form.MAP:
            return None
        key = self.index.resolved(site.parts[1])
        kinds = self.index.names.kinds_of(key.node.type)
        ids = [id for kind in kinds for id in kind.entries] if key.node.value is VARIES else [key.node.value]
        return _Input(self._path(owner), self._path(key)) if self._modified.intersection(ids) else None

    def _path(self, site: Site) -> _Path:
        fields: list[str] = []
        while (site := self.index.resolved(site)).form == "field" and site.node.parts:
            fields.insert(0, site.word)
            site = site.parts[0]
        if site.node.value is not VARIES:
            return (site.node.value, *fields)
        if site.form == "name":
            return ((site.script, site.word) if site.node.slot else site.word, *fields)
        return (site.node, *fields)

    def _inputs(self, site: Site, unmodified: str = "") -> frozenset[_Input]:
        """Returns what flows into a value. What only chooses between values, as the test of an `if` does, does not."""
        if site.node not in self._known and self._depth < 3 * MAX_CHAIN:
            self._known[site.node] = frozenset()
            self._depth += 1
            found = self._own_inputs(site, unmodified)
            self._depth -= 1
            self._known[site.node] = frozenset(found if len(found) <= _MOST_INPUTS else ())
        return self._known.get(site.node, frozenset())

    def _own_inputs(self, site: Site, unmodified: str) -> set[_Input]:
        index, found = self.index, set[_Input]()
        if site.form == "name" and site.node.slot:
            statements, given = index.assigned(site)
            found.update([_Input(((site.script, site.word),))] * given)
            return found.union(*(self._inputs(each.parts[0 if each.form == "each" else -1]) for each in statements))
        if site.form in ("field", "index") and site.node.parts:
            if site.text != unmodified and (stat := self._stat(site, site.form, site.word)):
                found.add(stat)
            for formula in (each.scripts["formula"] for each in index.stats_read(site) if each.derived):
                for value in (part for root in roots(formula) for part in root.parts):
                    found |= self._passed(self._inputs(value), Callee(formula, {"self": site.parts[0]}))
            return found
        if callees := index.callees(site):
            for argument in site.parts:
                self._inputs(argument, unmodified)
            values = ((value, callee) for callee in callees[:MAX_CHAIN] for value in returned(callee.script))
            return found.union(*(self._passed(self._inputs(value), callee) for value, callee in values))
        if index.function(site) in ("base", "ask", "roll", "faces"):
            return found
        parts = site.parts[1:] if site.form == "choice" else site.parts[:1] if site.form == "where" else site.parts
        kept = (part for part in parts if part.node.type.form != Form.FLAG or site.node.type.form == Form.FLAG)
        return found.union(*(self._inputs(part, unmodified) for part in kept))

    def _passed(self, inputs: frozenset[_Input], callee: Callee) -> frozenset[_Input]:
        """Restates the inputs of a value in a called script in the terms of its caller."""
        found: set[_Input] = set()
        for each in inputs:
            if each.stat:
                found.add(self._rebased(each, callee))
            elif argument := _argument_for(each.owner, callee):
                found |= self._inputs(argument)
        return frozenset(found)

    def _rebased(self, stat: _Input, callee: Callee) -> _Input:
        def rebased(path: _Path) -> _Path:
            argument = _argument_for(path, callee)
            return (*self._path(argument), *path[1:MAX_CHAIN]) if argument else path

        return _Input(rebased(stat.owner), stat.stat and rebased(stat.stat))


def _argument_for(path: _Path, callee: Callee) -> Site | None:
    return next((site for name, site in callee.arguments.items() if path[0] == (callee.script, name)), None)

"""Forgets the piles, and the lists of what was drawn, that a line will not read again.

Each order of cards leaves another deck and other discards, so the paths of a draw would never meet. Two things are
therefore assumed until they prove false: that a pile is dead once the procedure that drew from it has returned, and
that an assignment to a list of such items is dead. A dead stat holds `FORGOTTEN`. To read that starts the count again
without the assumption behind it, so a count that finishes has never depended on what it forgot.
"""

from __future__ import annotations

from collections.abc import Hashable
from functools import cached_property
from typing import Any, NamedTuple, NoReturn

from rulewright.analysis.budget import RestartCount
from rulewright.analysis.sandbox import AnalysisRun
from rulewright.analysis.snapshots import FORGOTTEN, ReadTrackingState, ScriptSnapshot
from rulewright.game.world.state import Key, field_changes
from rulewright.lang.script import Script
from rulewright.lang.side_effects import has_effect
from rulewright.lang.syntax_tree import Tree
from rulewright.lang.types import Form
from rulewright.lang.vocabulary import Field

# A write runs none of these scripts of a stat.
_NOT_RUN_BY_A_WRITE = {"default", "on_start", "prompt"}


class _Assumption(NamedTuple):
    """That a stat is dead after an assignment in a script, or else after the whole script."""

    stat: str
    script: Script
    assignment: Tree | None = None


class DeadPiles:
    """Keeps the assumptions of one count. Unless it is `enabled`, it makes none."""

    def __init__(self, run: AnalysisRun, enabled: bool) -> None:
        assert isinstance(run.world.stored, ReadTrackingState)
        self.run, self.data = run, run.world.stored
        self.data.on_forgotten = self._revive
        stats = [stat for kind in run.rules.live_kinds for stat in kind.fields.values()] if enabled else []
        lists = [stat for stat in stats if stat.type.form == Form.LIST]
        items = [stat.type.item for stat in lists if stat.type.name == "pile"]
        self._lists = {stat.id for stat in lists if stat.type.item in items}
        self._procedures = {entry.scripts.get("effect") for entry in run.names.entries("procedures").values()}
        # The procedures that are counted apart because they make the last draw from a pile.
        self.last_drawers: set[Script] = set()
        self._disproved: set[Script] = set()
        self._holds: dict[Hashable, bool] = {}
        self._forgotten_by: dict[Key, _Assumption] = {}
        # For each owner, the keys that its bounds read, and all that they depended on when they last changed nothing.
        self._settled: dict[str, tuple[tuple[Key, ...], Any]] = {}

    def last_drawer(self, pile: Field) -> int | None:
        """Gives the place on the stack of the innermost procedure after which a pile is taken to be dead."""
        if pile.id in self._lists:
            stack = self.run.stack
            for at in reversed(range(len(stack))):
                if stack[at] in self._procedures and self._holds.get((pile.id, stack[at], None), True):
                    return at
        return None

    def discard_disproved(self) -> set[Script]:
        """Gives the last drawers that turned out to be none, and stops treating them so."""
        disproved, self._disproved = self._disproved, set()
        self.last_drawers -= disproved
        return disproved

    def call(self, script: Script, given: list[Any]) -> Any:
        """Runs a procedure, and forgets what is dead after it."""
        journal = self.run.world.journal
        mark = len(journal.entries)
        value = script(self.run, *given)
        if script in self.last_drawers:
            for who, stat, _, new in field_changes(journal.changes(mark)):
                if stat in self._lists and new is not FORGOTTEN and self._holds.get((stat, script, None), True):
                    self._forget((who, stat), _Assumption(stat, script))
        return value

    def skips(self, assignment: Tree, who: str, stat: Field) -> bool:
        """Forgets a stat in place of an assignment to it, if that is dead. Says whether it did."""
        if stat.id not in self._lists:
            return False
        run, key = self.run, (who, stat.id)
        assumption = _Assumption(stat.id, run.stack[-1], assignment)
        if (holds := self._holds.get(assumption)) is None:
            holds = self._holds[assumption] = self._only_stores(stat, assumption.script, assignment)
        # A stat that is absent has yet to work out its default.
        if not holds or key not in self.data:
            return False
        if self.data.values_of((key,))[0] is not FORGOTTEN:
            self._forget(key, assumption)
        # A write fits the owner's other stats to their bounds, but only if it changes something, which is not known.
        if self.settle(who, stat):
            self._give_up(assumption)
        return True

    def settle(self, who: str, written: Field) -> bool:
        """Fits an owner's stats to their bounds after a write, and says whether that changed any.

        A card that moves seldom moves a bound, so the bounds are not worked out again while what they read is the same.
        """
        run, data, entries = self.run, self.data, self.run.world.journal.entries
        mark = len(entries)
        if written.id not in self._lists or not self._bounds_only_read:
            run.stats.settle(who, written)
            return len(entries) > mark
        keys, inputs = self._settled.get(who, ((), None))
        if inputs != self._inputs(keys):
            outer, data.read = data.read, set()
            try:
                run.stats.settle(who, written)
            finally:
                keys, data.read = tuple(data.read), outer
                outer.update(keys)
            if len(entries) > mark:
                return True
            self._settled[who] = keys, self._inputs(keys)
        data.read.update(keys)
        return False

    def _inputs(self, keys: tuple[Key, ...]) -> Any:
        attempt = self.run.attempt
        return self.data.values_of(keys), attempt.snapshot(), tuple(attempt.result.values())

    @cached_property
    def _bounds_only_read(self) -> bool:
        stats = [stat for bounded in self.run.rules.dynamic_bounds.values() for stat in bounded]
        scripts = [stat.scripts[key] for stat in stats for key in ("min", "max") if key in stat.scripts]
        return not any(has_effect(root, self.run.names) for script in scripts for _, root in script.typed)

    def leaves_no_pile(self, snapshot: ScriptSnapshot) -> bool:
        """Says whether a part has forgotten some list of items, and every one that it changed."""
        changes = field_changes((key, None, new) for key, new in snapshot.changes)
        return {new is FORGOTTEN for _, stat, _, new in changes if stat in self._lists} == {True}

    def _only_stores(self, stat: Field, script: Script, assignment: Tree) -> bool:
        if stat in self.run.rules.instance_stats or not stat.scripts.keys() <= _NOT_RUN_BY_A_WRITE:
            return False
        nodes = [node for _, root in script.typed for node in root.walk() if node.tree is assignment]
        return bool(nodes) and not any(has_effect(part, self.run.names) for node in nodes for part in node.parts)

    def _forget(self, key: Key, assumption: _Assumption) -> None:
        self.run.world.journal.put(key, FORGOTTEN)
        self._forgotten_by[key] = assumption

    def _revive(self, key: Key) -> NoReturn:
        self._give_up(self._forgotten_by[key])

    def _give_up(self, assumption: _Assumption) -> NoReturn:
        self._holds[assumption] = False
        if assumption.assignment is None:
            self._disproved.add(assumption.script)
        raise RestartCount

"""Measures how much of one entry a line uses: its scripts, its modifiers and its fields."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from rulewright.analysis.entry_overrides import ReadTrackingValues
from rulewright.lang.script import Script
from rulewright.lang.types import Form
from rulewright.lang.vocabulary import Entry
from rulewright.packs.rules import Rules
from rulewright.scenarios.smoke.entry_runner import scripts_of

# How fully a line has used an entry.
UNUSED, READ, RAN, TOOK_EFFECT = range(4)


class UseTracker:
    """Instruments an entry, so the rules must be the caller's own copy, linked with `reached` set.

    `most` is the fullest use that the entry's own text allows.
    """

    def __init__(self, rules: Rules, entry: Entry) -> None:
        self._entry, self._reached = entry, rules.names.reached if rules.names.reached is not None else {}
        # The scripts that have run, each with the use that this counts as, and the fields that have been read.
        self._ran: dict[Script, int] = {}
        self._read: set[str] = set()
        kind = rules.names.kinds[entry.section]
        levels = {each: READ for each in rules.names.scripts if f"{each.label}.".startswith(f"{entry.label}.")}
        levels |= {each.amount: READ for modifiers in entry.modifiers.values() for each in modifiers}
        levels |= dict.fromkeys(scripts_of(kind, entry), RAN)
        if entry.section == "events":
            levels |= {trigger.script: RAN for trigger in rules.triggers.get(entry.id, ())}
        main = next(iter(kind.scripts), "effect")
        if main in entry.scripts:
            levels[entry.scripts[main]] = TOOK_EFFECT
        elif main in kind.scripts and (default := kind.scripts[main].default):
            # Every entry of the kind shares this script, so it counts only when it is given this one.
            self._track(default, TOOK_EFFECT, self._is_given)
        for script, level in levels.items():
            self._track(script, level, lambda frame: True)
        self._scripts = list(levels)
        # An entry with no script does its work through the fields that its author filled in.
        written = [each for id, each in kind.fields.items() if entry.node.get(id) and not kind.live]
        self._fields = {each.id for each in written if each.type.form != Form.TEXT and each.type.item.name != "tag"}
        if max(levels.values(), default=UNUSED) >= RAN:
            self._fields.clear()
        self.most = max(RAN if self._fields else READ if kind.declaration else UNUSED, *levels.values(), UNUSED)
        entry.values = ReadTrackingValues(entry.values, self._read)

    def _is_given(self, frame: list[Any]) -> bool:
        ids = [each for each in frame[1:] if isinstance(each, str)]
        return self._entry.id in (*ids, *map(frame[0].world.model_of, ids))

    def _track(self, script: Script, level: int, counts: Callable[[list[Any]], bool]) -> None:
        body = script.body

        def tracked(frame: list[Any]) -> Any:
            if counts(frame):
                self._ran[script] = level
            return body(frame)

        script.body = tracked

    def reset(self) -> None:
        self._ran.clear()
        self._read.clear()
        self._reached.clear()

    def use(self) -> tuple[int, int]:
        """Returns the fullest use since `reset`, and how many scripts, branches and fields had a part in it."""
        spans = [script.span for script in self._scripts if script in self._ran]
        branches = sum(
            any(block.source is span.source and span.start <= block.start < span.end for span in spans)
            for block in self._reached
        )
        by_fields = RAN if self._fields and self._fields <= self._read else READ if self._read else UNUSED
        return max([by_fields, *self._ran.values()]), len(self._ran) + len(self._read) + branches

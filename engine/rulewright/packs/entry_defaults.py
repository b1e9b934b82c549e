"""Works out the defaults and formulas of the entries that are not live. This is the last pass of linking."""

from __future__ import annotations

from typing import Any

from rulewright.diagnostics import Report
from rulewright.lang import limits
from rulewright.lang.errors import Refused, ScriptError
from rulewright.lang.interpreter import Interpreter
from rulewright.lang.text import plain
from rulewright.lang.vocabulary import Entry, Kind, Vocabulary

_BEFORE_PLAY = "this is worked out before play, so it cannot use characters, chance or questions"


class _EmptyWorld:
    """The world before a game, in which nothing is in play."""

    def roster(self, *about: Any, **named: Any) -> tuple[str, ...]:
        raise ScriptError(_BEFORE_PLAY)

    conditions_on = roster

    def name(self, id: Any) -> None:
        return None

    section_of = model_of = name

    def side_of(self, who: Any) -> None:
        raise ScriptError(_BEFORE_PLAY)

    def get(self, id: Any, field: str, default: Any = None) -> Any:
        return default


class _LinkTimeRuntime(Interpreter):
    """Runs the defaults and formulas of entries that are not live, before there is any game."""

    def __init__(self, names: Vocabulary) -> None:
        super().__init__(names, _EmptyWorld(), {})

    def __getattr__(self, name: str) -> Any:
        raise ScriptError(_BEFORE_PLAY)


class _ValuesOnDemand(dict[str, Any]):
    """An entry's values while its defaults and formulas are worked out, each when it is first read."""

    def __init__(self, entry: Entry, kind: Kind, runtime: Interpreter) -> None:
        super().__init__(entry.values)
        self._id, self._fields, self._runtime = entry.id, kind.fields, runtime

    def __missing__(self, id: str) -> Any:
        field = self._fields[id]
        # This is what a formula that reads itself finds.
        self[id] = field.type.empty
        if script := field.scripts.get("formula") or field.scripts.get("default"):
            self[id] = plain(script(self._runtime, self._id))
        return self[id]


def fill_defaults(names: Vocabulary, report: Report) -> None:
    """Gives each entry that is not live a value for every field, whatever order the fields read one another in."""
    runtime = _LinkTimeRuntime(names)
    entries = [(kind, entry) for kind in names.kinds.values() if not kind.live for entry in kind.entries.values()]
    for kind, entry in entries:
        entry.values = _ValuesOnDemand(entry, kind, runtime)
    stopped = False
    for kind, entry in entries:
        for id, each in kind.fields.items():
            runtime.steps = limits.STEPS
            try:
                entry.values[id] = entry.values.get(id, each.type.empty) if stopped else entry.values[id]
            except (ScriptError, Refused) as fault:
                script, stopped = each.scripts.get("formula") or each.scripts["default"], True
                report.error("script-stopped", script.span, f"for `{entry.id}`, {fault}", "give a plain value")
    for _, entry in entries:
        entry.values = dict(entry.values)

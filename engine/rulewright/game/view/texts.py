"""Works out the texts and the fields of entries, for printing. Nothing here changes the game."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property, partial
from typing import Any

from rulewright.diagnostics import Report
from rulewright.game.answers.chance import SeededChance
from rulewright.game.game import Game
from rulewright.game.run import Run
from rulewright.game.view.sheets import carried_in
from rulewright.game.view.visibility import UNKNOWN_NAME, Visibility
from rulewright.lang import limits
from rulewright.lang.compiler import Compiler
from rulewright.lang.errors import Invalid, Refused, ScriptError
from rulewright.lang.script import TypedPassage
from rulewright.lang.text import Reference, Series, Text, TextValue, fill, mentions, render, translatable
from rulewright.lang.vocabulary import Entry, Field
from rulewright.packs.nodes import Node

# All the texts of a book share the steps of a few actions, so that many slow ones cannot add up to a hang.
_SHARED_STEPS = 10 * limits.STEPS
_OWN_STEPS = 500


class _ForbiddenChance(SeededChance):
    def index(self, count: int) -> int:
        raise ScriptError("a printed text cannot roll or draw; write dice without braces")


class TextEvaluator:
    """Fills in texts and reads fields. A text that cannot be filled in stays as written, and `report` says why."""

    def __init__(self, game: Game, seen: Visibility) -> None:
        self.report = Report()
        self._run = Run(game.rules, game.world.copy(), recording=False)
        self._game, self._seen, self._steps = game, seen, _SHARED_STEPS

    def fill(self, node: Node, entry: Entry | None, key: str) -> str:
        """Returns a text with each {expression} filled in. `key` names the entry's script for it, if it has one."""
        names = self._run.names
        kind = names.kinds[entry.section] if entry else None
        given = {"self": kind.type} if kind and kind.singular in names.singulars else {}
        script = entry.scripts.get(key) if entry else None
        if script is None:
            # No check has looked at this one, so its braces may be mere braces.
            mistakes = Report()
            passage = TypedPassage(node.text) if node.style == "parts" else node
            script = Compiler(names, mistakes).text("text", passage, given)
            if mistakes.errors:
                return self._seen.translator.text(node.text)
        filled = self._evaluate(partial(script, self._run, *([entry.id] if entry and given else [])), node)
        return self._seen.translator.text(node.text if filled is None else self._without_hidden(filled, entry))

    def _without_hidden(self, value: TextValue, own: Entry | None) -> TextValue:
        """Leaves hidden entries out of a text's lists. One that stands alone goes unnamed, unless it is `own`."""
        if isinstance(value, Text):
            values = tuple(self._without_hidden(each, own) for each in value.values)
            return Text.of(fill(value.template, values), value.template, values)
        if isinstance(value, Series):
            kept = (self._without_hidden(each, own) for each in value.items if not self._is_hidden(each, own))
            return value._replace(items=tuple(kept))
        if isinstance(value, Reference) and self._is_hidden(value, own):
            return UNKNOWN_NAME if value.section == "characters" else translatable("something")
        return value

    def _is_hidden(self, value: TextValue, own: Entry | None) -> bool:
        # A list may hold entries' names in the place of the entries.
        labels = mentions(value) or self._hidden_by_name.get(render(value), set())
        return not all(map(self._seen.shows_name, labels - {own.label if own else ""}))

    @cached_property
    def _hidden_by_name(self) -> dict[str, set[str]]:
        entries = self._run.names.all_entries()
        return {entry.name: {entry.label} for entry in entries if entry.label in self._seen.hidden}

    def value(self, entry: Entry, field: Field) -> Any:
        """Returns an entry's field or a live entry's stat, without any hidden entry that it holds."""
        if self._run.names.kinds[entry.section].live:
            value = self._evaluate(partial(self._run.stats.read, entry.id, field), entry.node.key or entry.node)
        else:
            value = entry.values.get(field.id)
        return self._seen.without_hidden(value, field.type)

    def carried(self, field: Field, value: Any) -> tuple[str, ...]:
        """Names each copy that a stat holds, with as much of its state as may be printed."""
        seen_by = ("everyone", "owner", "gm") if self._seen.is_gm else ("everyone",)
        return carried_in(self._game, field, value, seen_by, self._seen.translator)

    def maximum(self, entry: Entry, field: Field) -> Any:
        """Returns the `max` of a live entry's stat."""
        return self._evaluate(partial(field.scripts["max"], self._run, entry.id), field.spec["max"])

    def _evaluate(self, work: Callable[[], Any], where: Node) -> Any:
        run = self._run
        run.begin(_ForbiddenChance(0, 0))
        allowed = run.steps = _OWN_STEPS + min(limits.STEPS, self._steps)
        try:
            with run.trial():
                return work()
        except (ScriptError, Refused, Invalid) as fault:
            message = f"this cannot be printed: {fault.message if isinstance(fault, ScriptError) else fault}"
            self.report.error("script-stopped", where.span, message, "use only what is known before play")
            return None
        finally:
            self._steps = max(0, self._steps - max(0, allowed - run.steps - _OWN_STEPS))

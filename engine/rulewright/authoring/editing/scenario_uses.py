"""Finds where the steps of a scenario name an entry. It plays them, since a step may name what earlier ones made."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress

from rulewright.authoring.editing.script_uses import SoughtEntry, uses_in_script
from rulewright.authoring.editing.value_uses import word_span
from rulewright.diagnostics import PackError, Report, Span
from rulewright.game.answers.lines import read_line
from rulewright.game.game import Game, new_game
from rulewright.lang.compiler import Compiler
from rulewright.lang.errors import Invalid, LineError
from rulewright.lang.text import mentions
from rulewright.lang.types import FLAG, Form, Type
from rulewright.lang.vocabulary import GM, fold
from rulewright.packs.nodes import Node
from rulewright.packs.rules import Rules

_WORD = re.compile(r""""(?P<quoted>[^"]*)"|(?P<bare>[^\s,=."]+)""")
_LONGEST_NAME = 6  # words
# The GM's commands have no declared parameters. These tell what a word means in them where two entries share it.
_GM_COMMANDS = {
    "fight": ("encounters",),
    "roll": ("tables", "characters"),
    "add": ("conditions", "characters"),
    "end": ("conditions", "characters"),
}


class ScenarioUses:
    """Finds the uses of an entry in one scenario's steps.

    `ids` are the places that name the entry, and `refusals` the expected ones that do, split at its name.
    """

    def __init__(self, subject: SoughtEntry, rules: Rules, scenario: Node, can_be_played: bool) -> None:
        self.subject = subject
        self.ids: list[Span] = []
        self.refusals: dict[Node, list[str]] = {}
        self.game: Game | None = None
        seed = scenario.get("seed")
        with suppress(PackError):
            self.game = new_game(rules, seed.value if seed else 0, scenario.get("position")) if can_be_played else None
        for step in (scenario.get("steps") or scenario.with_value([])).items:
            self._step(step)

    def _step(self, step: Node) -> None:
        if line := step.get("do"):
            self.ids += self._in_line(line)
            outcome = self.game.play(line.text) if self.game else None
            if outcome and isinstance(outcome.fault, LineError) and (refused := step.get("refused")):
                self._in_refusal(refused, outcome.fault)
        odds, expected = step.under("odds"), step.get("expect")
        if "line" in odds:
            self.ids += self._in_line(odds["line"])
        if self.subject.section == "encounters" and (fight := odds.get("encounter")):
            self.ids += [word_span(fight)] if self.subject.is_spelt(fight.text) else []
        for node in filter(None, [*(expected.items if expected else ()), odds.get("of")]):
            if self.game:
                script = self.game.compile(node, Report(), FLAG)
            else:
                script = Compiler(self.subject.names, Report()).expression("", node, {}, FLAG)
            self.ids += uses_in_script(self.subject, *script.typed[0])

    def _in_refusal(self, refused: Node, fault: LineError) -> None:
        entry = self.subject.names.entries(self.subject.section)[self.subject.id]
        named = mentions(fault.text)
        if entry.label in named or any(self.subject.is_copy(label.partition(".")[2]) for label in named):
            pieces = re.split(rf"(?<!\w){re.escape(entry.name)}(?!\w)", refused.text, flags=re.IGNORECASE)
            self.refusals |= {refused: pieces} if len(pieces) > 1 else {}

    def _in_line(self, line: Node) -> Iterator[Span]:
        subject, text = self.subject, line.text
        words, index = list(_WORD.finditer(text)), 0
        while index < len(words):
            word, length = words[index], 1
            start, end = word.span(word.lastgroup or 0)
            # A name of several words may be typed without quotes, and the longest name wins.
            for count, last in enumerate(words[index + 1 : index + _LONGEST_NAME] if word["bare"] else (), 2):
                if self._sections_with(text[start : last.end()]):
                    end, length = last.end(), count
            if subject.is_copy(text[start:end]):
                yield word_span(line, start, start + len(subject.id))
            elif subject.is_spelt(text[start:end]) and self._means_subject(text, start, end, index):
                yield word_span(line, start, end)
            index += length

    def _sections_with(self, word: str) -> list[str]:
        return [kind.section for kind in self.subject.names.kinds.values() if kind.find(word)]

    def _means_subject(self, text: str, start: int, end: int, index: int) -> bool:
        subject, word, after = self.subject, text[start:end], text[end:].lstrip()[:1]
        actor, verb, *_ = [*map(fold, text.split()), "", ""]
        command = verb if actor == GM and not subject.names.kinds["actions"].find(verb) else ""
        if index == 0 or after == ".":
            return subject.section == "characters"
        if after == "=":
            is_stat = subject.is_stat and command in ("make", "new", "set")
            return is_stat or subject.section == "questions"
        if index == 1:
            return subject.section == "actions"
        if (type := self._declared_type(text, word)) is not None:
            return subject.is_of(type)
        rivals = [each for each in self._sections_with(word) if each not in (subject.section, "tags")]
        if index == 3 and (command == "set" or (command in ("give", "take") and after and subject.is_stat)):
            return subject.is_stat or subject.section == "shared"
        if rivals and command in _GM_COMMANDS:
            return subject.section in _GM_COMMANDS[command]
        # What a character answers is an entry of a declared kind, a condition or a table.
        kinds = subject.names.kinds
        if kinds[subject.section].declaration:
            return not any(kinds[each].declaration for each in rivals)
        return not rivals and bool(command or subject.section in ("conditions", "tables", "tags"))

    def _declared_type(self, text: str, word: str) -> Type | None:
        """Returns the type of the parameter, question or stat that a word of a line is given for, if that is plain."""
        names = self.subject.names
        fields = names.questions()
        given = re.findall(r"(\w+)\s*=\s*(\"[^\"]*\"|\S+)", text)
        try:
            line = read_line(text, self.game.run.directory()) if self.game else None
        except Invalid:
            line, fields = None, fields | names.kinds["characters"].fields
        if line:
            given, fields = [(item.name, item.text) for item in line.items], fields | line.action.params
            for _, value in given:
                entries = (kind.entries[id] for kind in names.kinds.values() if (id := kind.find(value)))
                fields = {id: field for entry in entries for id, field in entry.params.items()} | fields
        types = {fields[name].type for name, value in given if name in fields and word in re.split(' *[,"] *', value)}
        return types.pop() if len(types) == 1 and Form.UNKNOWN not in (each.form for each in types) else None

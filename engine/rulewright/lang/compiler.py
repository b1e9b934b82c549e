"""Compiles a script, an expression or a text."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from rulewright.diagnostics import Report
from rulewright.lang.expressions import expression
from rulewright.lang.runtime import Closure, Env
from rulewright.lang.scope import MISTAKE, Code, Scope
from rulewright.lang.script import Passage, Script
from rulewright.lang.statements import always_leaves, block
from rulewright.lang.syntax import Tree, parse
from rulewright.lang.syntax_errors import ScriptSyntaxError
from rulewright.lang.templates import template
from rulewright.lang.types import NOTHING, Form, Type
from rulewright.lang.vocabulary import Vocabulary

Given = Mapping[str, Type]


class Compiler:
    """Compiles passages to scripts. One with a mistake gives a script too, so that one run reports every mistake."""

    def __init__(self, names: Vocabulary, report: Report, in_play: Mapping[str, str] | None = None) -> None:
        self.names = names
        self.report = report
        self.in_play = in_play

    def script(self, label: str, parts: Sequence[Passage], given: Given, returns: Type = NOTHING) -> Script:
        """Compiles statements. `parts` are the script and what patches put before and after it."""
        bodies: list[Closure] = []
        scopes = [self._scope(passage, given) for passage in parts]
        gives = returns is NOTHING or returns.maybe or returns.form == Form.UNKNOWN
        for scope in scopes:
            scope.returns = returns
            tree = self._parse(scope, "block")
            gives = gives or tree is None or always_leaves(tree)
            bodies.append(block(scope, tree) if tree else MISTAKE.run)
        if not gives:
            message, help = f"this script can end without giving back {returns}", "end it with `return` and a value"
            self.report.error("missing-return", parts[-1].span_at(0, len(parts[-1].text)), message, help)
        return self._finish(label, scopes, Code(_join_parts(bodies, returns is not NOTHING), returns))

    def expression(self, label: str, passage: Passage, given: Given, wanted: Type | None = None) -> Script:
        scope = self._scope(passage, given)
        tree = self._parse(scope, "value")
        code = MISTAKE if tree is None else scope.want(tree, wanted) if wanted else scope.value(tree)
        return self._finish(label, [scope], code)

    def text(self, label: str, passage: Passage, given: Given) -> Script:
        scope = self._scope(passage, given)
        return self._finish(label, [scope], template(scope, passage.text, 0, quoted=False))

    def _scope(self, passage: Passage, given: Given) -> Scope:
        return Scope(self.names, self.report, passage, given, expression, self.in_play)

    def _parse(self, scope: Scope, start: str) -> Tree | None:
        try:
            return parse(scope.passage.text, start)
        except ScriptSyntaxError as error:
            self.report.error(error.code, scope.passage.span_at(error.start, error.end), error.message, error.help)
            for local in scope.given.values():
                local.used = True
            return None

    def _finish(self, label: str, scopes: list[Scope], code: Code) -> Script:
        uses = frozenset(name for scope in scopes for name, local in scope.given.items() if local.used)
        locals = max(scope.slots - len(scope.given) - 1 for scope in scopes)
        script = Script(label, scopes[0].passage, code.run, locals, code.type, uses)
        script.typed = tuple([(scope.passage, scope.node) for scope in scopes])
        if self.in_play is None:
            self.names.scripts.append(script)
        return script


def _join_parts(bodies: list[Closure], gives: bool) -> Closure:
    """Joins the parts of a patched script. `stop` leaves only its own part, so that a patch's `after` always runs."""
    if len(bodies) == 1:
        body = bodies[0]
        return lambda env: left[0] if (left := body(env)) else None

    def run(env: Env) -> Any:
        for body in bodies:
            if (left := body(env)) and gives:
                return left[0]
        return None

    return run

"""Built-in functions that send messages and refuse lines."""

from __future__ import annotations

from typing import NoReturn

from rulewright.lang.arguments import (
    Arguments,
)
from rulewright.lang.errors import Refused
from rulewright.lang.functions import function, simple
from rulewright.lang.runtime import Closure, Env, Runtime
from rulewright.lang.scope import Code, Scope, constant
from rulewright.lang.side_effects import has_effect
from rulewright.lang.syntax import Tree
from rulewright.lang.types import CHARACTER, CHARACTERS, FLAG, NOTHING, TEXT, Form


def _refuse(run: Runtime, reason: str) -> NoReturn:
    raise Refused(reason, run.names.name_index)


simple("refuse(reason)", "Messages", "Refuses the line: nothing of it happens.", [TEXT], NOTHING, _refuse)
simple(
    "warn(text)",
    "Messages",
    "In a `check` script, a warning.",
    [TEXT],
    NOTHING,
    lambda run, t: run.attempt.warnings.append(t),
)
simple(
    "reveal()", "Messages", "Shows everyone the secret answers so far.", [], NOTHING, lambda run: run.questions.reveal()
)


@function("require(test, reason)", "Messages", "Refuses the line unless the test is true.")
def _require(scope: Scope, tree: Tree, given: Arguments) -> Code:
    test, reason = scope.want(given["test"], FLAG).run, scope.want(given["reason"], TEXT).run
    return Code(lambda env: None if test(env) else _refuse(env[0], reason(env)), NOTHING)


def _message(scope: Scope, tree: Tree, audience: Closure) -> Code:
    """Compiles the sending of a text. Where nobody reads it, it is worked out only if that has an effect."""
    text, node, names = scope.want(tree, TEXT).run, scope.node.parts[-1], scope.names
    # The procedures that the text calls may not be compiled yet.
    matters: bool | None = None

    def run(env: Env) -> None:
        nonlocal matters
        if matters is None:
            matters = has_effect(node, names)
        told = audience(env)
        env[0].say(constant(text(env), TEXT).run if matters else text, env, told)

    return Code(run, NOTHING)


@function("say(text)", "Messages", "Tells everyone.")
def _say(scope: Scope, tree: Tree, given: Arguments) -> Code:
    return _message(scope, given["text"], lambda env: None)


@function("tell(who, text)", "Messages", "Tells one character, `gm`, or a list of them, and nobody else.")
def _tell(scope: Scope, tree: Tree, given: Arguments) -> Code:
    who = scope.value(given["who"], CHARACTERS)
    many = who.type.form == Form.LIST
    get = scope.convert(who, CHARACTERS if many else CHARACTER, given["who"]).run
    return _message(scope, given["text"], lambda env: (get(env) or ()) if many else (get(env),))

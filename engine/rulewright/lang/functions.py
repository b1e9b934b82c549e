"""The table of built-in functions, which the `*_functions` modules fill."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, overload

from rulewright.lang.arguments import Arguments, optional
from rulewright.lang.runtime import Runtime
from rulewright.lang.scope import Code, Scope
from rulewright.lang.syntax import Tree
from rulewright.lang.types import Type
from rulewright.lang.vocabulary import Entry, Vocabulary

Compile = Callable[[Scope, Tree, Arguments], Code]


@dataclass(frozen=True)
class Function:
    """A built-in function. `usage` is both what the reference prints and what a call is matched against.

    In it, `x?` is optional, `x=` is optional and by name only, and `…` stands for any further arguments.
    """

    usage: str
    topic: str
    text: str
    compile: Compile

    @property
    def params(self) -> list[str]:
        return [each for each in self.usage.partition("(")[2].rstrip(")").split(", ") if each]


FUNCTIONS: dict[str, Function] = {}


def function(usage: str, topic: str, text: str) -> Callable[[Compile], Compile]:
    def register(compile: Compile) -> Compile:
        FUNCTIONS[usage.partition("(")[0]] = Function(usage, topic, text, compile)
        return compile

    return register


# One for each number of values, so that mypy checks what `do` asks of the runtime.
@overload
def simple(usage: str, topic: str, text: str, takes: list[Type], gives: Type, do: Callable[[Runtime], Any]) -> None: ...
@overload
def simple(
    usage: str, topic: str, text: str, takes: list[Type], gives: Type, do: Callable[[Runtime, Any], Any]
) -> None: ...
@overload
def simple(
    usage: str, topic: str, text: str, takes: list[Type], gives: Type, do: Callable[[Runtime, Any, Any], Any]
) -> None: ...
@overload
def simple(
    usage: str, topic: str, text: str, takes: list[Type], gives: Type, do: Callable[[Runtime, Any, Any, Any], Any]
) -> None: ...
@overload
def simple(
    usage: str, topic: str, text: str, takes: list[Type], gives: Type, do: Callable[[Runtime, Any, Any, Any, Any], Any]
) -> None: ...
def simple(usage: str, topic: str, text: str, takes: list[Type], gives: Type, do: Callable[..., Any]) -> None:
    """Registers a function of fixed types. `do` gets the runtime, then the values; one left out is None."""

    def compile(scope: Scope, tree: Tree, given: Arguments) -> Code:
        names = [name.rstrip("?=") for name in FUNCTIONS[usage.partition("(")[0]].params]
        runs = [optional(scope, given, name, type) for name, type in zip(names, takes, strict=True)]
        if len(runs) == 1:
            only = runs[0]
            return Code(lambda env: do(env[0], only(env)), gives)
        return Code(lambda env: do(env[0], *[run(env) for run in runs]), gives)

    function(usage, topic, text)(compile)


def procedure_called(names: Vocabulary, word: str, pack: str) -> Entry | None:
    """Returns the procedure or record that a call in this pack means, or None for a built-in function.

    A pack's own names come first, so that a function added in a later release breaks no pack.
    """
    own, seen = names.procedure_or_record(word), names.sees.get(pack)
    return own if own and (word not in FUNCTIONS or seen is None or own.pack in seen) else None

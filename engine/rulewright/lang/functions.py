"""The table of built-in functions, and the matching of arguments to parameters."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from typing import Any, overload

from rulewright.diagnostics import did_you_mean, listing, nearest
from rulewright.lang.runtime import Runtime
from rulewright.lang.scope import MISTAKE, Code, Scope
from rulewright.lang.syntax import Tree
from rulewright.lang.types import UNKNOWN, Type

Arguments = dict[str, Tree]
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
        runs = [
            scope.want(given[name], type).run if name in given else MISTAKE.run
            for name, type in zip(names, takes, strict=True)
        ]
        if len(runs) == 1:
            only = runs[0]
            return Code(lambda env: do(env[0], only(env)), gives)
        return Code(lambda env: do(env[0], *[run(env) for run in runs]), gives)

    function(usage, topic, text)(compile)


def match(scope: Scope, tree: Tree, params: list[str], arguments: Collection[Tree]) -> Arguments | None:
    """Pairs arguments with parameters. Further unnamed ones, where `…` allows them, are keyed by position."""
    callee = scope.words(tree.parts[0])
    names = [name.rstrip("?=") for name in params if name != "…"]
    in_order = [name.rstrip("?") for name in params if name != "…" and not name.endswith("=")]
    usage = f"write `{callee}({', '.join(name for name in params if name[-1] not in '?=')})`"
    given: Arguments = {}
    sound = True
    for position, argument in enumerate(arguments):
        if argument.form == "named":
            name, value = argument.word, argument.parts[0]
            if name not in names and "…" not in params:
                message = f"`{callee}` takes nothing called `{name}`"
                scope.error("wrong-arguments", name_of(argument), message, did_you_mean(name, names, usage))
                name, sound = nearest(name, names) or name, False
        elif position < len(in_order) or "…" in params:
            name, value = in_order[position] if position < len(in_order) else str(position), argument
        else:
            scope.error("wrong-arguments", argument, f"`{callee}` is given too many values", usage)
            name, value, sound = str(position), argument, False
        if name in given:
            scope.error("wrong-arguments", argument, f"`{name}` is given twice", "remove one")
            sound = False
        given[name] = value
    missing = [f"`{name}`" for name in params if name[-1] not in "?=…" and name not in given]
    if missing and sound:
        scope.error("wrong-arguments", tree, f"`{callee}` also needs {listing(missing)}", usage)
    if missing or not sound:
        pass_over(scope, given.values())
        return None
    return given


def name_of(argument: Tree) -> Tree:
    return Tree("name", argument.start, argument.start + len(argument.word), argument.word)


def pass_over(scope: Scope, arguments: Collection[Tree]) -> Code:
    """Looks through the arguments of a mistaken call, so that the locals in them count as used."""
    with scope.inner():
        scope.declare("it", UNKNOWN)
        for argument in arguments:
            scope.value(argument.parts[0] if argument.form == "named" else argument, UNKNOWN)
    return MISTAKE


def typed(scope: Scope, given: Arguments, types: Mapping[str, Type]) -> list[tuple[str, Any]]:
    """Compiles arguments in the order written, which is the order in which their dice are rolled."""
    return [(name, scope.want(tree, types[name]).run) for name, tree in given.items()]

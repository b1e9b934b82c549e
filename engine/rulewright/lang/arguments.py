"""Matches the arguments of a call to parameters, and compiles the sorts of argument that several functions take."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping
from typing import Any

from rulewright.diagnostics import did_you_mean, listing, nearest
from rulewright.lang import name_resolution
from rulewright.lang.runtime import Closure
from rulewright.lang.scope import MISTAKE, Code, Scope, constant
from rulewright.lang.syntax import Tree
from rulewright.lang.types import UNKNOWN, Form, Type, entry
from rulewright.lang.vocabulary import Entry, Field, Kind

Arguments = dict[str, Tree]


def match_arguments(scope: Scope, tree: Tree, params: list[str], arguments: Collection[Tree]) -> Arguments | None:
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
                scope.error("wrong-arguments", _name_of(argument), message, did_you_mean(name, names, usage))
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
        skip_arguments(scope, given.values())
        return None
    return given


def _name_of(argument: Tree) -> Tree:
    return Tree("name", argument.start, argument.start + len(argument.word), argument.word)


def skip_arguments(scope: Scope, arguments: Collection[Tree]) -> Code:
    """Compiles the arguments of a mistaken call only so that the locals in them count as used. Returns MISTAKE."""
    with scope.inner():
        scope.declare("it", UNKNOWN)
        for argument in arguments:
            scope.value(argument.parts[0] if argument.form == "named" else argument, UNKNOWN)
    return MISTAKE


def compile_arguments(scope: Scope, given: Arguments, types: Mapping[str, Type]) -> list[tuple[str, Closure]]:
    """Compiles arguments in the order written, which is the order in which their dice are rolled."""
    return [(name, scope.want(tree, types[name]).run) for name, tree in given.items()]


def optional(scope: Scope, given: Arguments, name: str, type: Type, otherwise: Any = None) -> Closure:
    """Compiles an argument that may be left out, and then has the value `otherwise`."""
    return (scope.want(given[name], type) if name in given else constant(otherwise, type)).run


def any_entry(scope: Scope, tree: Tree) -> tuple[Code, Kind | None]:
    """Compiles an argument that is an entry of any one kind. The kind is None for a mistake, and for `none`."""
    code = scope.value(tree)
    kind = scope.names.kind_of(code.type)
    return code if kind else scope.convert(code, entry("entry"), tree), kind


def stat_argument(
    scope: Scope, tree: Tree, accepts: Callable[[Kind, Field], bool], message: str, help: str
) -> tuple[Closure, Kind, Field] | None:
    """Compiles the owner of an argument `who.stat` without reading the stat. Reports one that is not accepted."""
    if tree.form == "field":
        owner = name_resolution.owner_of(scope, tree)
        stat, kind = name_resolution.find_field(scope, tree, owner), scope.names.kind_of(owner.type)
        if stat is None:
            return None
        if kind and accepts(kind, stat):
            return owner.run, kind, stat
    scope.error("wrong-type", tree, message, help)
    return None


def named_entry(scope: Scope, tree: Tree, section: str) -> Entry | None:
    """Resolves an argument that must be the id of an entry, because the rest of the call depends on which."""
    kind = scope.names.kinds[section]
    if tree.form in ("name", "field") and tree.word in kind.entries:
        return kind.entries[tree.word]
    message = f"there is no {kind.singular} called `{scope.words(tree)}`"
    help = did_you_mean(tree.word, kind.entries, f"declare it under `{section}`")
    if (section, tree.form) == ("questions", "text"):
        message, help = (
            "`ask` takes the id of a question",
            "declare one under `questions`; these words can be its `prompt`",
        )
    scope.error("unknown-name", tree, message, help, tree.word)
    return None


def any_live(scope: Scope) -> Type:
    """Returns the type that admits an entry of every live kind."""
    return Type(Form.EITHER, members=tuple(kind.type for kind in scope.names.kinds.values() if kind.live))


def field_arguments(
    scope: Scope, tree: Tree, given: Arguments, fields: dict[str, Field], what: str
) -> list[tuple[str, Closure]]:
    """Compiles further `field=value` arguments."""
    for argument in tree.parts[1:]:
        if argument.form == "named" and argument.word in given and argument.word not in fields:
            help = did_you_mean(argument.word, fields, "declare the field first")
            scope.error("unknown-field", _name_of(argument), f"{what} has no `{argument.word}` to set", help)
    for name, argument in given.items():
        if name.isdigit():
            scope.error("wrong-arguments", argument, "this value needs a name", "write `field=value`")
    skip_arguments(scope, [value for name, value in given.items() if name not in fields])
    return compile_arguments(
        scope, {name: given[name] for name in given if name in fields}, {f.id: f.type for f in fields.values()}
    )

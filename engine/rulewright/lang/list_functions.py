"""Built-in functions of lists and tables."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from rulewright.lang import limits
from rulewright.lang.arguments import Arguments
from rulewright.lang.dice import Dice
from rulewright.lang.errors import ScriptError
from rulewright.lang.functions import function, simple
from rulewright.lang.runtime import Env, Runtime
from rulewright.lang.scope import MISTAKE, Code, Scope
from rulewright.lang.syntax import Tree
from rulewright.lang.text import compose
from rulewright.lang.types import FLAG, NUMBER, TEXT, Form, Type, list_of

Items = tuple[Any, ...]
ForEach = Callable[[Env, Items], list[Any]]


def compile_list(scope: Scope, tree: Tree, hint: Type | None = None) -> Code:
    code = scope.value(tree, hint)
    if code.type.form not in (Form.LIST, Form.UNKNOWN):
        help = (
            f"for a run of numbers write `numbers(1, {scope.words(tree)})`"
            if code.type == NUMBER
            else "put it in square brackets"
        )
        return scope.error("wrong-type", tree, f"this must be a list, but `{scope.words(tree)}` is {code.type}", help)
    get = code.run
    return Code(lambda env: get(env) or (), code.type._replace(maybe=False)) if code.type.maybe else code


def compile_per_item(scope: Scope, items: Code, tree: Tree, wanted: Type | None) -> tuple[ForEach, Type]:
    """Compiles an expression of `it`, to be worked out for each item."""
    with scope.inner():
        slot = scope.declare("it", items.type.item)
        code = scope.want(tree, wanted) if wanted else scope.value(tree)
    get, cost = code.run, 1 + ((tree.end - tree.start) >> 7)

    def each(env: Env, values: Items) -> list[Any]:
        env[0].spend(len(values) * cost)
        return [get(env) for env[slot] in values]

    return each, code.type


def _of_list(usage: str, text: str, gives: Callable[[Type], Type], do: Callable[[Runtime, Items], Any]) -> None:
    @function(usage, "Lists", text)
    def compile(scope: Scope, tree: Tree, given: Arguments) -> Code:
        items = compile_list(scope, given["list"])
        get = items.run
        return Code(lambda env: do(env[0], get(env)), gives(items.type))


def _by_number(usage: str, text: str, gives: Callable[[Type], Type], do: Callable[[Items, list[int]], Any]) -> None:
    @function(usage, "Lists", text)
    def compile(scope: Scope, tree: Tree, given: Arguments) -> Code:
        items = compile_list(scope, given["list"])
        if "by" not in given and items.type.item.form not in (Form.NUMBER, Form.UNKNOWN, Form.NONE):
            help = "say which number counts, as in `by=it.cost`"
            return scope.error("wrong-type", given["list"], f"this is {items.type}, not of numbers", help)
        get = items.run if "by" in given else scope.convert(items, list_of(NUMBER), given["list"]).run
        keys = compile_per_item(scope, items, given["by"], NUMBER)[0] if "by" in given else None

        def run(env: Env) -> Any:
            values = get(env)
            env[0].spend(len(values) >> 3)
            return do(values, keys(env, values) if keys else list(values))

        return Code(run, gives(items.type))


def _an_item(type: Type) -> Type:
    return type.item.or_none


def _pick(run: Runtime, items: Items) -> Any:
    return items[run.roll(Dice(1, 1, len(items))) - 1] if items else None


def _unique(run: Runtime, items: Items) -> Items:
    run.spend(len(items) >> 3)
    return tuple({id(item) if isinstance(item, dict) else item: item for item in items}.values())


def _reversed(run: Runtime, items: Items) -> Items:
    run.spend(len(items) >> 5)
    return items[::-1]


_of_list("count(list)", "How many it holds.", lambda _: NUMBER, lambda run, items: len(items))
_of_list("any(list)", "Whether it holds anything.", lambda _: FLAG, lambda run, items: bool(items))
_of_list("first(list)", "Its first item, or `none`.", _an_item, lambda run, items: items[0] if items else None)
_of_list("last(list)", "Its last item, or `none`.", _an_item, lambda run, items: items[-1] if items else None)
_of_list("pick(list)", "An item at random, or `none`. In a line, `rolls=2` picks the second.", _an_item, _pick)
_of_list("unique(list)", "The list without repeats.", lambda type: type, _unique)
_of_list("reversed(list)", "The list from last to first.", lambda type: type, _reversed)
_by_number("sum(list, by?)", "Adds up numbers, or `by` for each `it`.", lambda _: NUMBER, lambda _, keys: sum(keys))
_by_number(
    "lowest(list, by?)",
    "The item whose `by` is lowest (the first, in a tie), or `none`.",
    _an_item,
    lambda items, keys: items[keys.index(min(keys))] if items else None,
)
_by_number(
    "highest(list, by?)",
    "The item whose `by` is highest (the first, in a tie), or `none`.",
    _an_item,
    lambda items, keys: items[keys.index(max(keys))] if items else None,
)
_by_number(
    "sorted(list, by?)",
    "The list from the lowest `by` to the highest. Ties keep their order.",
    lambda type: type,
    lambda items, keys: tuple(items[at] for at in sorted(range(len(items)), key=keys.__getitem__)),
)


@function("each(list, value)", "Lists", "The list of `value` for each `it`, as in `each(characters, it.name)`.")
def _each(scope: Scope, tree: Tree, given: Arguments) -> Code:
    items = compile_list(scope, given["list"])
    get, (values, type) = items.run, compile_per_item(scope, items, given["value"], None)
    if type.form == Form.LIST:
        return scope.error("wrong-type", given["value"], "a list cannot hold lists", "join them with `+` in a `for`")
    return Code(
        lambda env: tuple([value for value in values(env, get(env)) if value is not None]),
        list_of(type._replace(maybe=False)),
    )


@function("either(list)", "Lists", 'The list as text, joined with "or". Inside braces a list is joined with "and".')
def _either(scope: Scope, tree: Tree, given: Arguments) -> Code:
    items = compile_list(scope, given["list"])
    get, type = items.run, items.type
    return Code(lambda env: compose("{list}", list=env[0].describe(get(env), type, "or")), TEXT)


def _numbers(run: Runtime, low: int, high: int) -> Items:
    if high - low >= limits.LIST_LENGTH:
        raise ScriptError(f"a list grew longer than {limits.LIST_LENGTH:,}")
    run.spend(max(0, high - low) >> 4)
    return tuple(range(low, high + 1))


simple("numbers(from, to)", "Lists", "Every number from one to the other.", [NUMBER, NUMBER], list_of(NUMBER), _numbers)


@function("look_up(table, number)", "Lists", "The row whose range holds the number, or `none`.")
def _look_up(scope: Scope, tree: Tree, given: Arguments) -> Code:
    rows, number = compile_list(scope, given["table"]), scope.want(given["number"], NUMBER).run
    if rows.type.form == Form.UNKNOWN:
        return MISTAKE
    kind = scope.names.kind_of(rows.type.item)
    column = next((id for id, field in kind.fields.items() if field.type.form == Form.RANGE), None) if kind else None
    if kind is None or column is None:
        help = "a table is a kind with a field of type `range`"
        return scope.error("wrong-type", given["table"], f"{rows.type} is not a table", help)
    get, entries = rows.run, kind.entries

    def run(env: Env) -> Any:
        ids, wanted = get(env), number(env)
        env[0].spend(len(ids) >> 3)
        return next((id for id in ids if wanted in (entries[id].values[column] or ())), None)

    return Code(run, rows.type.item)

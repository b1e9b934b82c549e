"""Arithmetic, comparisons and logic."""

from __future__ import annotations

import operator
from collections.abc import Callable
from typing import Any

from rulewright.lang import division_advice, limits
from rulewright.lang.copies import Matcher, copy_matcher
from rulewright.lang.deferred_locals import compare_deferred
from rulewright.lang.dice_values import read_dice_value
from rulewright.lang.ordering import rank_of
from rulewright.lang.runtime import Closure, Env, Runtime
from rulewright.lang.scope import MISTAKE, VARIES, Code, Scope, constant
from rulewright.lang.syntax import Tree
from rulewright.lang.types import FLAG, NONE, NUMBER, Form, Type, common, fits, list_of
from rulewright.lang.vocabulary import IDENTITY

# Each operator is written out twice, for any right side and for a constant one: a call saved is a fifth of the time.
_ANY: dict[str, Callable[[Closure, Closure], Closure]] = {
    "+": lambda a, b: lambda env: a(env) + b(env),
    "-": lambda a, b: lambda env: a(env) - b(env),
    "<": lambda a, b: lambda env: a(env) < b(env),
    ">": lambda a, b: lambda env: a(env) > b(env),
    "<=": lambda a, b: lambda env: a(env) <= b(env),
    ">=": lambda a, b: lambda env: a(env) >= b(env),
    "==": lambda a, b: lambda env: a(env) == b(env),
    "!=": lambda a, b: lambda env: a(env) != b(env),
}
_CONSTANT: dict[str, Callable[[Closure, Any], Closure]] = {
    "+": lambda a, b: lambda env: a(env) + b,
    "-": lambda a, b: lambda env: a(env) - b,
    "<": lambda a, b: lambda env: a(env) < b,
    ">": lambda a, b: lambda env: a(env) > b,
    "<=": lambda a, b: lambda env: a(env) <= b,
    ">=": lambda a, b: lambda env: a(env) >= b,
    "==": lambda a, b: lambda env: a(env) == b,
    "!=": lambda a, b: lambda env: a(env) != b,
}
_NO_ENV: Any = None  # a constant reads nothing
TOO_LARGE = f"a number grew beyond {limits.NUMBER:,}"


def _join(sign: str, left: Code, right: Code, type: Type) -> Code:
    if type is FLAG and (compared := compare_deferred(sign, left, right)):
        return compared
    if right.value is VARIES:
        return Code(_ANY[sign](left.run, right.run), type)
    run = _CONSTANT[sign](left.run, right.value)
    return Code(run, type) if left.value is VARIES else constant(run(_NO_ENV), type)


def binary(scope: Scope, tree: Tree, hint: Type | None) -> Code:
    sign, (first, second) = tree.word, tree.parts
    if sign in ("and", "or"):
        return _logic(scope, tree)
    if sign in ("==", "!="):
        left, right = _both_sides(scope, first, second)
        if NONE not in (left.type, right.type) and not _comparable(left.type, right.type):
            message = f"{left.type} is never equal to {right.type}"
            return scope.error("wrong-type", tree, message, "compare two things of one type")
        if mistake := _unrolled_dice(scope, tree, left, right):
            return mistake
        if matches := copy_matcher(scope.names, left.type):
            one, other, wanted = left.run, right.run, sign == "=="
            return Code(lambda env: matches(env[0], one(env), other(env)) is wanted, FLAG)
        if left.type.form == right.type.form == Form.DICE:
            # `d6` and `1d6` are the same dice.
            left, right = (_through(lambda text: text and read_dice_value(text), each) for each in (left, right))
        elif left.type.form in (Form.LIST, Form.MAP) and left.value is right.value is VARIES:
            left = _charged(left)
        return _comparing(scope, _join(sign, left, right, FLAG), left, right)
    if division_advice.has_division(tree):
        help = division_advice.advice(scope, tree, "round_down") + ", or the same with `round_up` or `round_nearest`"
        return scope.error("rounding", tree, "a division must say how it rounds", help)
    if sign in ("+", "-"):
        return add_or_subtract(scope, tree, sign, scope.value(first, hint))
    if sign != "*":
        return _compare(scope, tree)
    left, right = scope.want(first, NUMBER), scope.want(second, NUMBER)
    a, b, fault, most = left.run, right.run, scope.fault(tree), limits.NUMBER

    def product(env: Env) -> Any:
        value = a(env) * b(env)
        if -most <= value <= most:
            return value
        raise fault(TOO_LARGE)

    return Code(product, NUMBER)


def _comparing(scope: Scope, code: Code, one: Code, other: Code) -> Code:
    """Makes an operation that compares entries tell the exact odds so, since they may have merged some draws."""
    if one.value is not VARIES or other.value is not VARIES or not one.type.kinds:
        return code
    singulars, get = scope.names.singulars, code.run
    kinds = [kind for kind in one.type.kinds if kind in singulars and not singulars[kind].live]

    def run(env: Env) -> Any:
        value = get(env)
        if counter := env[0].counter:
            for kind in kinds:
                counter.reads(kind, IDENTITY)
        return value

    return Code(run, code.type) if kinds else code


def _compare(scope: Scope, tree: Tree) -> Code:
    """Compiles `<` and its like: of numbers, of dice by their size, or of words by their place in their list."""
    first, second = tree.parts
    left, right = _both_sides(scope, first, second, NUMBER)
    if mistake := _unrolled_dice(scope, tree, left, right):
        return mistake
    if left.type is not NUMBER and (rank := rank_of(left.type, right.type)):
        left, right = _through(rank, left), _through(rank, right)
    return _join(tree.word, scope.convert(left, NUMBER, first), scope.convert(right, NUMBER, second), FLAG)


def _unrolled_dice(scope: Scope, tree: Tree, left: Code, right: Code) -> Code | None:
    """Reports dice that are compared with a plain number, which nearly always means that `roll` was left out."""
    first, second = tree.parts
    if not (left.type.form == right.type.form == Form.DICE and "number" in (first.form, second.form)):
        return None
    dice = scope.words(second if first.form == "number" else first)
    help = f"to roll them, write `roll({dice})`; to ask about their size, compare them with dice such as `d8`"
    return scope.error("wrong-type", tree, f"`{dice}` is dice, which are not rolled here", help)


def _through(convert: Callable[[Any], Any], code: Code) -> Code:
    get = code.run
    return Code(lambda env: convert(get(env)), NUMBER)


def _charged(code: Code) -> Code:
    """Charges a list's length to the step budget, for an operation that goes through it."""
    get = code.run

    def run(env: Env) -> Any:
        items = get(env)
        env[0].steps -= len(items or ()) >> 6
        return items

    return Code(run, code.type)


def _comparable(one: Type, other: Type) -> bool:
    if one.form == other.form == Form.WORD:
        return bool(set(one.words) & set(other.words))
    return any(fits(a, b) or fits(b, a) for a in one.alternatives for b in other.alternatives)


def _needs_hint(scope: Scope, tree: Tree) -> bool:
    return tree.form in ("text", "constant", "items") or (tree.form == "name" and tree.word not in scope.locals)


def _both_sides(scope: Scope, first: Tree, second: Tree, hint: Type | None = None) -> tuple[Code, Code]:
    """Compiles the side that knows its own type first, so that a bare name on the other can follow it."""
    if _needs_hint(scope, first) and not _needs_hint(scope, second):
        right = scope.value(second, hint)
        return scope.value(first, right.type), right
    left = scope.value(first, hint)
    return left, scope.value(second, left.type)


def _logic(scope: Scope, tree: Tree) -> Code:
    left = scope.want(tree.parts[0], FLAG)
    settled = left.value is (tree.word == "or")
    with scope.inner(ruled_out=settled):
        right = scope.want(tree.parts[1], FLAG)
    if left.value is not VARIES:
        return left if settled else right
    a, b = left.run, right.run
    return Code((lambda env: a(env) or b(env)) if tree.word == "or" else (lambda env: a(env) and b(env)), FLAG)


def add_or_subtract(scope: Scope, tree: Tree, sign: str, left: Code) -> Code:
    """Compiles `+` and `-`, of numbers or of lists. `left` is the compiled first part of `tree`."""
    first, second = tree.parts
    if left.type.form == Form.UNKNOWN:
        scope.value(second, left.type)
        return MISTAKE
    if left.type.form == Form.TEXT and sign == "+":
        return scope.error("wrong-type", tree, "`+` adds numbers or lists, not text", 'write "{one}{other}" instead')
    if left.type.form != Form.LIST:
        return _join(sign, scope.convert(left, NUMBER, first), scope.want(second, NUMBER), NUMBER)
    right = scope.value(second, left.type)
    many = right.type.form == Form.LIST
    type = common(left.type, right.type if many else list_of(right.type))
    if type is None:
        return scope.convert(right, left.type if many else left.type.item, second)
    a, b, fault = left.run, right.run, scope.fault(tree)
    combine = operator.add if sign == "+" else _without
    matches = copy_matcher(scope.names, type.item) if sign == "-" else None

    def combined(env: Env) -> Any:
        items, more = a(env) or (), b(env)
        more = (more or ()) if many else () if more is None else (more,)
        env[0].spend(len(items) * (1 if sign == "+" else len(more)) >> 5)
        if len(items) + len(more) > limits.LIST_LENGTH and sign == "+":
            raise fault(f"a list grew longer than {limits.LIST_LENGTH:,}")
        return _without_copies(env[0], matches, items, more) if matches else combine(items, more)

    return Code(combined, type) if sign == "+" else _comparing(scope, Code(combined, type), left, right)


def _without(items: tuple[Any, ...], taken: tuple[Any, ...]) -> tuple[Any, ...]:
    """Takes out one of each, so that using up one of two copies leaves the other."""
    left = list(items)
    for each in taken:
        if each in left:
            left.remove(each)
    return tuple(left)


def _without_copies(run: Runtime, matches: Matcher, items: tuple[Any, ...], taken: tuple[Any, ...]) -> tuple[Any, ...]:
    """Takes out one of each, where an entry stands for the first of its copies."""
    run.spend(len(items) * len(taken) >> 1)
    for each in taken:
        items = _without(items, (next((item for item in items if matches(run, item, each)), each),))
    return items


def unary(scope: Scope, tree: Tree, hint: Type | None) -> Code:
    type = FLAG if tree.word == "not" else NUMBER
    code = scope.want(tree.parts[0], type)
    get = code.run
    if tree.word == "+" or code is MISTAKE:
        return code
    run: Closure = (lambda env: not get(env)) if type is FLAG else (lambda env: -get(env))
    return Code(run, type) if code.value is VARIES else constant(run(_NO_ENV), type)


def within(scope: Scope, tree: Tree, hint: Type | None) -> Code:
    first, second = tree.parts
    if second.form == "items" and not _needs_hint(scope, first):
        item = scope.value(first)
        items = scope.value(second, list_of(item.type))
    else:
        items = scope.value(second)
        item = scope.value(first, items.type.item if items.type.form != Form.RANGE else NUMBER)
    if items.type.form == Form.RANGE:
        item = scope.convert(item, NUMBER, first)
    elif items.type.form not in (Form.LIST, Form.UNKNOWN):
        return scope.error("wrong-type", second, f"`in` needs a list, not {items.type}", "to compare, write `==`")
    elif items.type.item != NONE and not _comparable(item.type, items.type.item):
        return scope.error("wrong-type", tree, f"{item.type} is never in {items.type}", "look in a list of its type")
    a, b, wanted, listed = item.run, items.run, tree.word == "in", items.type.form == Form.LIST

    def holds(env: Env) -> bool:
        value, among = a(env), b(env) or ()
        if listed:
            env[0].steps -= len(among) >> 6
        return (value in among) is wanted

    if matches := copy_matcher(scope.names, item.type):

        def holds_a_copy(env: Env) -> bool:
            value, among = a(env), b(env) or ()
            env[0].spend(len(among) >> 1)
            return any(matches(env[0], value, each) for each in among) is wanted

        return Code(holds_a_copy, FLAG)
    return _comparing(scope, Code(holds, FLAG), item, items)

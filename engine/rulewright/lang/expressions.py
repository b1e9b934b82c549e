"""Compiles an expression to a closure, checking its names and types on the way."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from rulewright.diagnostics import did_you_mean
from rulewright.lang import division_advice, limits, name_resolution, operators
from rulewright.lang.calls import call
from rulewright.lang.dice_advice import foreign_dice
from rulewright.lang.dice_formulas import DiceCode, combine_numbers, formula_of, may_explode, rolls_in, written_dice
from rulewright.lang.list_functions import compile_list, compile_per_item
from rulewright.lang.map_access import updated_map
from rulewright.lang.runtime import Env
from rulewright.lang.scope import MISTAKE, VARIES, Code, Scope, constant
from rulewright.lang.syntax import Tree
from rulewright.lang.templates import template
from rulewright.lang.types import FLAG, NONE, NUMBER, Form, Type, common, list_of


def expression(scope: Scope, tree: Tree, hint: Type | None) -> Code:
    return _FORMS[tree.form](scope, tree, hint)


def _number(scope: Scope, tree: Tree, hint: Type | None) -> Code:
    if len(tree.word) > 20 or int(tree.word) > limits.NUMBER:
        return scope.error("too-large", tree, "this number is too large", f"keep within {limits.NUMBER:,}")
    return constant(int(tree.word), NUMBER)


def _binary(scope: Scope, tree: Tree, hint: Type | None) -> Code:
    rolls, live = scope.rolls, scope.slots
    if hint is None and tree.word in ("+", "-") and any(part.form in ("number", "dice") for part in tree.parts):
        # In `d6 + 1` the `d6` is a die, even if an entry has that name.
        hint = NUMBER
    if tree.word in ("+", "-") and may_explode(scope, tree) and not division_advice.has_division(tree):
        left = scope.value(tree.parts[0], hint)
        if left.type == NUMBER:
            right = scope.want(tree.parts[1], NUMBER)
            return combine_numbers(tree.word, [left, right], scope.rolls - rolls, live)
        code = operators.add_or_subtract(scope, tree, tree.word, left)
    else:
        code = operators.binary(scope, tree, hint)
    if scope.rolls == rolls or code.value is not VARIES or code is MISTAKE:
        return code
    get = code.run
    return Code(lambda env: env[0].counter.value(get, env, live) if env[0].counter else get(env), code.type)


def _text(scope: Scope, tree: Tree, hint: Type | None) -> Code:
    code = template(scope, tree.word[1:-1], tree.start + 1, quoted=True)
    return code if code.value is VARIES else name_resolution.literal_word(scope, tree, code.value, hint)


def _constant(scope: Scope, tree: Tree, hint: Type | None) -> Code:
    if tree.word != "none":
        return constant(tree.word == "true", FLAG)
    if hint and "none" in hint.words:
        return constant("none", Type(Form.WORD, words=("none",)))
    return constant(None, NONE)


def _items(scope: Scope, tree: Tree, hint: Type | None) -> Code:
    expected = hint.item if hint and hint.form == Form.LIST else None
    type = NONE
    codes: list[Code] = []
    for part in tree.parts:
        code = scope.value(part, expected or (type if codes else None))
        if code.type.form == Form.LIST:
            if code.type.item == NUMBER and (foreign := foreign_dice(scope.text_of(tree), 0)):
                return scope.error("bad-dice", tree, f"`{scope.words(tree)}` cannot be rolled", foreign[2])
            return scope.error("wrong-type", part, "a list cannot hold lists", "join lists with `+`")
        wider = common(type, code.type) if codes else code.type
        if wider is None:
            return scope.convert(code, type, part)
        type = wider
        codes.append(code)
    type = list_of(type._replace(maybe=False) if type != NONE else NONE)
    if all(code.value is not VARIES for code in codes):
        return constant(tuple(code.value for code in codes if code.value is not None), type)
    runs = [code.run for code in codes]
    return Code(lambda env: tuple([value for run in runs if (value := run(env)) is not None]), type)


def _choice(scope: Scope, tree: Tree, hint: Type | None) -> Code:
    test = scope.want(tree.parts[0], FLAG).run
    yes = scope.value(tree.parts[1], hint)
    no = scope.value(tree.parts[2], hint or yes.type)
    type = common(yes.type, no.type)
    if type is None:
        return scope.convert(no, yes.type, tree.parts[2])
    a, b = yes.run, no.run
    if type == NUMBER and (isinstance(yes, DiceCode) or isinstance(no, DiceCode)):
        one, other, rolls = formula_of(yes), formula_of(no), rolls_in([yes, no])
        return DiceCode(
            lambda env: a(env) if test(env) else b(env), lambda env: one(env) if test(env) else other(env), rolls
        )
    return Code(lambda env: a(env) if test(env) else b(env), type)


def _where(scope: Scope, tree: Tree, hint: Type | None) -> Code:
    items = compile_list(scope, tree.parts[0], hint)
    get, tests = items.run, compile_per_item(scope, items, tree.parts[1], FLAG)[0]

    def kept(env: Env) -> tuple[Any, ...]:
        values = get(env)
        return tuple([value for value, keep in zip(values, tests(env, values), strict=True) if keep])

    return Code(kept, items.type)


def _is(scope: Scope, tree: Tree, hint: Type | None) -> Code:
    code, word = scope.value(tree.parts[0]), tree.parts[1].word
    types = {each.name or each.form.value: each for each in code.type.alternatives}
    if word not in types and code.type.form != Form.UNKNOWN:
        message = f"`{scope.words(tree.parts[0])}` is {code.type}, never a {word}"
        help = did_you_mean(word, types) + " (to compare values write `==`; for a condition, `has(who, it)`)"
        return scope.error("wrong-type", tree.parts[1], message, help)
    if word not in types:
        return MISTAKE
    get, type = code.run, types[word]
    return Code(lambda env: env[0].is_a(get(env), type), FLAG)


def _named(scope: Scope, tree: Tree, hint: Type | None) -> Code:
    return scope.error("syntax", tree, "`name=value` belongs in a call", "to compare, write `==`")


_FORMS: dict[str, Callable[[Scope, Tree, Type | None], Code]] = {
    "name": name_resolution.name,
    "field": name_resolution.field,
    "index": name_resolution.index,
    "map_update": updated_map,
    "call": call,
    "binary": _binary,
    "unary": operators.unary,
    "within": operators.within,
    "group": lambda scope, tree, hint: scope.value(tree.parts[0], hint),
    "number": _number,
    "dice": lambda scope, tree, hint: written_dice(scope, tree),
    "text": _text,
    "constant": _constant,
    "items": _items,
    "choice": _choice,
    "where": _where,
    "is": _is,
    "named": _named,
}

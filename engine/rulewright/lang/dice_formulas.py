"""Sums, `min` and `max` of dice, kept in a form that the exact odds can work out as one distribution.

An exploding die has some seventy totals that matter, so three of them have too many paths to run one by one. A roll
changes nothing, so the other operands can be worked out first, and the dice left as a formula.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import reduce
from operator import add, sub
from typing import Any, NamedTuple

from rulewright.lang.dice import Dice
from rulewright.lang.dice_notation import read_dice
from rulewright.lang.runtime import Closure, Env
from rulewright.lang.scope import Code, Scope
from rulewright.lang.syntax import Tree
from rulewright.lang.types import NUMBER

OPERATIONS: dict[str, Callable[[int, int], int]] = {"+": add, "-": sub, "min": min, "max": max}


class DiceOperation(NamedTuple):
    operation: Callable[[int, int], int]
    left: Formula
    right: Formula


@dataclass(frozen=True, eq=False)
class Unrolled:
    """A number of which a counter knows only the distribution. `is_cut` if that leaves out an endless tail."""

    distribution: Any
    is_cut: bool
    largest: int  # without its sign


Formula = int | Dice | Unrolled | DiceOperation


class DiceCode(Code):
    """A compiled number that also has `formula`, which works out all but its `rolls` rolls.

    A local or a procedure's call has no rolls of its own, but its formula may give an `Unrolled`.
    """

    __slots__ = ("formula", "rolls")

    def __init__(self, run: Closure, formula: Callable[[Env], Formula], rolls: int = 1) -> None:
        super().__init__(run, NUMBER)
        self.formula, self.rolls = formula, rolls


@dataclass(frozen=True, eq=False)
class FormulaClosure:
    """What a counter is given for a `DiceCode`. It may call it like any closure, or use the formula."""

    run: Closure
    formula: Callable[[Env], Formula]

    def __call__(self, env: Env) -> Any:
        return self.run(env)


def written_dice(scope: Scope, tree: Tree) -> Code:
    """Compiles dice that stand in a script, and are rolled there."""
    try:
        dice = read_dice(tree.word)
    except ValueError as error:
        return scope.error("bad-dice", tree, f"`{tree.word[:30]}` cannot be rolled", str(error))
    scope.rolls += 1
    return DiceCode(lambda env: env[0].roll(dice), lambda env: dice)


def may_explode(scope: Scope, tree: Tree) -> bool:
    """Says, before it is compiled, whether an expression is worth a formula. A wrong guess costs only time."""
    text = scope.text_of(tree)
    return "!" in text or "roll(" in text or _may_be_unrolled(scope, tree)


def _may_be_unrolled(scope: Scope, tree: Tree) -> bool:
    if tree.form == "name":
        return tree.word in scope.locals and scope.locals[tree.word].may_be_unrolled
    if tree.form == "call" and tree.parts[0].word not in OPERATIONS:
        procedure = scope.names.entries("procedures").get(tree.parts[0].word)
        return bool(procedure and procedure.signature and procedure.signature.returns == NUMBER)
    is_formula = tree.form in ("call", "group", "choice") or (tree.form == "binary" and tree.word in OPERATIONS)
    return is_formula and any(_may_be_unrolled(scope, part) for part in tree.parts)


def formula_of(code: Code) -> Callable[[Env], Formula]:
    return code.formula if isinstance(code, DiceCode) else code.run


def rolls_in(codes: Sequence[Code]) -> int:
    return sum(code.rolls for code in codes if isinstance(code, DiceCode))


def combine_numbers(word: str, operands: Sequence[Code], rolls: int, live: int) -> Code:
    """Joins numbers by one of OPERATIONS. They hold `rolls` rolls, and `live` slots were in use before them."""
    operation, runs, formulas = OPERATIONS[word], [each.run for each in operands], list(map(formula_of, operands))

    first, *others = runs

    def get(env: Env) -> Any:
        value = first(env)
        for other in others:
            value = operation(value, other(env))
        return value

    def join(left: Formula, right: Formula) -> Formula:
        return (
            operation(left, right)
            if type(left) is int and type(right) is int
            else DiceOperation(operation, left, right)
        )

    def formula(env: Env) -> Formula:
        return reduce(join, [each(env) for each in formulas])

    if not rolls and not any(isinstance(each, DiceCode) for each in operands):
        return Code(get, NUMBER)
    # A roll that the formula would not hold is better counted path by path, where equal totals are merged.
    is_whole = rolls_in(operands) == rolls
    counted: Closure = FormulaClosure(get, formula) if is_whole else get

    def run(env: Env) -> Any:
        counter = env[0].counter
        return counter.value(counted, env, live) if counter and (rolls or counter.deferred.is_on) else get(env)

    return DiceCode(run, formula, rolls) if is_whole else Code(run, NUMBER)

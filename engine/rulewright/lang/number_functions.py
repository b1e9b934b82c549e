"""Built-in functions of numbers."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from rulewright.lang import division_advice
from rulewright.lang.arguments import Arguments, skip_arguments
from rulewright.lang.dice_formulas import combine_numbers, may_explode
from rulewright.lang.errors import ScriptError
from rulewright.lang.functions import function, simple
from rulewright.lang.runtime import Env, Runtime
from rulewright.lang.scope import Code, Scope
from rulewright.lang.syntax import Tree
from rulewright.lang.types import NUMBER

_MOST_FORMULA_ARGUMENTS = 4  # each adds a level to a formula, which is worked out by recursion


def _extreme(name: str, choose: Callable[..., Any], text: str) -> None:
    @function(f"{name}(one, other, …)", "Numbers", text)
    def compile(scope: Scope, tree: Tree, given: Arguments) -> Code:
        rolls, live = scope.rolls, scope.slots
        operands = [scope.want(each, NUMBER) for each in given.values()]
        if len(operands) <= _MOST_FORMULA_ARGUMENTS and may_explode(scope, tree):
            return combine_numbers(name, operands, scope.rolls - rolls, live)
        a, b, *more = (each.run for each in operands)
        if more:
            return Code(lambda env: choose(a(env), b(env), *[each(env) for each in more]), NUMBER)
        return Code(lambda env: choose(a(env), b(env)), NUMBER)


_extreme("min", min, "The smallest of the numbers.")
_extreme("max", max, "The largest of the numbers.")


def _rounding(name: str, divide: Callable[[int, int], int], text: str) -> None:
    @function(f"{name}(division)", "Numbers", text)
    def compile(scope: Scope, tree: Tree, given: Arguments) -> Code:
        division = given["division"]
        if not division_advice.has_division(division):
            help = f"every number is whole already, so leave out `{name}`; or divide, as in `{name}((a + b) / 2)`"
            scope.error("rounding", division, f"`{name}` takes one division", help)
            return skip_arguments(scope, [part for part in division.parts if part.word != "/"])
        if division.word != "/" or any(map(division_advice.has_division, division.parts)):
            help = division_advice.advice(scope, division, name)
            scope.error("rounding", division, f"`{name}` takes one division, which must come last", help)
            return skip_arguments(scope, division_advice.operands(division))
        a, b = (scope.want(part, NUMBER).run for part in division.parts)
        fault = scope.fault(division)

        def run(env: Env) -> int:
            above, below = a(env), b(env)
            if below == 0:
                raise fault("this divides by 0")
            return divide(above, below) if below > 0 else divide(-above, -below)

        return Code(run, NUMBER)


_rounding("round_down", lambda a, b: a // b, "`round_down(7 / 2)` is 3. A division must stand in one of these three.")
_rounding("round_up", lambda a, b: -(-a // b), "`round_up(1 / 2)` is 1.")
_rounding("round_nearest", lambda a, b: (2 * a + b) // (2 * b), "To the nearest whole number; a half goes up.")


def _remainder(run: Runtime, number: int, by: int) -> int:
    if by == 0:
        raise ScriptError("`remainder` divides by 0")
    return number % by


simple("abs(number)", "Numbers", "The number without its sign.", [NUMBER], NUMBER, lambda run, number: abs(number))
simple("remainder(number, by)", "Numbers", "What is left after dividing.", [NUMBER, NUMBER], NUMBER, _remainder)

"""Compiles the uses of a local whose roll the exact odds may put off. In play it is a number like any other.

See `analysis.deferred_rolls` for what becomes of it in a count.
"""

from __future__ import annotations

import operator
from typing import Any

from rulewright.lang.dice_formulas import DiceCode
from rulewright.lang.runtime import Closure, Env
from rulewright.lang.scope import Code, Local
from rulewright.lang.types import FLAG, NUMBER

# Each comparison, with the one that gives the same when the sides change places.
_COMPARISONS = {
    "<": (operator.lt, operator.gt),
    "<=": (operator.le, operator.ge),
    ">": (operator.gt, operator.lt),
    ">=": (operator.ge, operator.le),
    "==": (operator.eq, operator.eq),
    "!=": (operator.ne, operator.ne),
}


def read_deferred(slot: int) -> Code:
    def run(env: Env) -> Any:
        value = env[slot]
        return value if type(value) is int or not env[0].counter else env[0].counter.deferred.read(env, slot)

    def formula(env: Env) -> Any:
        value = env[slot]
        return value if type(value) is int or not env[0].counter else env[0].counter.deferred.take(env, slot, run)

    code = DiceCode(run, formula, rolls=0)
    code.slot = slot
    return code


def store_deferred(local: Local, code: DiceCode, store: Closure) -> Closure:
    """Makes an assignment that leaves the dice unrolled in a count. `store` is the same assignment for play."""
    local.may_be_unrolled = True
    slot, formula = local.slot, code.formula

    def run(env: Env) -> Any:
        counter = env[0].counter
        if not (counter and counter.deferred.is_on):
            return store(env)
        env[slot] = counter.deferred.hold(formula(env))
        return None

    return run


def compare_deferred(sign: str, left: Code, right: Code) -> Code | None:
    """Compiles a comparison of such a local with a number. Gives None for anything else."""
    is_swapped = not _is_deferred(left)
    local, other = (right, left) if is_swapped else (left, right)
    if sign not in _COMPARISONS or not _is_deferred(local) or other.type != NUMBER:
        return None
    test, slot, get = _COMPARISONS[sign][is_swapped], local.slot, other.run

    def run(env: Env) -> Any:
        # The other side goes first, since it may read the local too.
        bound = get(env)
        value = env[slot]
        if type(value) is int or not env[0].counter:
            return test(value, bound)
        return env[0].counter.deferred.compare(env, slot, test, bound)

    return Code(run, FLAG)


def _is_deferred(code: Code) -> bool:
    return isinstance(code, DiceCode) and bool(code.slot)

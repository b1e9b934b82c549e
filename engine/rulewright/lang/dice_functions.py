"""Built-in functions that roll dice, and that step dice and words."""

from __future__ import annotations

from operator import add, mul

from rulewright.lang import ordering
from rulewright.lang.arguments import Arguments, optional
from rulewright.lang.dice import Dice, plain_dice
from rulewright.lang.dice_formulas import DiceCode, DiceOperation, Formula
from rulewright.lang.dice_values import DiceSum, read_dice_value
from rulewright.lang.errors import ScriptError
from rulewright.lang.functions import function
from rulewright.lang.runtime import Closure, Env, Runtime
from rulewright.lang.scope import MISTAKE, Code, Scope
from rulewright.lang.syntax import Tree
from rulewright.lang.types import CHARACTER, DICE, FLAG, NUMBER, Form, list_of


def _dice(count: int, sides: int) -> Dice:
    try:
        return plain_dice(count, sides)
    except ValueError as error:
        raise ScriptError(f"{count}d{sides} cannot be rolled: {error}") from None


def _read(value: str, explode: bool) -> DiceSum:
    try:
        return read_dice_value(value, explode)
    except ValueError as error:
        raise ScriptError(f"{value} cannot be rolled: {error}") from None


def roll_value(run: Runtime, value: str, by: str | None = None, explode: bool = False) -> int:
    """Rolls a value of the type `dice`."""
    rolls, bonus = _read(value, explode)
    return bonus + sum([run.roll(dice, by) * times for dice, times in rolls])


@function(
    "roll(count, sides?, by=, explode=)",
    "Dice",
    "Rolls a `dice` value, as in `roll(weapon.damage)`; or so many dice of so many sides, where those vary. They are "
    "the actor's dice, unless `by` says whose. With `explode=true`, each highest face is rolled again and added.",
)
def _roll(scope: Scope, tree: Tree, given: Arguments) -> Code:
    first = scope.want(given["count"], NUMBER if "sides" in given else DICE).run
    sides, by = optional(scope, given, "sides", NUMBER), optional(scope, given, "by", CHARACTER)
    explode = optional(scope, given, "explode", FLAG, False)
    value: Closure = (lambda env: str(_dice(first(env), sides(env)))) if "sides" in given else first

    def formula(env: Env) -> Formula:
        text = value(env)
        by(env)
        rolls, total = _read(text, explode(env))
        whole: Formula = total
        for dice, times in rolls:
            whole = DiceOperation(add, whole, dice if times == 1 else DiceOperation(mul, dice, times))
        return whole

    return DiceCode(lambda env: roll_value(env[0], value(env), by(env), explode(env)), formula)


def _single_roll(value: str) -> Dice:
    rolls, bonus = read_dice_value(value or "0")
    if bonus or len(rolls) != 1 or rolls[0][1] != 1 or rolls[0][0].success:
        raise ScriptError(f"{value} has no list of faces; give dice with nothing added or counted, such as `4d6!`")
    return rolls[0][0]


@function(
    "faces(count, sides?, by=)",
    "Dice",
    "Rolls some dice, and gives the list of their faces, highest first: `faces(4, 6)`, or with a `dice` value "
    "`faces(4d6!kh3)`. That lists the dice that are kept, each with its explosions added.",
)
def _faces(scope: Scope, tree: Tree, given: Arguments) -> Code:
    first = scope.want(given["count"], NUMBER if "sides" in given else DICE)
    sides, by = optional(scope, given, "sides", NUMBER), optional(scope, given, "by", CHARACTER)
    get = first.run
    if "sides" in given:
        return Code(lambda env: env[0].faces(_dice(get(env), sides(env)), by(env)), list_of(NUMBER))
    if isinstance(first.value, str):
        try:
            _single_roll(first.value)
        except ScriptError:
            help = "give dice with nothing added or counted, as in `faces(4d6!)`, or a count and sides: `faces(4, 6)`"
            scope.error("bad-dice", given["count"], f"`{first.value}` has no list of faces", help)
    return Code(lambda env: env[0].faces(_single_roll(get(env)), by(env)), list_of(NUMBER))


@function(
    "step(value, by?)",
    "Dice",
    "The next larger die (d4, d6, d8, d10, d12), or the next word of its list. `by` is how many steps, and may be "
    "negative. It stops at either end.",
)
def _step(scope: Scope, tree: Tree, given: Arguments) -> Code:
    code = scope.value(given["value"], DICE)
    get, type, by = code.run, code.type, optional(scope, given, "by", NUMBER, 1)
    if not ordering.rank_of(type):
        if type.form != Form.UNKNOWN:
            help = "give it a stat, a field or a parameter whose type is `dice` or a list of words"
            scope.error("wrong-type", given["value"], f"{type} has no steps", help)
        return MISTAKE
    return Code(lambda env: ordering.step(get(env), by(env), type), type)

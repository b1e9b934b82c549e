"""Puts off a wide roll until a script needs its number.

After `let hit = 1d8!`, the local holds the whole distribution, and the count is still one path. Adding to it gives
another distribution. Comparing it gives two paths, each of which keeps the totals that agree with the answer. Any other
use rolls it, with one path for each total that is left.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable
from typing import Any, NamedTuple

from rulewright.analysis.budget import Budget, RestartCount
from rulewright.analysis.distributions import Distribution, combination, distribution_of, totals
from rulewright.analysis.sandbox import AnalysisRun
from rulewright.lang import limits
from rulewright.lang.dice import Dice
from rulewright.lang.dice_formulas import DiceOperation, Formula, Unrolled
from rulewright.lang.errors import ScriptError
from rulewright.lang.operators import TOO_LARGE
from rulewright.lang.runtime import Env

_NARROW = 12  # so few totals are rolled at once


class _Taken(NamedTuple):
    """Stands in a local whose roll became part of a sum, at the place `use` in the script."""

    use: Hashable


class DeferredRolls:
    """Works out formulas of dice, and the locals that hold them. `choose` gives the path's choice among outcomes."""

    def __init__(self, run: AnalysisRun, budget: Budget, choose: Callable[[Distribution], Any]) -> None:
        self.run, self.budget, self.choose = run, budget, choose
        # Equal distributions are one object, so that paths which hold them can merge.
        self._unrolled: dict[Distribution, Unrolled] = {}
        self._totals: dict[tuple[Formula, float], Unrolled] = {}
        self._single_rolls: dict[Hashable, Distribution] = {}
        self._splits: dict[Hashable, Distribution] = {}
        self._must_roll: set[Hashable] = set()

    @property
    def is_on(self) -> bool:
        """False where each roll matters by itself: some are typed in, or a seat sees them."""
        return not (self.run.attempt.typed_chance or self.run.sees_rolls)

    def unrolled(self, distribution: Distribution) -> Unrolled:
        self.budget.spend(distribution.work + (len(distribution.values) >> 2))
        is_cut = sum(distribution.weights) < distribution.total
        new = Unrolled(distribution, is_cut, max(map(abs, distribution.values)))
        return self._unrolled.setdefault(distribution, new)

    def one_roll(self, work_out: Callable[[Dice, float], Distribution], dice: Dice) -> Distribution:
        """Gives the totals or the faces of one roll. A count pays for them once, even if another has cached them."""
        key = work_out, dice, self._may_cut(dice)
        if (found := self._single_rolls.get(key)) is None:
            found = self._single_rolls[key] = work_out(dice, key[2])
            self.budget.spend(found.work)
        return found

    def _may_cut(self, formula: Formula) -> float:
        """Gives the chance that may be left out of a roll. An action has several rolls, which share the tolerance."""
        if not _is_endless(formula):
            return 0
        self.budget.endless = True
        return self.budget.tolerance / 4

    def roll(self, formula: Formula) -> int:
        return formula if isinstance(formula, int) else int(self.choose(self._total(formula).distribution))

    def hold(self, formula: Formula) -> int | Unrolled:
        """Gives what a local is to hold."""
        if not isinstance(formula, int):
            total = self._total(formula)
            if len(total.distribution.values) > _NARROW and total.largest <= limits.NUMBER:
                return total
            formula = int(self.choose(total.distribution))
        if abs(formula) > limits.NUMBER:
            raise ScriptError(TOO_LARGE)
        return formula

    def read(self, env: Env, slot: int) -> Any:
        if isinstance(held := self._held(env, slot), Unrolled):
            env[slot] = self.choose(held.distribution)
        return env[slot]

    def take(self, env: Env, slot: int, use: Hashable) -> Any:
        """Gives a local's roll to a sum, on the guess that nothing will read the local again."""
        held = self._held(env, slot)
        if use in self._must_roll or not isinstance(held, Unrolled):
            return self.read(env, slot)
        env[slot] = _Taken(use)
        return held

    def compare(self, env: Env, slot: int, test: Callable[[Any, Any], Any], bound: int) -> Any:
        if not isinstance(held := self._held(env, slot), Unrolled):
            return test(held, bound)
        if (held, test, bound) not in self._splits:
            self._splits[held, test, bound] = self._split(held.distribution, lambda value: test(value, bound))
        answer, env[slot] = self.choose(self._splits[held, test, bound])
        return answer

    def _held(self, env: Env, slot: int) -> Any:
        if isinstance(held := env[slot], _Taken):
            # The sum and the local depend on each other after all.
            self._must_roll.add(held.use)
            raise RestartCount
        return held

    def _split(self, distribution: Distribution, test: Callable[[int], bool]) -> Distribution:
        """Gives the distribution of a test's answer, each with what the roll can be after that answer."""
        sides: dict[bool, dict[int, int]] = {}
        for value, weight in zip(distribution.values, distribution.weights, strict=True):
            sides.setdefault(test(value), {})[value] = weight
        answers = {
            (answer, self.unrolled(distribution_of(ways)) if len(ways) > 1 else min(ways)): sum(ways.values())
            for answer, ways in sides.items()
        }
        return distribution_of(answers, distribution.total)

    def _total(self, formula: Formula, cut: float | None = None) -> Unrolled:
        """Works out a formula. Each endless roll or sum in it leaves out a chance of up to half of `cut`."""
        if isinstance(formula, Unrolled):
            return formula
        cut = self._may_cut(formula) if cut is None else cut
        if (formula, cut) not in self._totals:
            if isinstance(formula, int):
                found = Distribution((formula,), (1,), 1)
            elif isinstance(formula, Dice):
                found = totals(formula, cut / 2 if formula.explode else 0)
            else:
                left, right = (self._total(each, cut).distribution for each in (formula.left, formula.right))
                found = combination(formula.operation, left, right, cut / 2, self.budget)
            self._totals[formula, cut] = self.unrolled(found)
        return self._totals[formula, cut]


def _is_endless(formula: Formula) -> bool:
    if isinstance(formula, DiceOperation):
        return _is_endless(formula.left) or _is_endless(formula.right)
    return formula.explode if isinstance(formula, Dice) else isinstance(formula, Unrolled) and formula.is_cut

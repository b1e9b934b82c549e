"""Every way that one step can go. The step is run once for each path, with that path's choices in place of chance."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Any, TypeVar

from rulewright.analysis.budget import LIGHT_STEP_COST, MOST_UNRESOLVED, PATH_COST, STEP_COST, Budget, TooLarge
from rulewright.analysis.distributions import Distribution
from rulewright.analysis.sandbox import AnalysisRun
from rulewright.lang import limits
from rulewright.lang.errors import ScriptError

T = TypeVar("T")
# The paths that take this option, or a later one, at a choice: their chance, the choices before it, its distribution,
# the option, the weight from it on, and the numerator and denominator of the chance to get there.
Branch = tuple[float, tuple[int, ...], Distribution, int, int, int, int]
# These keep the paths that wait within a few hundred megabytes. Loops count as one choice, so no real path comes near.
_MOST_CHOICES = 200
_MOST_WAITING = 150_000


class RerunPath(Exception):
    """Raised to run a path again, because what lies beyond its choices so far is now counted in another way."""


class PathExplorer:
    """Searches a step's paths depth first, the rare ones last, so that an endless chain can be cut off."""

    def __init__(self, budget: Budget, run: AnalysisRun) -> None:
        self.budget, self.run = budget, run
        self._depth = 0
        self._choices: Sequence[int] = ()
        self._distributions: list[Distribution] = []

    def choose(self, distribution: Distribution) -> Any:
        """Gives the path's own choice, or the first option once the path has no more."""
        at = len(self._distributions)
        self._distributions.append(distribution)
        return distribution.values[self._choices[at] if at < len(self._choices) else 0]

    @property
    def made(self) -> Sequence[Distribution]:
        """What the path has chosen from so far."""
        return self._distributions

    def outcomes(self, step: Callable[[], T]) -> dict[T, Fraction]:
        """Gives the chance of each thing that `step` can give.

        They may add up to less than 1; the rest belongs to paths that were cut off. A step may call this too.
        """
        outer = self._choices, self._distributions, self.run.light_steps
        self.run.light_steps = 0
        # An outermost step begins an attempt of its own, and an inner one goes on from where the script is.
        steps_before = self._steps_taken() if self._depth else 0
        self._depth += 1
        try:
            return self._all(step, steps_before)
        finally:
            self._depth -= 1
            self._choices, self._distributions, self.run.light_steps = outer

    def _steps_taken(self) -> int:
        return limits.STEPS + self.run.attempt.fight_steps - self.run.steps

    def _all(self, step: Callable[[], T], steps_before: int) -> dict[T, Fraction]:
        run, budget, allowance = self.run, self.budget, self.budget.tolerance
        # Whole numbers for each denominator, since adding fractions costs more than many a step.
        ways: dict[tuple[T, int], int] = {}
        likely: list[Branch] = []
        rare: list[Branch] = []

        def put_off(
            choices: tuple[int, ...], distribution: Distribution, option: int, rest: int, above: int, below: int
        ) -> None:
            if option < len(distribution.values):
                chance = above * rest / (below * distribution.total)
                branch = chance, choices, distribution, option, rest, above, below
                (rare if chance <= allowance else likely).append(branch)

        choices: tuple[int, ...] = ()
        above = below = 1
        while True:
            budget.spend(PATH_COST)
            self._choices, self._distributions = choices, []
            try:
                outcome: T | ScriptError = step()
            except RerunPath:
                continue
            except ScriptError as fault:
                outcome = fault
            light, run.light_steps = run.light_steps, 0
            budget.spend(STEP_COST * max(0, self._steps_taken() - steps_before - light) + LIGHT_STEP_COST * light)
            if len(self._distributions) > _MOST_CHOICES or len(rare) > _MOST_WAITING:
                raise TooLarge("it has too many paths")
            for distribution in self._distributions[len(choices) :]:
                put_off(choices, distribution, 1, distribution.total - distribution.weights[0], above, below)
                choices, above, below = (*choices, 0), above * distribution.weights[0], below * distribution.total
            if not isinstance(outcome, ScriptError):
                ways[outcome, below] = ways.get((outcome, below), 0) + above
            elif Fraction(above, below) > MOST_UNRESOLVED:
                raise outcome
            else:
                # A chain of scripts that set one another off is ended only by the limit on their depth.
                budget.endless = True
            if rare and not likely:
                rare.sort(key=lambda branch: -branch[0])
                while rare and budget.endless and rare[-1][0] <= allowance:
                    allowance -= rare.pop()[0]
                likely, rare = rare, []
            if not likely:
                break
            _, choices, distribution, option, rest, above, below = likely.pop()
            put_off(choices, distribution, option + 1, rest - distribution.weights[option], above, below)
            choices, above, below = (*choices, option), above * distribution.weights[option], below * distribution.total
        found: dict[T, Fraction] = {}
        for (value, below), above in ways.items():
            found[value] = found[value] + Fraction(above, below) if value in found else Fraction(above, below)
            budget.spend_on_sums(1, found[value])
        return found

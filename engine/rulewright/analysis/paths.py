"""Every way that one step can go. The step is run once for each path, with that path's choices in place of chance."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Any, TypeVar

from rulewright.analysis.dice import Fork
from rulewright.analysis.effort import MOST_UNRESOLVED, Effort, TooLarge
from rulewright.lang.faults import Broken

T = TypeVar("T")
# The paths that take this option, or a later one, at a fork: their chance, the choices that lead to the fork, the fork,
# the option, the weight from it on, and the numerator and denominator of the chance to get there.
Branch = tuple[float, tuple[int, ...], Fork, int, int, int, int]
# These keep the paths that wait within a few hundred megabytes. Loops count as one fork, so no real path comes near.
_MOST_FORKS = 200
_MOST_WAITING = 150_000


class Retrace(Exception):
    """Run this path again: what lies beyond its choices so far is now counted in another way."""


class Paths:
    def __init__(self, effort: Effort) -> None:
        self.effort = effort
        self._choices: Sequence[int] = ()
        self._forks: list[Fork] = []

    def choose(self, fork: Fork) -> Any:
        """The path's own choice, or past its end the first."""
        at = len(self._forks)
        self._forks.append(fork)
        return fork.values[self._choices[at] if at < len(self._choices) else 0]

    def outcomes(self, step: Callable[[], T]) -> dict[T, Fraction]:
        """The chance of each thing that `step` can give. What they lack of 1 is cut off. A step may call this too."""
        outer = self._choices, self._forks
        try:
            return self._all(step)
        finally:
            self._choices, self._forks = outer

    def _all(self, step: Callable[[], T]) -> dict[T, Fraction]:
        effort, allowance = self.effort, self.effort.tolerance
        # Whole numbers for each denominator, since adding fractions costs more than many a step.
        ways: dict[tuple[T, int], int] = {}
        likely: list[Branch] = []
        rare: list[Branch] = []

        def put_off(choices: tuple[int, ...], fork: Fork, option: int, rest: int, above: int, below: int) -> None:
            if option < len(fork.values):
                chance = above * rest / (below * fork.total)
                branch = chance, choices, fork, option, rest, above, below
                (rare if chance <= allowance else likely).append(branch)

        choices: tuple[int, ...] = ()
        above = below = 1
        while True:
            effort.spend()
            self._choices, self._forks = choices, []
            try:
                outcome: T | Broken = step()
            except Retrace:
                continue
            except Broken as fault:
                outcome = fault
            if len(self._forks) > _MOST_FORKS or len(rare) > _MOST_WAITING:
                raise TooLarge("it has too many paths")
            for fork in self._forks[len(choices) :]:
                put_off(choices, fork, 1, fork.total - fork.weights[0], above, below)
                choices, above, below = (*choices, 0), above * fork.weights[0], below * fork.total
            if not isinstance(outcome, Broken):
                ways[outcome, below] = ways.get((outcome, below), 0) + above
            elif Fraction(above, below) > MOST_UNRESOLVED:
                raise outcome
            else:
                # A chain of scripts that set one another off is ended only by the limit on their depth.
                effort.endless = True
            if rare and not likely:
                rare.sort(key=lambda branch: -branch[0])
                while rare and effort.endless and rare[-1][0] <= allowance:
                    allowance -= rare.pop()[0]
                likely, rare = rare, []
            if not likely:
                break
            _, choices, fork, option, rest, above, below = likely.pop()
            put_off(choices, fork, option + 1, rest - fork.weights[option], above, below)
            choices, above, below = (*choices, option), above * fork.weights[option], below * fork.total
        found: dict[T, Fraction] = {}
        for (value, below), above in ways.items():
            effort.spend()
            found[value] = found[value] + Fraction(above, below) if value in found else Fraction(above, below)
        return found

"""How long a count may take, and how much of an endless chain it may leave out."""

from __future__ import annotations

import time
from fractions import Fraction
from time import monotonic

from rulewright.diagnostics import UsageError

SECONDS = 8.0  # with start-up, a refusal comes within ten
MOST_UNRESOLVED = Fraction(1, 10**9)
# Pyodide has one thread, and no clock for it.
thread_time = getattr(time, "thread_time", time.process_time)


class TooLarge(UsageError):
    def __init__(self, reason: str) -> None:
        super().__init__(f"this is too large to count exactly: {reason}; `rulewright simulate` can estimate it")


class RestartCount(Exception):
    """A shortcut does not hold for these rules, and has been switched off. What was worked out with it is void."""


class Budget:
    """A count has so many seconds, and on a busy machine longer, until it has had the processor for half of them.

    Nothing is cut off until `endless` is set, by finding a chain that does not end. From then on each part of a count
    may leave out its least likely paths, up to `tolerance` in all.
    """

    def __init__(self, seconds: float = SECONDS, tolerance: float = 1e-10) -> None:
        self.seconds = seconds
        self.tolerance = tolerance
        self.endless = False
        self._deadline, self._fair_share = monotonic() + seconds, thread_time() + seconds / 2

    def spend(self) -> None:
        if monotonic() > self._deadline and thread_time() > self._fair_share:
            raise TooLarge(f"it was not done after {self.seconds:g} seconds (`--seconds` allows more)")

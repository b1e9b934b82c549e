"""How much work a count may do, and how much of an endless chain it may leave out."""

from __future__ import annotations

import time
from fractions import Fraction
from time import monotonic

from rulewright.diagnostics import UsageError

# A unit of work is about a microsecond on an ordinary machine. Each cost below was fitted to measured counts.
WORK = 9_000_000
PATH_COST = 40  # setting up one path and noting how it ends, apart from its scripts
STEP_COST = 5  # one step of a script, such as a trigger or a formula
CALL_COST = 2  # a call of a procedure
LIGHT_STEP_COST = 0.2  # an item of a list, or a turn of a loop
DRAW_COST = 1.25  # each item of a pile that is drawn from, which is sorted into groups and copied
LOOK_UP_COST = 15  # taking a snapshot, and finding what is known of it
LATE_DEAL_COST = 5  # each card of a deck that is sorted into groups for a late deal, and kept in the snapshots after it
MOST_UNRESOLVED = Fraction(1, 10**9)
# Pyodide has one thread, and no clock for it.
thread_time = getattr(time, "thread_time", time.process_time)


class TooLarge(UsageError):
    def __init__(self, reason: str) -> None:
        super().__init__(f"this is too large to count exactly: {reason}; `rulewright simulate` can estimate it")


class RestartCount(Exception):
    """A shortcut does not hold for these rules, and has been switched off. What was worked out with it is void."""


class Budget:
    """Stops a count, with TooLarge, once it has done a fixed amount of work.

    The work is counted and never timed, so the same question is refused on every machine or on none. For a quicker
    refusal, give a `share` of the usual amount: `odds_of(game, subject, share=0.25)`, and likewise `best_play`.

    With `seconds`, the clock decides in place of the work. On a busy machine the count then goes on for longer, until
    it has had the processor for half of them.

    Nothing is cut off until `endless` is set, by finding a chain that does not end. From then on each part of a count
    may leave out its least likely paths, up to `tolerance` in all.
    """

    def __init__(self, seconds: float | None = None, tolerance: float = 1e-10, share: float = 1) -> None:
        self.seconds = seconds
        self.tolerance = tolerance
        self.endless = False
        self.spent = 0.0
        self._allowed = WORK * share
        self._started = monotonic(), thread_time()

    def spend(self, work: float = 1) -> None:
        """Charges units of work. The amount must not depend on a clock, a hash seed or a cache between counts."""
        self.spent += work
        if self.seconds is None:
            if self.spent > self._allowed:
                raise TooLarge("it takes more work than one count is allowed (`--seconds 60` allows a minute instead)")
        elif monotonic() - self._started[0] > self.seconds and thread_time() - self._started[1] > self.seconds / 2:
            raise TooLarge(f"it was not done after {self.seconds:g} seconds (`--seconds` allows more)")

    def spend_on_sums(self, count: int, like: Fraction | float) -> None:
        """Charges for `count` products that are each added to a sum, among numbers about as long as `like`."""
        if isinstance(like, float):
            self.spend(1 + count // 8)
            return
        # Reducing a fraction takes time that grows with the square of its length.
        bits = like.denominator.bit_length()
        self.spend(1 + count * (3 + bits // 100 + bits * bits // 2_000_000))

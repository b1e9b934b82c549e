"""Finds a cost at which a flagged entry is no longer flagged, by weighing it again at other costs."""

from __future__ import annotations

from collections.abc import Callable

from rulewright.analysis.balance.verdicts import STRONG, WEAK, Ranked, Verdict

_MOST_TRIES = 8


def advice_on_cost(one: Ranked, verdict: Verdict, flag_at: Callable[[int], str]) -> str:
    """Names a cost that has been tried and found to suit, or else says that there is none.

    `flag_at` gives `STRONG` for a cost that is too low, `WEAK` for one that is too high, and otherwise nothing.
    """
    name, cost, whose = one.entry.name, one.cost or 0, verdict.whose
    # The highest cost known to be too low, and the lowest known to be too high.
    low, high = (cost, None) if verdict.flag == STRONG else (0, cost)
    guess = verdict.fair_cost or 0
    for _ in range(_MOST_TRIES):
        if high is not None and high - low < 2:
            break
        price = max(low + 1, guess if high is None else min(guess, high - 1))
        if not (flag := flag_at(price)):
            return f"{name} would match {whose} at a cost of about {price}, in place of {cost}."
        low, high = (low, price) if flag == WEAK else (price, high)
        guess = low + max(1, low // 3) if high is None else (low + high) // 2
    if high is None:
        return f"No cost will do for {name}: it is still too strong at {low}. Make it do less."
    if verdict.flag == WEAK and not low:
        return f"No cost will do for {name}: it falls short of {whose} even at {high}. Make it do more."
    return f"No cost was found for {name}: it is too strong at {low}, and not worth {high}. Change what it does."

"""Judges an entry against others, and says in a sentence what its author could do.

A built-in entry is never flagged, nor is one that played exactly as a built-in one did.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from math import hypot
from statistics import fmean, median
from typing import Any, NamedTuple

from rulewright.analysis.balance.evaluation import CHECK_WEIGHT, Evaluation, bound
from rulewright.lang.vocabulary import Entry

STRONG, WEAK = "strong", "weak"
FEWEST_PEERS = 2
_ABOVE_BEST, _BELOW_MEDIAN = 1.25, 0.5  # times the worth of the entries compared with
_ABOVE_STANDARDS, _BELOW_STANDARDS = 2, 0.25  # a standard is a rougher measure, being of another kind
_FAR_ABOVE_BEST = 1.5  # the same, for what one use does, where the value itself shows no clear lead
_NOTICEABLE = 0.05  # the least difference in value that counts, where there is no cost to compare
_CLEAR_LEAD = 0.15  # the same, in fights that are even for a rival
_DECISIVE = 0.55  # the value of an entry that makes an even fight all but safe
_DECISIVE_IN_CHECKS = 0.2  # on average over every sort of check
_LOPSIDED = 0.7  # a share of fights won or lost, past which little is left to show a difference
_MOST_RIVALS = 5
_FEW_SORTS = 3
_SMALL_REFUND = 2


@dataclass(frozen=True)
class Ranked:
    """One entry's place in a ranking.

    `flag` is `strong`, `weak` or empty. An entry that is free counts as costing 1. A drawback has a `refund`.
    `rematch` tells the harder or easier fights that settled the flag, if any did.
    """

    entry: Entry
    homebrew: bool
    cost: int | None
    weight: Evaluation
    refund: int = 0
    flag: str = ""
    advice: str = ""
    rematch: str = ""

    @property
    def points(self) -> int:
        return self.refund or max(1, self.cost or 1)

    @property
    def worth(self) -> float:
        """The value for each point of cost, or of refund."""
        return self.weight.value / self.points

    @property
    def error(self) -> float:
        return self.weight.value_error / self.points

    def as_json(self) -> dict[str, Any]:
        weight = self.weight
        return {
            "id": self.entry.id,
            "homebrew": self.homebrew,
            "cost": self.cost,
            "without": weight.without,
            "effect": weight.effect,
            "error": weight.error,
            "effect_per_cost": weight.effect / self.points,
            "with": list(weight.companions),
            "flag": self.flag or None,
            "left": weight.left,
            "checks": weight.checks.gain,
            "value": weight.value,
            "value_error": weight.value_error,
            "value_per_cost": self.worth,
            "refund": self.refund,
            "remark": self.rematch or weight.remark or None,
        }


class Verdict(NamedTuple):
    """What is said of an entry: its flag, if any, and advice for its author.

    `rivals` asks for more fights, against a hero who holds those entries; see `after_rematch`.
    `fair_cost` is a first guess at a cost that would match `whose`. It is to be tried, and gives no advice until then.
    """

    flag: str
    advice: str
    rivals: tuple[Entry, ...] = ()
    rematch: str = ""
    fair_cost: int | None = None
    whose: str = ""


def judge(one: Ranked, judged: Sequence[Ranked], standards: Sequence[Ranked], fights_are_even: bool) -> Verdict:
    """Judges one of the entries of a kind: by the built-in ones, or else by the `standards`, or else by the others."""
    if not one.homebrew:
        return Verdict("", "")
    name = one.entry.name
    others = [each for each in judged if each.entry is not one.entry and bool(each.refund) == bool(one.refund)]
    built_in = [each for each in others if not each.homebrew]
    for twin in built_in:
        if (twin.cost, twin.weight.trace) == (one.cost, one.weight.trace):
            return Verdict("", f"{name} plays just as {twin.entry.name} does.")
    if one.refund:
        return _of_drawback(one, _alike(one, standards), others)
    checks, usual = one.weight.checks, max([0, *(each.weight.checks.gain for each in built_in)])
    if (checks.gain - checks.error) / one.points > usual + _DECISIVE_IN_CHECKS:
        return Verdict(
            STRONG, f"{name} adds {_points(checks.gain)} to checks. Limit it to a few sorts, or to a few uses."
        )
    if len(built_in) >= FEWEST_PEERS:
        return _by_peers(one, built_in, "the built-in ones", fights_are_even)
    if standards and one.cost is not None:
        return _by_standards(one, _alike(one, standards))
    if _harms(one):
        return _harmful(one)
    is_cheap = not others or one.points <= median(each.points for each in others)
    if fights_are_even and is_cheap and one.weight.value > max(_DECISIVE, 2 * one.weight.value_error):
        return Verdict(STRONG, f"{name} all but decides an even fight. Make it do less, or limit how often it works.")
    if len(others) < FEWEST_PEERS:
        return Verdict("", f"{name} adds {_points(one.weight.value)}, and has too few others to be compared with.")
    verdict = _by_peers(one, others, "your others", False)
    # With no cost and nothing built in, the least of some helpful entries is not thereby too weak.
    return verdict if verdict.flag != WEAK or one.cost is not None else _in_line(one, "your others")


def after_rematch(one: Ranked, verdict: Verdict, lead: Evaluation, is_best: bool) -> Verdict:
    """Judges by the entry's `lead` over its rivals, which are the best of those compared with or else the worst."""
    rival, times = verdict.rivals[0].name, len(verdict.rivals)
    rival, name = f"{times} times {rival}" if times > 1 else rival, one.entry.name
    if (lead.value if is_best else -lead.value) <= max(_CLEAR_LEAD, lead.value_error):
        return verdict
    wins = f"{round(100 * (lead.without + lead.effect))}% of fights in which {rival} wins {round(100 * lead.without)}%"
    note = f"in {'harder' if is_best else 'easier'} fights wins {wins.replace('of fights in which', 'where')}"
    if not is_best:
        return Verdict(WEAK, f"{name} wins only {wins}. Make it do at least as much as that.", rematch=note)
    fix = f"Make it do less{', or cost more' * (one.cost is not None)}"
    return Verdict(STRONG, f"{name} wins {wins}. {fix}.", rematch=note)


def _by_peers(one: Ranked, peers: Sequence[Ranked], whose: str, may_rematch: bool) -> Verdict:
    best, worst = max(peers, key=lambda each: each.worth), min(peers, key=lambda each: each.worth)
    if one.weight.one_use:
        return _by_use(one, peers, best, whose)
    name, least = one.entry.name, _NOTICEABLE / one.points
    if _leads(one, best, max(least, (_ABOVE_BEST - 1) * best.worth)):
        if one.cost is not None and best.worth > 0:
            return _repriced(one, STRONG, one.weight.value / best.worth, f"the best of {whose}")
        return Verdict(STRONG, f"{name} adds {_beside(one, best, 'best', whose)}. Make it do less, or give it a price.")
    helping = [each.worth for each in peers if each.worth > 0]
    if one.cost is not None and helping:
        if one.worth + one.error < min(_BELOW_MEDIAN * median(helping), min(helping)):
            return _repriced(one, WEAK, one.weight.value / median(helping), whose)
    elif _leads(worst, one, least):
        return Verdict(WEAK, f"{name} adds {_beside(one, worst, 'worst', whose)}. Make it do more, or harm less.")
    verdict = _in_line(one, whose)
    if may_rematch and one.cost is None:
        # Harm beyond what fells a foe adds nothing, so one that nearly always wins may be stronger than its rank.
        if _wins(one) > _LOPSIDED or (one.worth >= best.worth and _wins(best) > _LOPSIDED):
            return verdict._replace(rivals=(best.entry,))
        if one.worth <= worst.worth and _wins(worst) < 1 - _LOPSIDED:
            return verdict._replace(rivals=(worst.entry,))
    return verdict


def _by_use(one: Ranked, peers: Sequence[Ranked], best: Ranked, whose: str) -> Verdict:
    """Judges an entry that is paid for at each use. Its fair cost is in proportion to what one use does."""
    uses = [each for each in peers if each.weight.one_use]
    helping = [each for each in uses if fmean(each.weight.one_use) > _NOTICEABLE]
    if not helping:
        return _in_line(one, whose)
    weight, rates, most = one.weight, [_rate(each) for each in helping], max(helping, key=_rate)
    fair = fmean(weight.one_use) / median(rates)
    is_more = _rate(one) > _ABOVE_BEST * max(rates)
    is_more |= weight.value > _ABOVE_BEST * max(each.weight.value for each in peers)
    margin = max(_NOTICEABLE / one.points, (_ABOVE_BEST - 1) * best.worth)
    lead, error = _lead_in_one_use(one, one.points, most, most.points)
    does_far_more = lead > max((_FAR_ABOVE_BEST - 1) * max(rates), error) and weight.value > weight.value_error
    if (is_more and _leads(one, best, margin)) or (does_far_more and one.worth > best.worth):
        return _repriced(one, STRONG, fair, whose)
    if is_more and one.worth - best.worth > margin:
        return _unsure(one, STRONG)
    if weight.value > _NOTICEABLE:
        return _in_line(one, whose)
    # Each way to fall short is a gap that is at most 0, with the error on that gap.
    gaps = [(_rate(one) - min(_BELOW_MEDIAN * median(rates), min(rates)), bound(weight.one_use) / one.points)]
    gaps += [_lead_in_one_use(one, 1, each, 1) for each in uses if 2 * each.points <= one.points]
    is_seldom_worth_it = one.worth + one.error <= max(_NOTICEABLE / one.points, _BELOW_MEDIAN * best.worth)
    if is_seldom_worth_it and any(gap + error <= 0 for gap, error in gaps):
        return _repriced(one, WEAK, fair, whose)
    return _unsure(one, WEAK) if any(gap <= 0 for gap, _ in gaps) else _in_line(one, whose)


def _rate(one: Ranked) -> float:
    return fmean(one.weight.one_use) / one.points


def _lead_in_one_use(one: Ranked, points: int, other: Ranked, their_points: int) -> tuple[float, float]:
    """Gives how much more one use of an entry does than one of another, each divided by some points, and the error."""
    mine, theirs = [use / points for use in one.weight.one_use], [use / their_points for use in other.weight.one_use]
    lead = fmean(mine) - fmean(theirs)
    if len(mine) != len(theirs):
        return lead, hypot(bound(mine), bound(theirs))
    return lead, bound([own - their for own, their in zip(mine, theirs, strict=True)])


def _wins(one: Ranked) -> float:
    return one.weight.without + one.weight.effect


def _alike(one: Ranked, standards: Sequence[Ranked]) -> list[Ranked]:
    """Gives the standards that work where an entry does: in fights, in many sorts of check, or in a few."""

    def reach(each: Ranked) -> int:
        return 2 if any(each.weight.gains) else each.weight.checks.sorts > _FEW_SORTS

    helping = [each for each in standards if each.worth > 0]
    return [each for each in helping if reach(each) == reach(one)] or helping


def _by_standards(one: Ranked, standards: Sequence[Ranked]) -> Verdict:
    if _harms(one):
        return _harmful(one)
    if not standards:
        return _in_line(one, "what else its cost buys")
    best, worst = max(standards, key=lambda each: each.worth), min(standards, key=lambda each: each.worth)
    if one.worth - one.error > _ABOVE_STANDARDS * best.worth:
        return _repriced(one, STRONG, one.weight.value / best.worth, f"{best.entry.name} for each point")
    if one.worth + one.error < _BELOW_STANDARDS * worst.worth:
        return _repriced(one, WEAK, one.weight.value / worst.worth, f"{worst.entry.name} for each point")
    verdict = _in_line(one, "what else its cost buys")
    if one.weight.value > best.worth and any(one.weight.gains):
        return verdict._replace(rivals=(best.entry,) * min(one.points, _MOST_RIVALS))
    return verdict


def _of_drawback(one: Ranked, standards: Sequence[Ranked], others: Sequence[Ranked]) -> Verdict:
    """Compares the harm for each point of refund with what a point buys, or else with the other drawbacks."""
    name, harm = one.entry.name, -one.worth
    if one.weight.value > one.weight.value_error:
        return Verdict(STRONG, f"{name} helps its holder, and refunds {one.refund} too. Make it cost points instead.")
    rates = [each.worth for each in standards] or [-each.worth for each in others if each.worth < 0]
    if not standards and len(rates) < FEWEST_PEERS:
        return Verdict("", f"{name} takes away {_points(-one.weight.value)}, with too few others to be compared with.")
    fair = round(-one.weight.value / median(rates))
    if harm + one.error < _BELOW_STANDARDS * min(rates):
        fix = f"Lower the refund to about {max(1, fair)}" if one.refund > max(1, fair) else "Make it harm more"
        return Verdict(STRONG, f"{name} harms too little for a refund of {one.refund}. {fix}.")
    # Harm has a ceiling, as an even fight can only be lost, so the worst drawbacks are told by that.
    is_ruinous = one.refund <= _SMALL_REFUND and _wins(one) < _NOTICEABLE < -one.weight.effect
    if is_ruinous or harm - one.error > _ABOVE_BEST * max(rates):
        fix = f"Raise the refund to {max(one.refund + 1, fair)} or more, or make it harm less"
        return Verdict(WEAK, f"{name} harms too much for a refund of {one.refund}. {fix}.")
    return Verdict("", f"{name} harms about as much as its refund of {one.refund} makes up for.")


def _leads(one: Ranked, other: Ranked, margin: float) -> bool:
    """Says whether one entry's worth is above another's by a margin, and by more than chance would explain."""
    if len(one.weight.gains) != len(other.weight.gains):
        return one.worth - other.worth > max(margin, hypot(one.error, other.error))
    # Both had the same fights, so much of the luck cancels out.
    pairs = zip(one.weight.gains, other.weight.gains, strict=True)
    in_fights = bound([mine / one.points - theirs / other.points for mine, theirs in pairs])
    in_checks = (CHECK_WEIGHT * each.weight.checks.error / each.points for each in (one, other))
    return one.worth - other.worth > max(margin, hypot(in_fights, *in_checks))


def _harms(one: Ranked) -> bool:
    return -one.weight.value > max(_NOTICEABLE * any(one.weight.gains), one.weight.value_error)


def _harmful(one: Ranked) -> Verdict:
    return Verdict(WEAK, f"{one.entry.name} leaves its holder worse off. Make it do more, or give a refund for it.")


def _in_line(one: Ranked, whose: str) -> Verdict:
    return Verdict("", f"{one.entry.name} does not stand out from {whose}.")


def _unsure(one: Ranked, flag: str) -> Verdict:
    return Verdict("", f"{one.entry.name} may be {flag}, but the figures are too rough to tell. Try more `--runs`.")


def _repriced(one: Ranked, flag: str, fair: float, whose: str) -> Verdict:
    return Verdict(flag, "", fair_cost=round(fair), whose=whose)


def _beside(one: Ranked, other: Ranked, which: str, whose: str) -> str:
    return f"{_points(one.weight.value)}, and {other.entry.name}, the {which} of {whose}, {_points(other.weight.value)}"


def _points(value: float) -> str:
    return f"{round(100 * value)} points"

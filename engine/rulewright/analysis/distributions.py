"""The ways in which dice can fall."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate, combinations_with_replacement
from math import comb, factorial, prod
from typing import Any, NamedTuple

from rulewright.analysis.budget import Budget, TooLarge
from rulewright.lang.dice import Dice

# One roll is worked out in one go, and is charged to the budget afterwards. Each of these takes about `_MOST_WORK`.
_MOST_WORK = 1_000_000
_MOST_ADDITIONS = 3_000_000
_MOST_POOL_STEPS = 4_000_000
_MOST_HANDFULS = 200_000


class Distribution(NamedTuple):
    """Outcomes with whole weights. What `total` has beyond their sum is cut off. `work` is what it took to find."""

    values: tuple[Any, ...]
    weights: tuple[int, ...]
    total: int
    work: int = 0


def distribution_of(weights: Mapping[Any, int], total: int = 0, work: int = 0) -> Distribution:
    pairs = sorted(weights.items(), key=lambda pair: -pair[1])
    return Distribution(
        tuple(value for value, _ in pairs), tuple(ways for _, ways in pairs), total or sum(weights.values()), work
    )


@lru_cache(maxsize=64)
def evenly(count: int) -> Distribution:
    return Distribution(tuple(range(count)), (1,) * count, count)


@lru_cache(maxsize=64)
def totals(dice: Dice, cut: float = 0) -> Distribution:
    """Gives the distribution of a roll's total. Of dice that explode, a chance of up to `cut` is left out."""
    if not dice.number:
        return evenly(1)
    if 0 < abs(dice.keep) < dice.number:
        return _pool(dice, cut)
    if dice.rolls_again or dice.success:
        return _sum(dice, cut)
    sides = dice.sides
    work = _work(dice, dice.number**2 * sides // 2, _MOST_ADDITIONS)
    ways, gap = [1], [0] * (sides - 1)
    for _ in range(dice.number):
        # Each further die sums a window that is as wide as it has sides.
        sums = [0, *gap, *accumulate(ways + gap)]
        ways = [high - low for low, high in zip(sums, sums[sides:], strict=False)]
    return distribution_of(dict(enumerate(ways, dice.number * dice.low)), work=work)


def combination(
    operation: Callable[[int, int], int], left: Distribution, right: Distribution, cut: float, budget: Budget
) -> Distribution:
    """Gives the distribution of an operation on two independent numbers. If one is endless, up to `cut` is left out."""
    if len(left.values) * len(right.values) > _MOST_ADDITIONS:
        raise TooLarge("its dice can fall in too many ways")
    lengths = left.total.bit_length() * right.total.bit_length()
    budget.spend(1 + len(left.values) * len(right.values) * (0.25 + lengths / 1_000_000))
    ways: Counter[int] = Counter()
    for one, weight in zip(left.values, left.weights, strict=True):
        for other, more in zip(right.values, right.weights, strict=True):
            ways[operation(one, other)] += weight * more
    whole = left.total * right.total
    is_endless = sum(ways.values()) < whole and min(len(left.values), len(right.values)) > 1
    return distribution_of(_without_highest(ways, whole, cut) if is_endless else ways, whole)


def _one_die(dice: Dice, cut: float) -> tuple[dict[int, int], int]:
    """Gives the weight of all that one die can come to (in successes, if they are counted), and the whole weight."""
    faces, again, sides = range(dice.low, dice.high + 1), dice.rerolled, dice.sides
    if dice.once:
        first = {face: len(again) + sides * (face not in again) for face in faces}
    else:
        first = {face: 1 for face in faces if face not in again}
    whole, successes = sum(first.values()), dice.successes
    worth = {face: int(face in successes) if dice.success else face for face in faces}
    going = first.pop(dice.high, 0) if dice.explode else 0
    depth = 0
    while going and (not depth or dice.number * going > cut * whole * sides**depth):
        depth += 1
    ways: Counter[int] = Counter()
    for face, weight in first.items():
        ways[worth[face]] += weight * sides**depth
    for times in range(1, depth + 1):
        for face in faces[:-1]:
            ways[times * worth[dice.high] + worth[face]] += going * sides ** (depth - times)
    return ways, whole * sides**depth


def _sum(dice: Dice, cut: float) -> Distribution:
    die, each = _one_die(dice, cut / 2)
    ways, whole, additions, work = {0: 1}, 1, 0, 0
    for _ in range(dice.number):
        additions += len(ways) * len(die) * (1 + whole.bit_length() // 2000)
        work = _work(dice, additions, _MOST_ADDITIONS)
        sums: Counter[int] = Counter()
        for total, weight in ways.items():
            for value, more in die.items():
                sums[total + value] += weight * more
        whole *= each
        ways = _without_highest(sums, whole, cut / 2 / dice.number)
    return distribution_of(ways, whole, work)


def _without_highest(ways: dict[int, int], whole: int, cut: float) -> dict[int, int]:
    """Leaves out the highest totals, as far as their chance stays within `cut`."""
    allowance = int(whole * Fraction(cut))
    for total in sorted(ways, reverse=True):
        if (allowance := allowance - ways[total]) < 0:
            break
        del ways[total]
    return ways


def _pool(dice: Dice, cut: float) -> Distribution:
    ways, each = _one_die(dice._replace(success=None), cut / 2)
    work = _work(dice, len(ways) ** 2 * abs(dice.keep) ** 3 + len(ways) * dice.number**2 // 8, _MOST_POOL_STEPS)
    import icepool  # type: ignore[import-untyped, unused-ignore]

    if dice.success:
        # A face is ranked by its number, and only then counted.
        pool = icepool.Die(ways).pool(dice.number)
        best = pool.highest(dice.keep) if dice.keep > 0 else pool.lowest(-dice.keep)
        kept = best.sum({face: int(face in dice.successes) for face in ways})
    else:
        die = icepool.Die(ways)
        kept = die.highest(dice.number, dice.keep) if dice.keep > 0 else die.lowest(dice.number, -dice.keep)
    # icepool's weights add up to its own denominator, which stands for the part that was not cut off.
    share = Fraction(sum(ways.values()), each) ** dice.number / kept.denominator()
    weights = {total: weight * share.numerator for total, weight in kept.items() if weight}
    return distribution_of(_without_highest(weights, share.denominator, cut / 2), share.denominator, work)


@lru_cache(maxsize=8)
def face_sets(dice: Dice, cut: float = 0) -> Distribution:
    """Gives the distribution of a roll's faces, highest first. No script learns in which order they fell."""
    ways, each = _one_die(dice._replace(success=None), cut)
    faces = sorted(ways, reverse=True)
    work = _work(dice, comb(len(faces) + dice.number - 1, dice.number) * (1 + dice.number // 16), _MOST_HANDFULS)
    orders = factorial(dice.number)
    return distribution_of(
        {
            handful: orders // prod(map(factorial, Counter(handful).values())) * prod(map(ways.__getitem__, handful))
            for handful in combinations_with_replacement(faces, dice.number)
        },
        each**dice.number,
        work,
    )


def _work(dice: Dice, steps: int, most: int) -> int:
    """Gives the units of work that so many steps come to. Raises TooLarge if they are more than `most`."""
    if steps > most:
        raise TooLarge(f"{dice} can fall in too many ways")
    return _MOST_WORK * steps // most

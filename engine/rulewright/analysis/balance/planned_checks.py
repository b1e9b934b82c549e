"""Checks outside fights, made with an entry and without it."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from math import sqrt
from statistics import fmean, variance
from typing import NamedTuple
from zlib import crc32

from rulewright.analysis.balance.hero_play import Aim, HeroPlay, Move, Situation
from rulewright.analysis.balance.planned_fights import LEFT_WEIGHT, PILOT, Plan
from rulewright.analysis.sandbox import NOWHERE
from rulewright.analysis.simulation import Z
from rulewright.game.answers.chance import mix
from rulewright.game.answers.lines import read_line

_PROBES = 8  # among which a success and a failure are sought
_PILOT_RUNS = 16
_FEWEST, _MOST = 150, 600  # checks with one entry, shared among the sorts that it changes


class CheckGain(NamedTuple):
    """What an entry adds to the score of a check, on average over all sorts.

    It changes so many `sorts`, and `best` is the line of the one that it changes most.
    """

    gain: float = 0.0
    error: float = 0.0
    best: str = ""
    sorts: int = 0


class PlannedChecks:
    """The checks of one hero. Those of the same number get the same dice with every loadout."""

    def __init__(self, play: HeroPlay) -> None:
        self.play = play
        self._made: dict[tuple[str, int, Plan, bool], Situation | None] = {}

    def make(self, line: str, number: int, plan: Plan, refill: bool = False) -> Situation | None:
        """Makes the plan's move, if it has one, and then the check. Gives None if either is refused.

        With `refill`, the hero first gets back whatever the move took.
        """
        key, play = (line, number, plan, refill), self.play
        if key not in self._made:
            stream = mix(mix(number) ^ crc32(line.encode()))
            ready = play.make(NOWHERE, mix(stream), plan.move, plan.choices) if plan.move else None
            position, check = ready.position if ready else NOWHERE, partial(self._check, line, refill)
            is_refused = plan.move and not ready
            made = None if is_refused else play.step(position, stream, (line, refill), check, plan.choices)
            self._made[key] = made
        return self._made[key]

    def _check(self, line: str, refill: bool) -> None:
        run, hero = self.play.run, self.play.hero
        for stat, full in self.play.resources if refill else ():
            run.stats.write(hero, stat, full)
        read = read_line(f"{hero} {line}", run.directory())
        run.attempt.supplied = run.attempt.supplied.within(read.items)
        run.actions.act(read)

    def score(self, line: str, number: int, plan: Plan) -> float:
        made = self.make(line, number, plan)
        return made.success + LEFT_WEIGHT * made.left if made else 0

    def gain_over(self, usual: PlannedChecks, lines: Sequence[str], moves: Sequence[Move], runs: int) -> CheckGain:
        """Finds the sorts of check that the loadout changes, and spends the runs on those."""
        moves = [move for move in moves if all(aim is Aim.SELF for _, aim in move.answers if isinstance(aim, Aim))]
        plans = {line: plan for line in lines if (plan := self._plan_for(usual, line, moves))}
        if not plans:
            return CheckGain()
        count = max(2, max(_FEWEST, min(_MOST, runs)) // len(plans))
        gains = {
            line: [self.score(line, number, plan) - usual.score(line, number, Plan()) for number in range(count)]
            for line, plan in plans.items()
        }
        error = Z * sqrt(sum(map(variance, gains.values())) / count) / len(lines)
        best = max(gains, key=lambda line: abs(sum(gains[line])))
        gain = sum(map(fmean, gains.values())) / len(lines)
        return CheckGain(gain, error, best * any(gains[best]), len(plans))

    def _plan_for(self, usual: PlannedChecks, line: str, moves: Sequence[Move]) -> Plan | None:
        """Gives the best way to make a check, or None if the loadout makes no difference to it."""
        probes: dict[bool, tuple[int, Situation]] = {}
        for number in range(PILOT, PILOT + _PROBES):
            if len(probes) < 2 and (made := usual.make(line, number, Plan())):
                probes.setdefault(made.success, (number, made))

        def differs(plan: Plan) -> bool:
            for number, without in probes.values():
                made = self.make(line, number, plan, refill=plan.move is not None)
                if made and (made.result, made.left) != (without.result, without.left):
                    return True
            return False

        def pilot_score(plan: Plan) -> float:
            return sum(self.score(line, PILOT + number, plan) for number in range(_PILOT_RUNS))

        self.play.optional.clear()
        plans = [plan for plan in (Plan(), *map(Plan, moves)) if differs(plan)]
        plain = Plan(choices=self.play.best_choices(usual.play, lambda choices: pilot_score(Plan(choices=choices))))
        if plans in ([], [Plan()]):
            return plain if plans or plain.choices else None
        return max([plain, *(plan._replace(choices=plain.choices) for plan in plans)], key=pilot_score)

"""Fights in which nobody blunders at random: each side has a style for open questions, and the hero has a plan."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from functools import partial
from statistics import fmean
from typing import NamedTuple
from zlib import crc32

from rulewright.analysis.balance.hero_play import Choices, HeroPlay, Move, Situation
from rulewright.analysis.sandbox import NOWHERE, Position
from rulewright.game.answers.chance import mix
from rulewright.game.mechanics.fights import DRAW
from rulewright.lang.errors import Refused
from rulewright.lang.vocabulary import Entry

LEFT_WEIGHT = 0.5  # of having everything left, where a win counts 1
# Pilot runs have numbers of their own, so that the luck which picks a plan is not the luck that judges it.
PILOT = 10**9
_ROUNDS = 25  # after which a fight is a draw
_FREE_MOVES = 3  # in one turn
_ALWAYS = 99
_HURT = 0.5
# How often a move is made, after how many turns, and below what share left.
_TIMINGS = ((1, 0, 1.0), (_ALWAYS, 0, 1.0), (1, 1, 1.0), (2, 0, _HURT))
_KEPT_MOVES, _KEPT_PLANS = 3, 2
# Pilot runs of each move, of each timing of the best moves, and of the best plans where one must serve for all fights.
_SHORT, _MEDIUM, _LONG = 3, 6, 16


class Plan(NamedTuple):
    """The hero makes a move so often, whenever it is legal, and otherwise follows their tactic.

    They first `wait` some turns, and make the `opening` move once. They keep the move until what they have left is
    `below` a share. With `then_passes`, they pass every turn after the last use, and leave the rest to its effects.
    """

    move: Move | None = None
    uses: int = 1
    wait: int = 0
    below: float = 1
    opening: Move | None = None
    choices: Choices = ()
    then_passes: bool = False


class FightResult(NamedTuple):
    """How one fight ended. `won` is ½ for a draw. `trace` shows whether two fights went the same way."""

    won: float
    left: float
    trace: tuple[int, ...]

    @property
    def score(self) -> float:
        return self.won + LEFT_WEIGHT * self.left


class PlannedFight:
    """One encounter, at one level of difficulty. Fights of the same number get the same dice with every loadout."""

    def __init__(self, play: HeroPlay, encounter: Entry, level: int | None) -> None:
        self.play, self.encounter, self.level = play, encounter, level
        sides = encounter.values["sides"]
        self._side, self._most_steps = next(iter(sides)), _ROUNDS * max(2, sum(map(len, sides.values())))
        self._starts: dict[int, Situation] = {}

    def start(self, number: int) -> Situation:
        play, stat = self.play, self.play.fixtures.level

        def begin() -> None:
            if stat and self.level is not None:
                play.run.stats.write(play.hero, stat, self.level)
            if play.run.fight.encounter is not self.encounter:
                play.run.fight.start_fight(self.encounter.id)

        if number not in self._starts:
            self._starts[number] = self._required(play.step(NOWHERE, mix(number), (self.encounter, self.level), begin))
        return self._starts[number]

    def _required(self, reached: Situation | None) -> Situation:
        if reached is None:
            raise Refused(self.play.refusal)
        return reached

    def course(self, number: int, plan: Plan) -> list[Situation]:
        """Plays a fight, and gives its situations from the start to the end."""
        play, now = self.play, self.start(number)
        course, turns, in_a_row = [now], Counter[str](), 0
        uses, wait, opening = plan.uses, plan.wait, plan.opening
        while (who := now.turn) and turns.total() < self._most_steps:
            # Each fighter has their own dice, so that an extra move of the hero's does not change the others' luck.
            stream = mix(mix(number) ^ crc32(f"{who} {turns[who]} {in_a_row}".encode()))
            reached = None
            if who == play.hero and (move := opening or plan.move):
                if wait:
                    wait -= 1
                elif uses and in_a_row < _FREE_MOVES and now.left <= plan.below:
                    reached = play.make(now.position, stream, move, plan.choices)
            if reached:
                uses, opening = uses - (opening is None), None
            else:
                passes = who == play.hero and plan.then_passes and not uses
                turn = play.run.fight.end_turn if passes else partial(self._by_tactic, who)
                reached = self._required(play.step(now.position, stream, (who, passes), turn, plan.choices))
                in_a_row = -1
            in_a_row = in_a_row + 1 if reached.turn == who else 0
            turns[who] += not in_a_row
            course.append(now := reached)
        return course

    def _by_tactic(self, who: str) -> None:
        run = self.play.run
        run.tactics.play_turn(who)
        if run.world.turn == who:
            run.fight.end_turn()

    def result(self, number: int, plan: Plan) -> FightResult:
        course = self.course(number, plan)
        end = course[-1]
        won = 0.5 if end.turn or end.winner in (None, DRAW) else float(end.winner == self._side)
        return FightResult(won, end.left, (len(course), *end.numbers()))

    def pilot(self, plan: Plan, count: int) -> list[FightResult]:
        return [self.result(PILOT + number, plan) for number in range(count)]

    def hero_turns(self, plan: Plan, count: int) -> list[Position]:
        """Gives the hero's first and last turns in some fights, to look for moves in."""
        found: list[Position] = []
        for number in range(count):
            course = self.course(PILOT + number, plan)
            turns = [each.position for each in course if each.turn == self.play.hero]
            found += turns[:1] + turns[-1:]
        return list(dict.fromkeys(found))

    def best_plans(self, usual: HeroPlay, moves: Sequence[Plan], once: bool = False) -> list[Plan]:
        """Tries ways to time some moves in pilot runs, dropping the worst as it goes.

        With `once`, each move is made just once.
        Where fights hold chance, it gives the one best plan. Otherwise it gives a few, to pick from for each start.
        """
        totals: dict[Plan, list[float]] = {}

        def score(plan: Plan, count: int) -> float:
            known = totals.setdefault(plan, [])
            known += [self.result(PILOT + number, plan).score for number in range(len(known), count)]
            return fmean(known[:count])

        score(Plan(), _SHORT)
        choices = self.play.best_choices(usual, lambda choices: score(Plan(choices=choices), _MEDIUM))

        def best(plans: list[Plan], count: int, kept: int) -> list[Plan]:
            return sorted(plans, key=partial(score, count=count), reverse=True)[:kept] if plans[kept:] else plans

        plans = best([each._replace(choices=choices) for each in moves], _SHORT, 1 if once else _KEPT_MOVES)
        passing = best([each._replace(then_passes=True) for each in plans], _SHORT, 1)
        if not once:
            timed = [
                each._replace(uses=uses, wait=wait, below=below) for uses, wait, below in _TIMINGS for each in plans
            ]
            plans = best(timed, _MEDIUM, _KEPT_PLANS)
        # A hero who would gain as much by passing from the start does not owe that to the move.
        idle = Plan(uses=0, choices=choices, then_passes=True)
        plans += [
            each for each in passing if all(score(each, _MEDIUM) > score(other, _MEDIUM) for other in (*plans, idle))
        ]
        plans = [Plan(choices=choices), *plans]
        for plan in plans:
            score(plan, _SHORT)
        return best(plans, _LONG, 1) if self.play.met_chance else plans

    def results(self, plans: Sequence[Plan], count: int) -> list[FightResult]:
        """Plays some fights, each with the best of the plans."""
        return [
            max((self.result(number, plan) for plan in plans), key=lambda result: result.score)
            for number in range(count)
        ]

"""Best play for one question. A plan gives an answer for each thing that the seat can see, and for nothing finer.

Every answer is first counted as if it were chance. Then the plan is improved, later choices before earlier ones, until
nothing changes. For one line that finds the best plan there is, since the seat forgets nothing. The search uses floats;
the odds of the plan that it finds are exact.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Hashable
from dataclasses import dataclass, replace
from fractions import Fraction
from math import prod
from typing import Any

from rulewright.analysis.information_sets import InformationSet, ObservingRun
from rulewright.analysis.markov_chains import FOR_EVER, MarkovChain, Step
from rulewright.analysis.odds import Odds, OddsCalculation, Way, summed
from rulewright.analysis.sandbox import Position, Sandbox
from rulewright.analysis.snapshots import ReadTrackingState
from rulewright.analysis.trials import Experiment, Subject, as_usage_errors
from rulewright.diagnostics import UsageError
from rulewright.game.answers.lines import read_item, read_line
from rulewright.game.answers.values import as_json
from rulewright.game.game import Game
from rulewright.game.mechanics.fights import DRAW
from rulewright.game.world.world import World
from rulewright.lang.types import Form

# An answer, by its place among the legal ones, for each information set. Where there is none, any is as likely.
Plan = dict[int, int]
# Where it leads, its chance if all is left to chance, and its choices: an information set, an answer, how many.
Edge = tuple[int, Fraction, tuple[tuple[int, int, int], ...]]
_MOST_PASSES = 50
_STRAY = 1e-6  # how often the plan is taken to be left, so that it has sound answers off its own track too
_SAME = 1e-11


@dataclass(frozen=True)
class Advice:
    """The answer to give on seeing these things. Only those are listed in which one situation differs from another."""

    seeing: dict[str, str]
    answer: Any


@dataclass(frozen=True)
class BestPlay:
    """The best plan for one question.

    `worth` is the chance or the mean that the plan earns. `answers` gives it for each first answer, if the seat always
    sees the same at that point. A plan is not `proven` best if hidden facts differ within an information set.
    """

    who: str
    question: str
    goal: str
    advice: list[Advice]
    worth: Fraction
    answers: list[tuple[Any, Fraction]]
    proven: bool
    odds: Odds

    @property
    def best_answers(self) -> list[Any]:
        most = max((worth for _, worth in self.answers), default=0)
        return [answer for answer, worth in self.answers if most - worth <= self.odds.unresolved]

    def as_json(self) -> dict[str, Any]:
        best = {
            "who": self.who,
            "question": self.question,
            "worth": str(self.worth),
            "proven": self.proven,
            "plan": [{"seeing": each.seeing, "answer": as_json(each.answer)} for each in self.advice],
            "answers": [{"answer": as_json(answer), "worth": str(worth)} for answer, worth in self.answers],
        }
        return self.odds.as_json() | {"best": best}


def best_play(game: Game, subject: Subject, question: str, seconds: float | None = None, share: float = 1) -> BestPlay:
    """Finds the best plan for a question, within a `share` of the usual work or else within `seconds`.

    `question` is `who.name`. A bare name is the question of the line's actor, or of an encounter's first fighter.
    """
    with as_usage_errors():
        item = read_item(question, "", game.run.directory())
        actor = read_line(subject.line, game.run.directory()).actor if subject.line else ""
    run = ObservingRun(game.rules, World(ReadTrackingState(game.world.stored)), item.who or actor, item.name)
    experiment = Experiment(game, subject, Sandbox(run, run.answer))
    sides = experiment.encounter.values["sides"] if experiment.encounter else {}
    run.who = run.who or next((members[0] for members in sides.values()), "")
    run.seat = run.seat_of(run.who)
    side = next((side for side, members in sides.items() if run.who in members), None)
    if experiment.of and experiment.type.form not in (Form.NUMBER, Form.FLAG):
        raise UsageError(f"best play makes the most of a number or a chance, and `{subject.of}` is {experiment.type}")
    if not experiment.of and not side:
        raise UsageError(f"`{run.who}` is on no side of this encounter; say with `--of` what to make the most of")
    count = OddsCalculation(experiment, seconds, share)
    search = _Search(count, (lambda value: value or 0) if experiment.of else (lambda value: value == side))
    odds = count.retry_until_precise(search.run)
    if not search.information_sets:
        raise UsageError(f"`{run.question}` is never left to `{run.who}` here: it is not asked, or the line answers it")
    worth = search.worth(odds)
    goal = experiment.of.passage.text if experiment.of else f"a win for {side}"
    proven = not experiment.encounter or search.nothing_hidden() or (worth == 1 and experiment.type.form != Form.NUMBER)
    best = BestPlay(run.who, run.question, goal, search.advice(), worth, [], proven, odds)
    return best if experiment.encounter else replace(best, answers=search.first_answers())


class _Search:
    """Finds the best plan by policy iteration. `score` says what the value of an ending is worth."""

    def __init__(self, count: OddsCalculation, score: Callable[[Any], int]) -> None:
        self.count = count
        self.budget = count.budget
        self.score = score

    def run(self) -> Odds:
        self._explore()
        plan: Plan = {}
        tried: list[tuple[float, Plan]] = []
        values = self._values(plan)
        while len(tried) < _MOST_PASSES:
            plan = self._improved(plan, values)
            if any(plan == old for _, old in tried):
                break
            values = self._values(plan)
            tried.append((round(values[0], 12), plan))
        self.plan = max(reversed(tried), key=lambda pair: pair[0])[1]
        return self.count.odds(self.chain.ends(self._rows(self.plan)))

    def _explore(self) -> None:
        found: dict[Hashable, list[Way]] = {}

        def step(position: Position | None) -> dict[Step, Fraction]:
            found[position] = list(self.count.ways(position))
            return summed(found[position])

        self.chain = chain = MarkovChain(None, step, self.budget)
        chain.explore()
        numbers: dict[InformationSet, int] = {}
        self.edges: list[list[Edge]] = []
        for position in chain.positions[: len(chain.rows)]:
            self.budget.spend(1 + 3 * len(found.get(position, ())))
            self.edges.append([])
            for target, chance, choices in found.get(position, ()):
                made = [
                    (numbers.setdefault(seen, len(numbers)), seen.legal.index(answer), len(seen.legal))
                    for seen, answer in choices
                ]
                self.edges[-1].append((chain.numbers[target], chance, tuple(made)))
        self.information_sets = list(numbers)
        self._edge_count = sum(map(len, self.edges))

    def _rows(self, plan: Plan) -> list[dict[int, Fraction]]:
        self.budget.spend(2 * self._edge_count)
        return [
            summed((to, chance * share, ()) for to, chance, made in edges if (share := _share(made, plan, 0)))
            for edges in self.edges
        ]

    def _values(self, plan: Plan) -> dict[int, float]:
        """Gives what each node and each ending is worth under a plan."""
        values: dict[int, float] = defaultdict(float)
        for number, ending in enumerate(self.chain.endings):
            values[-1 - number] = 0 if ending is FOR_EVER else self.score(ending.value)
        rows = [[(to, float(chance)) for to, chance in row.items()] for row in self._rows(plan)]
        moved = True
        sweep_cost = len(rows) + sum(map(len, rows)) // 16
        while moved:
            self.budget.spend(sweep_cost)
            moved = False
            for node in reversed(range(len(rows))):
                value = sum([chance * values[to] for to, chance in rows[node]])
                moved = moved or abs(value - values[node]) > _SAME / 100 * max(1, abs(value))
                values[node] = value
        return values

    def _visits(self, plan: Plan) -> list[float]:
        """Gives how often each node is reached, within the first turns."""
        size = len(self.edges)
        rows = [
            [(to, float(chance) * _share(made, plan, _STRAY)) for to, chance, made in edges if 0 <= to < size]
            for edges in self.edges
        ]
        visits, waiting = [0.0] * size, [1.0] + [0.0] * (size - 1)
        for _ in range(_MOST_PASSES):
            self.budget.spend(1 + (size + self._edge_count) // 16)
            for node, row in enumerate(rows):
                amount, waiting[node] = waiting[node], 0
                visits[node] += amount
                for to, chance in row if amount else ():
                    waiting[to] += amount * chance
        return visits

    def _improved(self, plan: Plan, values: dict[int, float]) -> Plan:
        visits, plan = self._visits(plan), dict(plan)
        deepest = max(len(made) for edges in self.edges for _, _, made in edges)
        for depth in reversed(range(deepest)):
            gains: dict[int, list[float]] = {}
            for often, edges in zip(visits, self.edges, strict=True):
                self.budget.spend(1 + len(edges))
                for to, chance, made in edges:
                    if len(made) > depth:
                        information, answer, count = made[depth]
                        share = _share(made[:depth], plan, _STRAY) * _share(made[depth + 1 :], plan, 0)
                        gains.setdefault(information, [0] * count)[answer] += often * float(chance) * share * values[to]
            for information, gain in gains.items():
                enough = max(gain) - _SAME * max(map(abs, gain))
                if information not in plan or gain[plan[information]] < enough:
                    plan[information] = next(answer for answer, each in enumerate(gain) if each >= enough)
        return plan

    def worth(self, odds: Odds) -> Fraction:
        scores = (self.score(value) * chance for value, chance in odds.outcomes if value != DRAW)
        return sum(scores, Fraction())

    def nothing_hidden(self) -> bool:
        """Says whether each information set is met in only one position."""
        nodes: dict[int, int] = {}
        information_sets = (
            (information, node)
            for node, edges in enumerate(self.edges)
            for _, _, made in edges
            for information, _, _ in made
        )
        return all(nodes.setdefault(information, node) == node for information, node in information_sets)

    def first_answers(self) -> list[tuple[Any, Fraction]]:
        """Gives what each first answer is worth, if the seat always sees the same when it is first asked."""
        firsts = {made[0][0] for _, _, made in self.edges[0] if made}
        if len(firsts) != 1:
            return []
        first, worths = firsts.pop(), []
        for at, answer in enumerate(self.information_sets[first].legal):
            ends = self.chain.ends(self._rows(self.plan | {first: at}))
            worths.append((answer, sum((self.score(end.value) * chance for end, chance in ends.items()), Fraction())))
        return worths

    def advice(self) -> list[Advice]:
        """Gives the plan's answer for each information set that the plan can lead to."""
        nodes, met = [0], dict[int, None]()
        known = {0}
        for node in nodes:
            for to, _, made in self.edges[node]:
                if _share(made, self.plan, 0):
                    met.update(dict.fromkeys(information for information, _, _ in made))
                    if 0 <= to < len(self.edges) and to not in known:
                        known.add(to)
                        nodes.append(to)
        information_sets = [self.information_sets[number] for number in met]
        shown = [{*information.facts, *information.seen} for information in information_sets]
        always = set.intersection(*shown) if shown else set()
        found = []
        for number, information in zip(met, information_sets, strict=True):
            seeing = dict(fact for fact in information.facts if fact not in always)
            news = " ".join(text for text in information.seen if text not in always)
            found.append(Advice(seeing | ({"has seen": news} if news else {}), information.legal[self.plan[number]]))
        return found


def _share(made: tuple[tuple[int, int, int], ...], plan: Plan, stray: Any) -> Any:
    """Gives how many times likelier these choices are under a plan than by chance."""
    return prod(
        [
            1 if information not in plan else count if plan[information] == answer else stray
            for information, answer, count in made
        ]
    )

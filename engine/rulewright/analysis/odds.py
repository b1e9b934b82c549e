"""Exact odds of an expression, a line or an encounter, from a game's present position."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Any, TypeVar

from rulewright.analysis.budget import MOST_UNRESOLVED, Budget, RestartCount, TooLarge
from rulewright.analysis.dead_piles import DeadPiles
from rulewright.analysis.distributions import evenly
from rulewright.analysis.enumeration import Enumerator
from rulewright.analysis.fight_enumeration import FightEnumerator
from rulewright.analysis.markov_chains import FOR_EVER, MarkovChain, Step
from rulewright.analysis.paths import PathExplorer
from rulewright.analysis.pool_hints import pool_hints
from rulewright.analysis.sandbox import AnalysisRun, Position, Sandbox
from rulewright.analysis.snapshots import ReadTrackingState, ScriptSnapshot, resume
from rulewright.analysis.symmetry import PileSymmetry
from rulewright.analysis.trials import Ending, Experiment, Subject, as_usage_errors, guessed_as_json
from rulewright.diagnostics import UsageError
from rulewright.game.answers.chance import SeededChance
from rulewright.game.answers.values import as_json
from rulewright.game.attempt import NO_OBSERVATIONS, Observations
from rulewright.game.game import Game
from rulewright.game.mechanics.fights import DRAW
from rulewright.game.world.world import World

__all__ = ["Odds", "TooLarge", "odds_of", "percent"]

T = TypeVar("T")
# What best play chose on the way; see `best_play`.
Choices = tuple[Any, ...]
Way = tuple[Step, Fraction, Choices]


@dataclass(frozen=True)
class Odds:
    """The exact answer to a question.

    `outcomes` and `unresolved`, the chance cut off from endless chains, add up to 1.

    `guessed` holds who answered which question at random, and `lost_turns` who can lose a turn and why. `refusals`
    holds why the line can be refused, with the chance. A refused line changes nothing, and is counted so.

    `ranks` and `labels` give each value's place in the order of its type, and its words for a person.
    """

    outcomes: list[tuple[Any, Fraction]]
    unresolved: Fraction
    guessed: list[tuple[str, str]]
    lost_turns: list[tuple[str, str]]
    refusals: dict[str, Fraction]
    ranks: dict[Any, Any] = field(default_factory=dict, compare=False, repr=False)
    labels: dict[Any, str] = field(default_factory=dict, compare=False, repr=False)
    hints: list[str] = field(default_factory=list, compare=False, repr=False)

    @property
    def mean(self) -> Fraction | None:
        """The mean value, or None unless every value is a number."""
        if all(type(value) is int for value, _ in self.outcomes):
            return sum((value * chance for value, chance in self.outcomes), Fraction()) / (1 - self.unresolved)
        return None

    def chance_of(self, value: Any) -> Fraction:
        return dict(self.outcomes).get(value, Fraction())

    def as_json(self) -> dict[str, Any]:
        return {
            "outcomes": [{"value": as_json(value), "probability": str(chance)} for value, chance in self.outcomes],
            "unresolved": str(self.unresolved),
            "refused": str(sum(self.refusals.values())),
            "guessed": guessed_as_json(self.guessed),
        }


def percent(chance: Fraction | float, digits: int = 2) -> str:
    """Writes a chance as a percentage. Only what is certain shows as 0% or 100%."""
    if chance in (0, 1):
        return f"{int(chance) * 100}%"
    least = 10.0 ** -(digits + 2)
    if chance < least / 2 or chance > 1 - least / 2:
        return f"<{least:.{digits}%}" if chance < 0.5 else f">{1 - least:.{digits}%}"
    return f"{float(chance):.{digits}%}"


def odds_of(
    game: Game, subject: Subject, seconds: float | None = None, shortcuts: bool = True, share: float = 1
) -> Odds:
    """Counts a subject, within a `share` of the usual work or else within `seconds` (see `Budget`).

    An encounter that is under way is counted from where it stands. Its value is the winning side, or "draw".
    Without `shortcuts` it is far slower, and is the reference that they are tested against.

    Raises TooLarge, or UsageError for a line that is invalid or always refused.
    """
    run = AnalysisRun(game.rules, World(ReadTrackingState(game.world.stored)))
    calculation = OddsCalculation if shortcuts else PlainCalculation
    return calculation(Experiment(game, subject, Sandbox(run)), seconds, share).solve()


class Calculation(ABC):
    """The steps of an experiment, each with the exact chance of all that it can lead to."""

    def __init__(self, experiment: Experiment, seconds: float | None = None, share: float = 1) -> None:
        self.experiment, self.run = experiment, experiment.run
        # A fight rolls again and again, and what is cut off adds up.
        self.budget = Budget(seconds, 1e-11 if experiment.encounter else 2e-10, share)

    @abstractmethod
    def step(self, position: Position | None) -> dict[Step, Fraction]: ...

    def solve(self) -> Odds:
        return self.retry_until_precise(lambda: self.odds(MarkovChain(None, self.step, self.budget).solve()))

    def _forget(self) -> None:
        self.run.guessed.clear()
        self.run.tactics.lost_turns.clear()

    def retry_until_precise(self, work: Callable[[], Odds]) -> Odds:
        """Does the work again until no shortcut fails, and little enough is cut off."""
        while True:
            try:
                with as_usage_errors():
                    odds = work()
                if odds.unresolved <= MOST_UNRESOLVED:
                    return odds
                self.budget.tolerance *= float(MOST_UNRESOLVED / odds.unresolved) / 4
            except RestartCount:
                pass
            self._forget()

    def odds(self, endings: Mapping[Any, Fraction]) -> Odds:
        chances: dict[Any, Fraction] = {}
        refusals: dict[str, Fraction] = {}
        for ending, chance in endings.items():
            self.budget.spend_on_sums(3, chance)
            value, refusal, _ = Ending(DRAW) if ending is FOR_EVER else ending
            chances[value] = chances[value] + chance if value in chances else chance
            if refusal:
                refusals[refusal] = refusals.get(refusal, 0) + chance
        resolved = sum(chances.values(), Fraction())
        if sum(refusals.values()) == resolved:
            raise UsageError(f"the line is always refused: {max(refusals, key=refusals.__getitem__)}")
        ranks = {value: self.experiment.in_order(value) for value in chances}
        outcomes = sorted(chances.items(), key=lambda pair: ranks[pair[0]])
        guessed, lost_turns = sorted(self.run.guessed), sorted(self.run.tactics.lost_turns)
        labels = {value: self.experiment.label(value) for value in chances}
        return Odds(outcomes, 1 - resolved, guessed, lost_turns, refusals, ranks, labels)


class PlainCalculation(Calculation):
    """Plays every path as a table would, one die and one card at a time, with its log and its count of rounds."""

    def __init__(self, experiment: Experiment, seconds: float | None = None, share: float = 1) -> None:
        super().__init__(experiment, seconds, share)
        self.run.track_everything()
        self.paths = PathExplorer(self.budget, self.run)

    def step(self, position: Position | None) -> dict[Step, Fraction]:
        return self.paths.outcomes(lambda: self.experiment.step(position, _ChanceOfPath(self.paths)))


class _ChanceOfPath(SeededChance):
    """The chance of a real game, with a path's choices in place of its random numbers."""

    def __init__(self, paths: PathExplorer) -> None:
        self.paths = paths

    def index(self, count: int) -> int:
        return int(self.paths.choose(evenly(count)))


class OddsCalculation(Calculation):
    """Counts with every shortcut: it merges like items and equal paths, and remembers what each part does."""

    def __init__(self, experiment: Experiment, seconds: float | None = None, share: float = 1) -> None:
        super().__init__(experiment, seconds, share)
        # A fight draws again on the next turn, and best play looks at the whole state.
        dead_piles = DeadPiles(self.run, enabled=not (experiment.encounter or self.run.sees_rolls))
        enumerator = FightEnumerator if experiment.encounter else Enumerator
        symmetry = PileSymmetry(self.run, experiment.words(), experiment.of)
        self.counter = enumerator(self.run, symmetry, dead_piles, self.budget)
        self._closings: dict[Any, dict[tuple[Step, Choices], Fraction]] = {}

    def _forget(self) -> None:
        super()._forget()
        self.counter.forget()
        self._closings.clear()

    def odds(self, endings: Mapping[Any, Fraction]) -> Odds:
        scripts = [*self.run.names.scripts, *filter(None, [self.experiment.of])]
        return replace(super().odds(endings), hints=pool_hints(scripts, self.counter.rolled))

    def step(self, position: Position | None) -> dict[Step, Fraction]:
        return summed(self.ways(position))

    def ways(self, position: Position | None) -> Iterator[Way]:
        """Yields each way in which the step from a position can go. Several may lead to the same place."""
        if position is None:
            for (step, choices), chance in self.counter.paths.outcomes(self._first_step).items():
                yield step, chance, choices
            return
        # What someone does reads little of the state, so it is seldom new. Whether the fight goes on reads most.
        sandbox = self.experiment.sandbox
        sandbox.set_up(position, self.counter)
        for (snapshot, _), chance in self.counter.count(OddsCalculation, [], self._turn, [], True).chances.items():
            halfway = sandbox.moved(position, snapshot.changes), snapshot.values, snapshot.records, snapshot.progress
            if (closing := self._closings.get(halfway)) is None:
                closing = self._closings[halfway] = self._close(halfway[0], snapshot)
            self.budget.spend_on_sums(4 + len(closing), chance)
            for (step, choices), further in closing.items():
                yield step, chance if further == 1 else chance * further, snapshot.observations.choices + choices

    def _first_step(self) -> tuple[Step, Choices]:
        return self.experiment.step(None, self.counter), self.run.attempt.observations.choices

    def _turn(self, at: int, values: list[Any]) -> tuple[None, str]:
        run, who = self.run, self.experiment.take_turn()
        run.attempt.observations = Observations(choices=run.attempt.observations.choices)
        assert isinstance(self.counter, FightEnumerator)
        run.attempt.result = self.counter.forgetting(run.attempt.result)
        if not self.counter.kept_fields:
            run.attempt.answered = ()
        return None, who

    def _close(self, position: Position, snapshot: ScriptSnapshot) -> dict[tuple[Step, Choices], Fraction]:
        """Counts the end of a turn. It seldom reads a stat that a turn changes, so it is a part that is reused."""
        sandbox, found = self.experiment.sandbox, dict[tuple[Step, Choices], Fraction]()
        sandbox.set_up(position, self.counter)
        values = resume(self.run, snapshot._replace(observations=NO_OBSERVATIONS, changes=frozenset()), [], 0)
        for (end, fault), chance in self.counter.count(Ending, values, self._closing, [], True).chances.items():
            if fault:
                self.counter.resumed(end, fault, [], 0)
            ending = end.values[1]
            step = (False, sandbox.moved(position, end.changes)) if ending is None else (True, ending)
            way = step, end.observations.choices
            found[way] = found[way] + chance if way in found else chance
        return found

    def _closing(self, at: int, values: list[Any]) -> tuple[None, Ending | None]:
        return None, self.experiment.end_turn(values[0])


def summed(ways: Iterable[tuple[T, Fraction, Choices]]) -> dict[T, Fraction]:
    """Adds up the chances of the ways that lead to the same place."""
    found: dict[T, Fraction] = {}
    for step, chance, _ in ways:
        found[step] = found[step] + chance if step in found else chance
    return found

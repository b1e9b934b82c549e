"""A copy of a game, on which positions are set up and played out. The game itself is never touched."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from typing import Any

from rulewright.analysis.budget import RestartCount
from rulewright.analysis.deferred_fields import Deferred, DeferringRecord
from rulewright.game.answers.chance import Chance
from rulewright.game.answers.question_context import Answerer
from rulewright.game.answers.supplied import NO_ANSWERS, SuppliedAnswers
from rulewright.game.mechanics.fights import Fights
from rulewright.game.records import SuppliedAnswer
from rulewright.game.run import Run
from rulewright.game.world.state import ABSENT, ROUND_KEY, Key
from rulewright.game.world.world import World
from rulewright.lang.runtime import Closure, Env
from rulewright.lang.text import TextValue
from rulewright.lang.types import Type
from rulewright.packs.rules import Rules

# Where a state differs from the one that the sandbox was built on.
Position = frozenset[tuple[Key, Any]]
NOWHERE: Position = frozenset()
LAST_ROUND = 1_000  # the round counter stops here, so that a fight that goes nowhere runs out of new positions


class _RoundlessFights(Fights):
    """Fights in which every round is the first until a script asks, so that positions which repeat are equal."""

    last_round = 1

    def summary(self) -> dict[str, Any]:
        fields = super().summary()
        return DeferringRecord(fields, round=self._unknown_round) if self.last_round == 1 else fields

    @cached_property
    def _unknown_round(self) -> Deferred:
        return Deferred(self._on_round_read)

    def count_rounds(self) -> None:
        self.last_round = LAST_ROUND

    def _on_round_read(self) -> None:
        self.count_rounds()
        raise RestartCount


class AnalysisRun(Run):
    """A run that keeps no log, and tells `on_words` whenever a script puts a value into words."""

    fight: _RoundlessFights
    fights_class = _RoundlessFights
    on_words: Callable[[Type], None] | None = None
    # Whether it takes note of each roll, so that several cannot be counted as one.
    sees_rolls = False
    # The steps that were charged for items of lists and turns of loops, which take far less time than calls do.
    light_steps = 0

    def __init__(self, rules: Rules, world: World) -> None:
        super().__init__(rules, world, recording=False)
        self.tactics.keeps_answerer = True
        self.tracks_reveals = False

    def track_everything(self) -> None:
        """Keeps the log, the reveals and the count of rounds, as a table does. Nothing then raises RestartCount."""
        self.recording = self.tracks_reveals = True
        self.fight.count_rounds()

    def spend(self, steps: int) -> None:
        self.light_steps += steps
        super().spend(steps)

    def withheld(self) -> None:
        """Starts to track reveals, which make no difference until something is left out for being hidden."""
        if not (self.tracks_reveals or self.recording):
            self.tracks_reveals = True
            raise RestartCount

    def describe(self, value: Any, type: Type, last: str = "and") -> TextValue:
        if self.on_words:
            self.on_words(type)
        return super().describe(value, type, last)

    def _evaluate(self, text: Closure, env: Env) -> str:
        # No script can read a message back, so it does not matter which of two like items it names.
        on_words, self.on_words = self.on_words, None
        try:
            return super()._evaluate(text, env)
        finally:
            self.on_words = on_words


class Sandbox:
    """Moves a run from one position to another. Open questions go to `answerer`, or else to the tactics."""

    def __init__(self, run: AnalysisRun, answerer: Answerer | None = None) -> None:
        self.run = run
        self.answerer = answerer or run.tactics.answer
        self.base = dict(run.world.stored.items())
        self._position = NOWHERE

    def set_up(self, position: Position, chance: Chance, items: Sequence[SuppliedAnswer] = ()) -> None:
        """Starts an attempt from a position."""
        run, base = self.run, self.base
        run.world.journal.roll_back()
        if position is not self._position:
            for key, _ in self._position - position:
                run.world.journal.put(key, base.get(key, ABSENT))
            for key, value in position - self._position:
                run.world.journal.put(key, value)
            self._position = position
        run.begin(chance, self.answerer, SuppliedAnswers.of(items) if items else NO_ANSWERS)

    def moved(self, position: Position, changes: Iterable[tuple[Key, Any]]) -> Position:
        """Gives the position that some keys, each with its new value, lead to."""
        differences, base = dict(position), self.base
        for key, value in changes:
            if key == ROUND_KEY and value is not ABSENT:
                value = min(value, self.run.fight.last_round)
            if base.get(key, ABSENT) == value:
                differences.pop(key, None)
            else:
                differences[key] = value
        return frozenset(differences.items())

    def position(self) -> Position:
        """Gives the position that the attempt has got to."""
        data = self.run.world.stored
        return self.moved(self._position, [(key, data.get(key, ABSENT)) for key, _ in self.run.world.journal.entries])

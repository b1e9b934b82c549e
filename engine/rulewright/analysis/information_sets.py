"""What one seat knows when a question is put to it."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

from rulewright.analysis.sandbox import AnalysisRun
from rulewright.diagnostics import UsageError
from rulewright.game.answers.question_context import QuestionContext
from rulewright.game.answers.questions import Questions
from rulewright.game.answers.values import written
from rulewright.game.audiences import may_see
from rulewright.game.world.world import World
from rulewright.lang.dice import Dice
from rulewright.lang.runtime import Closure, Env
from rulewright.lang.text import TextValue
from rulewright.lang.types import Type
from rulewright.lang.vocabulary import IDENTITY
from rulewright.packs.rules import Rules


class InformationSet(NamedTuple):
    """What a seat can go by when it answers.

    `facts` are the sheets as the seat sees them, and `seen` is what it has been told and shown in this step.
    """

    facts: tuple[tuple[str, str], ...]
    seen: tuple[str, ...]
    legal: tuple[Any, ...]


class _ObservedQuestions(Questions):
    def reveal(self) -> None:
        super().reveal()
        memory = self.run.attempt.observations
        self.run.attempt.observations = memory._replace(seen=memory.seen + memory.sealed, sealed=())


class ObservingRun(AnalysisRun):
    """A run in which `who` tries every answer to `question`. Each choice is remembered with what it could go by."""

    sees_rolls = True

    questions_class = _ObservedQuestions

    def __init__(self, rules: Rules, world: World, who: str, question: str) -> None:
        super().__init__(rules, world)
        self.who, self.question, self.seat = who, question, self.seat_of(who)
        self._kinds_heard_of: set[str] = set()

    def describe(self, value: Any, type: Type, last: str = "and") -> TextValue:
        self._kinds_heard_of.update(type.kinds)
        return super().describe(value, type, last)

    def _goes_by_id(self, kind: str) -> None:
        """Keeps the seat from seeing an item that stands in for a group, whose id gives away the draws before it."""
        if self.counter:
            self.counter.reads(kind, IDENTITY)

    def _observe(self, part: Literal["seen", "sealed", "choices"], item: Any) -> None:
        so_far = self.attempt.observations
        self.attempt.observations = so_far._replace(**{part: (*getattr(so_far, part), item)})

    def say(self, text: Closure, env: Env, audience: Sequence[str] | None) -> None:
        if audience is None or self.seat in map(self.seat_of, audience):
            said = self._evaluate(text, env)
            self._observe("seen", said)
            super().say(lambda _: said, env, audience)

    def roll(self, dice: Dice, by: str | None = None) -> int:
        total = super().roll(dice, by)
        self._observe("seen", f"{dice} shows {total}.")
        return total

    def faces(self, dice: Dice, by: str | None = None) -> tuple[int, ...]:
        faces = super().faces(dice, by)
        self._observe("seen", f"{dice} shows {written(faces)}.")
        return faces

    def answer(self, asking: QuestionContext) -> Any:
        who, field = asking.who, asking.field
        value = self._choose(asking) if (who, field.id) == (self.who, self.question) else self.tactics.answer(asking)
        is_sealed = field.setting("secret") and self.seat_of(who) != self.seat
        self._observe("sealed" if is_sealed else "seen", f"{who}.{field.id}={written(value)}")
        return value

    def _choose(self, asking: QuestionContext) -> Any:
        if (listed := asking.legal()) is None:
            raise UsageError(f"the answers to `{self.question}` cannot be listed; it needs a `min` and a `max`")
        legal = tuple(dict.fromkeys([*listed, *asking.without_choosing()])) or asking.refuse()
        for kind in self._kinds_heard_of:
            self._goes_by_id(kind)
        information = InformationSet(self._facts(), self.attempt.observations.seen, legal)
        value = legal[self.attempt.chance.index(len(legal))]
        self._observe("choices", (information, value))
        return value

    def _facts(self) -> tuple[tuple[str, str], ...]:
        facts = [("turn", self.world.turn or "")]
        for kind in self.rules.live_kinds:
            for who in self.world.roster(kind.section):
                for stat in kind.fields.values():
                    if may_see(self.world, self.seat, who, stat.setting("seen_by", "owner")):
                        facts.append((f"{who}.{stat.id}", written(value := self.stats.read(who, stat))))
                        for singular in stat.type.kinds if value else ():
                            self._goes_by_id(singular)
                held = map(self.conditions.entry_of, self.world.conditions_on(who))
                shown = [
                    each.id for each in held if may_see(self.world, self.seat, who, each.setting("seen_by", "everyone"))
                ]
                facts.append((f"{who} has", written(tuple(shown))))
        return tuple(facts)

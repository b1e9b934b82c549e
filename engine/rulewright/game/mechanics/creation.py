"""Makes and advances characters: the questions that fill a sheet in, and the check of the whole sheet."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import Any

from rulewright.diagnostics.wording import capitalized
from rulewright.game.answers.question_context import QuestionContext
from rulewright.game.answers.questions import Questions
from rulewright.game.context import Context
from rulewright.game.mechanics.bounds import bound_of
from rulewright.game.mechanics.entities import Entities
from rulewright.lang.errors import Refused
from rulewright.lang.runtime import PointBudget, Record
from rulewright.lang.text import compose, translatable
from rulewright.lang.types import NUMBER, Form, Type
from rulewright.lang.vocabulary import GM, WAY, Field, Kind

_MOST_LEVELS = 100  # that one answer may raise a stat by; each is priced on its own


def _points(count: int) -> str:
    return compose("{count} point" if count == 1 else "{count} points", count=count)


def _with_remainder(prompt: str, left: int) -> str:
    return compose("{prompt} You have {points} left.", prompt=prompt, points=_points(left))


def _question_for(stat: Field, type: Type) -> Field:
    """Gives a question with a stat's id and name, but none of its scripts, which expect other values."""
    return Field(stat.id, type, spec={key: node for key, node in stat.spec.items() if key == "name"})


class Creation:
    def __init__(self, run: Context, entities: Entities, questions: Questions) -> None:
        self.run, self.entities, self.questions = run, entities, questions
        # The stats that the character being made had before the script began.
        self._given: set[tuple[str, str]] = set()

    @contextmanager
    def step_by_step(self) -> Iterator[None]:
        """Inside, the actor's rolls are told, and an answer may be taken back. An action that stops there stays so."""
        attempt = self.run.attempt
        attempt.is_step_by_step = True
        yield
        attempt.is_step_by_step = False

    def run_script(self, who: str) -> None:
        """Runs a creation script, with `who` as the actor. They choose which, if the packs have several."""
        run, ways = self.run, self.run.names.creation
        actor, run.attempt.actor, run.attempt.newcomer = run.attempt.actor, who, who
        self._given = {(who, id) for id in run.names.kinds["characters"].fields if run.world.has(who, id)}
        if ways:
            type = Type(Form.WORD, words=tuple(ways), labels=tuple(way.name for way in ways.values()))
            prompt = {"prompt": translatable("How do you make this character?")}
            chosen = self.questions.ask(who, Field(WAY, type), (), prompt) if len(ways) > 1 else next(iter(ways))
            if effect := ways[chosen].scripts.get("effect"):
                effect(run)
        run.attempt.actor = actor

    def was_given(self, who: str, stat: Field) -> bool:
        return who == self.run.attempt.newcomer and (who, stat.id) in self._given

    def reset(self, who: str, stat: Field) -> None:
        default = stat.scripts.get("default")
        self.run.stats.write(who, stat, default(self.run, who) if default else stat.type.empty)

    def check_sheet(self, who: str) -> None:
        """Raises Refused unless a character passes each stat's `check`, and their kind's. Tells of any warning."""
        run, kind = self.run, self.run.names.kinds["characters"]
        known = len(run.attempt.warnings)
        for stat in kind.fields.values():
            self.entities.verify(who, stat)
        if kind.declaration and (check := kind.declaration.scripts.get("check")):
            check(run, who)
        for warning in run.attempt.warnings[known:]:
            run.tell(warning, [GM, who])

    def _set(self, who: str, stat: Field, value: Any) -> None:
        """Sets a stat, or raises Refused if its `check` fails. Warnings wait for the check of the whole sheet."""
        warnings = self.run.attempt.warnings
        known = len(warnings)
        try:
            self.run.stats.write(who, stat, value)
            self.entities.verify(who, stat)
        finally:
            del warnings[known:]

    def ask_for(self, who: str, stat: Field, overrides: Record) -> None:
        run, accept = self.run, partial(self._set, who, stat)
        question = _question_for(stat, stat.type._replace(maybe=stat.type.maybe and "default" in overrides))
        own: Record = {key: bound_of(run, who, stat, key) for key in ("min", "max")} | {"accept": accept}
        accept(self.questions.ask(who, question, (), own | overrides))

    def buy(self, who: str, stat: Field, offered: Sequence[Any], budget: PointBudget) -> int:
        """Asks for entries to add to a list until the answer is `none` or nothing more can be had."""
        run, left = self.run, budget.points
        question = _question_for(stat, stat.type._replace(maybe=False))

        def add(items: tuple[Any, ...]) -> int:
            """Adds entries, and gives their cost."""
            cost = sum(map(budget.cost, items))
            if items and cost > left:
                raise Refused(
                    compose("That costs {points}, and you have {left} left.", points=_points(cost), left=left)
                )
            if items:
                self._set(who, stat, (*(run.stats.base(who, stat) or ()), *items))
            return cost

        while True:
            held = run.stats.base(who, stat) or ()
            costs = {each: budget.cost(each) for each in offered if each not in held}
            run.spend(len(offered) + 1)
            overrides: Record = {
                "prompt": _with_remainder(budget.prompt or compose("Which {stat} do you take?", stat=stat.name), left),
                "one_of": tuple(costs),
                "default": (),
                "accept": add,
                "notes": {each: f"{'gives' if n < 0 else 'costs'} {abs(n)}" for each, n in costs.items()},
            }
            # With nothing to offer, a table is not asked, but a line that names more is still refused.
            asking = QuestionContext(run, who, question, (), overrides)
            overrides["typed_only"] = not any(asking.offers((each,)) and asking.allows((each,)) for each in costs)
            if not (items := self.questions.ask(who, question, (), overrides)):
                return left
            left -= add(items)

    def spend(self, who: str, kind: Kind, ids: Sequence[str], budget: PointBudget, highest: int | None) -> int:
        """Takes the levels that the line gives, and then asks which stat to raise, and how far, while any can be."""
        run, fields = self.run, self.run.names.kinds["characters"].fields
        stats = {id: fields[id] for id in ids if id in fields and not fields[id].derived}
        # Each is paid for from where it stands now, so lowering it again gives back only what was paid.
        levels = {id: run.stats.base(who, stat) for id, stat in stats.items()}
        starts, left = dict(levels), budget.points

        def price(id: str, level: int) -> int:
            low, high = sorted((levels[id], level))
            run.spend(high - low)
            return sum(map(budget.cost, range(low + 1, high + 1))) * (1 if level > levels[id] else -1)

        def cap(id: str) -> int:
            caps = (highest, bound_of(run, who, stats[id], "max"), levels[id] + _MOST_LEVELS)
            top: int = max(levels[id], min(each for each in caps if each is not None))
            return top

        def reach(id: str) -> int:
            level, top, points = levels[id], cap(id), left
            while level < top and (points := points - budget.cost(level + 1)) >= 0:
                level += 1
            run.spend(level - levels[id] + 1)
            return int(level)

        def set_level(id: str, level: int) -> int:
            """Sets a stat, and gives what that costs."""
            if level == levels[id]:
                return 0
            if (cost := price(id, level)) > left:
                raise Refused(
                    compose(
                        "{stat} {level} costs {points}, and you have {left} left.",
                        stat=capitalized(stats[id].name),
                        level=level,
                        points=_points(cost),
                        left=left,
                    )
                )
            self._set(who, stats[id], level)
            return cost

        def ask_level(id: str, typed_only: bool) -> int:
            overrides = {
                "prompt": _with_remainder(
                    compose("{stat} is {level}. What should it be?", stat=kind.entries[id].name, level=levels[id]),
                    left,
                ),
                "min": starts[id],
                "max": cap(id) if typed_only else reach(id),
                "default": levels[id],
                "typed_only": typed_only,
                "accept": partial(set_level, id),
            }
            level = self.questions.ask(who, _question_for(stats[id], NUMBER), (), overrides)
            cost, levels[id] = set_level(id, level), level
            return cost

        for id in stats:
            left -= ask_level(id, typed_only=True)
        which, noun = Field(kind.singular, kind.type.or_none), kind.singular.replace("_", " ")
        while any(reach(id) > levels[id] for id in stats):
            overrides = {
                "prompt": _with_remainder(budget.prompt or compose("Which {noun} do you raise?", noun=noun), left),
                "one_of": tuple(stats),
                "notes": {id: compose("now {level}", level=level) for id, level in levels.items()},
            }
            if (chosen := self.questions.ask(who, which, (), overrides)) is None:
                break
            left -= ask_level(chosen, typed_only=False)
        return left

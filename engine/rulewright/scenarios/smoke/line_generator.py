"""Makes up a whole line, by running the action and answering each question as it comes."""

from __future__ import annotations

import re
from collections import Counter
from contextlib import suppress
from random import Random
from typing import Any

from rulewright.game.answers.chance import SeededChance
from rulewright.game.answers.lines import Line, quoted
from rulewright.game.answers.question_context import QuestionContext
from rulewright.game.answers.values import all_of, written
from rulewright.game.game import Game
from rulewright.game.world.state import ABSENT
from rulewright.lang.copies import makes_copies
from rulewright.lang.errors import Invalid, Refused, ScriptError
from rulewright.lang.types import Form, Type, fits
from rulewright.lang.vocabulary import Entry

# A line as its words: who, what, then each `name=value`.
Words = tuple[str, ...]
RANDOM_TEXT = re.compile(r"word_\d+")  # what `sample_values` gives for a text
_GUESSES = 12  # answers tried for one question
_SMALL = (0, 1, 1, 2, 3, 4, 5, 6, 8)


def holds(type: Type, wanted: Type) -> bool:
    """Returns whether a stat or a parameter of this type can be given such a value."""
    return fits(wanted, type.item if type.form == Form.LIST else type)


def sample_values(game: Game, type: Type, rng: Random, low: int | None = None, high: int | None = None) -> list[Any]:
    """Returns some single values of a type, or of a list's items."""
    values: list[Any] = []
    for each in (type.item if type.form == Form.LIST else type).alternatives:
        if each.form == Form.NUMBER:
            # The ends are where scripts break. A very high one only says that there is no real limit.
            numbers = [(low or 0) + step for step in _SMALL] + [high] * (high is not None and high <= 100)
            values += [number if high is None else min(number or 0, high) for number in numbers]
        elif each.form == Form.TEXT:
            values.append(f"word_{rng.randrange(100)}")
        else:
            every = all_of(each, game.run.directory()) or ()
            values += rng.sample(every, min(len(every), _GUESSES))
    return values


class _LineGenerator:
    """Answers the questions of one line with guesses, and keeps the answers. See `generate_line`."""

    def __init__(self, game: Game, rng: Random, using: Entry | None, target: str | None, plain: bool) -> None:
        self.game, self.rng, self.using, self.target, self.plain = game, rng, using, target, plain
        self.answers: list[tuple[str, str, Any]] = []
        # A line answers a name in order, so it cannot leave one asking to its default and answer the next.
        self.by_default: dict[str, bool] = {}

    def answer(self, question: QuestionContext) -> Any:
        field, using, characters = question.field, self.using, self.game.rules.names.kinds["characters"]
        if using and holds(field.type, self.game.rules.names.kinds[using.section].type):
            kind, known = self.game.rules.names.kinds[using.section], self.game.run.directory()
            ids = (known.copies(kind, using.id) if makes_copies(kind) else []) or [using.id]
            self.using, guesses = None, [(id,) if field.type.form == Form.LIST else id for id in ids]
        elif self.target and not question.typed_only and holds(field.type, characters.type):
            aimed = (self.target,) if field.type.form == Form.LIST else self.target
            self.target, guesses = None, [aimed, *self._guesses(question)]
        elif question.default is not ABSENT and self.by_default.setdefault(
            field.id, self.plain or self.rng.random() < (0.7 if question.typed_only else 0.5)
        ):
            return question.default
        else:
            guesses = self._guesses(question)
        for left, guess in zip(range(len(guesses), 0, -1), guesses, strict=True):
            # Noted first, so that an answer which breaks its own check stays in the line.
            self.answers.append((question.who, field.id, guess))
            try:
                question.verify(guess)
            except Refused:
                if left == 1 and question.default is ABSENT:
                    raise
                self.answers.pop()
            else:
                return guess
        if question.default is ABSENT:
            question.refuse()
        return question.default

    def _guesses(self, question: QuestionContext) -> list[Any]:
        rng, type, values = self.rng, question.field.type, question.get("one_of")
        if values is None:
            values = sample_values(self.game, type, rng, question.get("min"), question.get("max"))
        guesses = rng.sample(values, min(len(values), _GUESSES))
        if type.form == Form.LIST:
            several = tuple(dict.fromkeys(guesses[: rng.randint(1, 3)]))
            return [several] * bool(several) + [(each,) for each in guesses]
        return guesses


def generate_line(
    game: Game,
    rng: Random,
    actor: str,
    action: Entry,
    using: Entry | None = None,
    *,
    target: str | None = None,
    plain: bool = False,
) -> Words:
    """Makes up a line for an action, and leaves the game unchanged. The rules may still refuse the line.

    `using` answers the first question that it fits, and `target` is tried first for the first that takes a character.
    A `plain` line takes every other default.
    """
    run, generator = game.run, _LineGenerator(game, rng, using, target, plain)
    run.begin(SeededChance(game.seed, game.head_start + len(game.history)), generator.answer)
    with suppress(Refused, Invalid, ScriptError):
        run.actions.act(Line(actor, action, ()))
        run.finish()
    run.world.journal.roll_back()
    asked = Counter(name for _, name, _ in generator.answers)
    answers = (
        f"{f'{who}.' * (asked[name] > 1)}{name}={quoted(written(value))}" for who, name, value in generator.answers
    )
    return (actor, action.id, *answers)

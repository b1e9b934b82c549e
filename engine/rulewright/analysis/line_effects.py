"""Finds what a line can change, by playing it a number of times, so that its odds can be shown unasked."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from random import Random
from typing import Any

from rulewright.analysis.sampling import RecordingChance
from rulewright.analysis.sandbox import NOWHERE, AnalysisRun, Sandbox
from rulewright.analysis.trials import SUCCESS, Experiment, Subject, as_usage_errors
from rulewright.diagnostics import listing
from rulewright.game.answers.lines import split
from rulewright.game.answers.question_context import QuestionContext
from rulewright.game.answers.values import written
from rulewright.game.game import Game
from rulewright.lang.errors import Invalid, Refused, ScriptError
from rulewright.lang.types import Form
from rulewright.lang.vocabulary import GM

_PLAYS = 120  # which miss a change that has one chance in 25 less than once in a hundred


@dataclass(frozen=True)
class Measure:
    """Something to count after a line: an expression, and what it is in words. `before` is its value now, if any."""

    of: str
    title: str
    before: int | None = None


@dataclass(frozen=True)
class LineEffects:
    """`measures` starts with success, if the line makes a check. The rest are in the order of the people asked about.

    `settled` has the answers that a default or a tactic gave, by who was asked and the question's name.
    """

    measures: list[Measure]
    settled: dict[str, dict[str, set[str]]]


def effects_of(game: Game, line: str, first: str | None = None) -> LineEffects:
    """Lists the numbers, flags and conditions that a line changed in any play, those of `first` first.

    Raises UsageError for a line that makes no sense.
    """
    run = AnalysisRun(game.rules, game.world.copy())
    settled: dict[str, dict[str, set[str]]] = {}

    def answer(asking: QuestionContext) -> Any:
        value = run.tactics.answer(asking)
        if (asking.who, asking.field.id) not in run.guessed:
            settled.setdefault(asking.who, {}).setdefault(asking.field.name, set()).add(written(value))
        return value

    run.track_everything()
    experiment, random = Experiment(game, Subject(line), Sandbox(run, answer)), Random(game.seed).random
    experiment.sandbox.set_up(NOWHERE, RecordingChance(random))
    before, changed, checks = dict(_readings(run)), set[Measure](), False
    for _ in range(_PLAYS):
        chance = RecordingChance(random)
        with as_usage_errors():
            experiment.step(None, chance)
        checks |= run.attempt.result != run.fresh_result()
        after = {measure.of: value for measure, value in _readings(run)}
        changed |= {measure for measure, value in before.items() if after.get(measure.of, value) != value}
        if not chance.counts:
            break
    found = sorted((each for each in before if each in changed), key=lambda each: not _is_about(each, first))
    return LineEffects([Measure(SUCCESS, "Success")] * checks + found, settled)


def in_words(line: str, game: Game) -> str:
    """Writes a line with names in place of ids, as in `Tester: Cast Hail (target: Stranger)`."""
    kinds = game.rules.names.kinds

    def named(word: str, section: str = "") -> str:
        if word == GM:
            return "The GM"
        if not section and game.world.exists(word):
            return game.world.name(word) or word
        among = [kinds[section]] if section else kinds.values()
        return next((kind.entries[word].name for kind in among if word in kind.entries), word.replace("_", " "))

    (_, actor), (_, action), *rest = split(line)
    items = [(key, listing(map(named, text.split(",")))) for key, text in rest]
    bare = ", ".join(text for key, text in items if not key)
    given = [f"{key.replace('.', ' ').replace('_', ' ')}: {text}" for key, text in items if key]
    played = f"{named(actor)}: {named(action, 'actions')} {bare}".rstrip()
    return f"{played} ({'; '.join(given)})" if given else played


def _is_about(measure: Measure, who: str | None) -> bool:
    return measure.of.startswith((f"{who}.", f"has({who},"))


def _readings(run: AnalysisRun) -> Iterator[tuple[Measure, Any]]:
    """Yields all that can be charted of everyone in play, with its present value."""
    world, rules = run.world, run.rules
    for kind in rules.live_kinds:
        stats = [stat for stat in kind.fields.values() if stat.type.form in (Form.NUMBER, Form.FLAG)]
        for who in world.roster(kind.section):
            name = world.name(who) or who
            for stat in sorted(stats, key=lambda stat: (stat.derived, stat.type.form == Form.FLAG)):
                with suppress(Invalid, Refused, ScriptError):
                    value = run.stats.read(who, stat)
                    number = value if type(value) is int else None
                    yield Measure(f"{who}.{stat.id}", f"{name}: {stat.name}", number), value
            for condition in rules.entries("conditions").values():
                has = bool(world.actives_of(who, condition.id))
                yield Measure(f"has({who}, {condition.id})", f"{name}: {condition.name}"), has

"""Builds the forms that a seat fills in before a line is played, so that choosing holds nobody up.

Only running an action tells which parameters it will ask for, and what is legal for each. So it gets a dry run, as
far as the first roll, draw, or question that is not such a parameter. Nothing of a dry run is kept or shown.
"""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from rulewright.game.answers.chance import SeededChance
from rulewright.game.answers.lines import Line, quoted, read_line
from rulewright.game.answers.question_context import Question, QuestionContext
from rulewright.game.answers.supplied import SuppliedAnswers
from rulewright.game.answers.values import read_typed
from rulewright.game.game import Game
from rulewright.game.gm import command_parser
from rulewright.game.run import Run
from rulewright.game.world.state import ABSENT
from rulewright.lang.errors import Invalid, Refused, ScriptError
from rulewright.lang.types import Form
from rulewright.lang.vocabulary import GM, Entry, Field

OUT_OF_TURN = "out_of_turn"


class FormField(NamedTuple):
    """One field of a form. `key` is its name in the line. An `extra` is never asked for, and may be left alone."""

    key: str
    field: Field
    question: Question
    extra: bool = False


class ActionForm(NamedTuple):
    """The fields of a form, and the line that the answers so far come to."""

    slots: list[FormField]
    line: str


class _StopDryRun(Exception):
    pass


class _NoChance(SeededChance):
    def index(self, count: int) -> int:
        raise _StopDryRun


class _DryRun:
    """Runs an action without keeping it, and notes what one seat is asked."""

    def __init__(self, game: Game, seat: str, answers: Mapping[str, str]) -> None:
        self.run = Run(game.rules, game.world.copy(), recording=False)
        self.seat, self.answers = seat, answers
        self.questions = {entry.fields["answer"] for entry in game.rules.entries("questions").values()}
        self.slots: dict[str, FormField] = {}

    def play(self, line: Line) -> list[FormField]:
        run = self.run
        run.begin(_NoChance(0, 0), self._answer, SuppliedAnswers.of(line.items))
        with suppress(_StopDryRun, Refused, Invalid, ScriptError), run.trial():
            run.actions.act(line, takes_turn=False)
        return list(self.slots.values())

    def _answer(self, asking: QuestionContext) -> Any:
        run, field = self.run, asking.field
        extra = asking.typed_only and asking.default is not ABSENT
        mine = run.seat_of(asking.who) == self.seat and field.id not in self.slots
        if mine and (extra or field not in self.questions):
            question = asking.question()
            self.slots[field.id] = FormField(field.id, field, question, extra)
            if text := self.answers.get(field.id):
                value = read_typed(field.id, text, field.type, run.directory(self.seat))
                asking.verify(value)
                return value
            if asking.default is not ABSENT:
                return asking.default
            if question.form in ("number", "text") and field.type.form in (Form.NUMBER, Form.TEXT):
                # A stand-in, so that the rest of the form need not wait for it.
                return question.min or 0 if question.form == "number" else "x"
        if extra:
            return asking.default
        raise _StopDryRun


def action_form(game: Game, who: str, action: Entry, answers: Mapping[str, str]) -> ActionForm:
    seat, answers = game.run.seat_of(who), dict(answers)
    while True:
        slots = _DryRun(game, seat, answers).play(Line(who, action, ()))
        # Where there is one thing to choose it is chosen, which may bring up more.
        last = slots[-1].question if slots else None
        if not last or last.form != "choice" or len(last.choices) != 1 or last.default or answers.get(last.name):
            break
        answers[last.name] = last.choices[0][0]
    if seat == GM and who != GM:
        slots = _with_gm_extras(game, slots)
    words = [who, action.id]
    for slot in slots:
        if text := answers.get(slot.key) or (None if slot.extra else slot.question.default):
            words.append(f"{slot.key}={quoted(text)}")
    return ActionForm(slots, " ".join(words))


def _read(game: Game, line: str) -> Line | None:
    """Parses a line. Returns None for fiat, and for the set-up."""
    try:
        return None if command_parser.verb_of(line, game.rules.names) else read_line(line, game.run.directory())
    except Invalid:
        return None


def action_of(game: Game, line: str) -> Entry | None:
    begun = _read(game, line)
    return begun.action if begun else None


def gm_extras(game: Game, line: str = "") -> list[FormField]:
    """Returns what the GM may add, unasked, to the action of a line that has begun; or with no line, to any."""
    if not line:
        return _with_gm_extras(game, [])
    if (begun := _read(game, line)) is None:
        return []
    slots = [slot for slot in _DryRun(game, GM, {}).play(begun) if slot.extra]
    return [slot for slot in _with_gm_extras(game, slots) if slot.field.id != OUT_OF_TURN]


def _with_gm_extras(game: Game, slots: list[FormField]) -> list[FormField]:
    """Adds the packs' typed-only questions, since a dry run stops before most of them."""
    found = {slot.field.id: slot for slot in slots}
    game.run.begin(_NoChance(0, 0))
    for id, entry in game.rules.entries("questions").items():
        field = entry.fields["answer"]
        if field.setting("typed_only") and id not in found and (id != OUT_OF_TURN or game.world.fight_on):
            with suppress(_StopDryRun, Refused, Invalid, ScriptError), game.run.trial():
                found[id] = FormField(
                    f"{GM}.{id}", field, QuestionContext(game.run, GM, field, (GM,), {}).question(), True
                )
    return list(found.values())

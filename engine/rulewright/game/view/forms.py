"""Builds the forms that a seat fills in before a line is played, so that choosing holds nobody up.

Only running an action tells which parameters it will ask for, and what is legal for each. So it gets a dry run, as
far as the first roll, draw, or question that is not such a parameter. Nothing of a dry run is kept or shown.
"""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple

from rulewright.game.answers.lines import Line, quoted
from rulewright.game.answers.question_context import Question, QuestionContext
from rulewright.game.answers.supplied import SuppliedAnswers
from rulewright.game.answers.values import read_typed, written
from rulewright.game.game import Game
from rulewright.game.hidden_entries import NOT_NOW
from rulewright.game.run import Run
from rulewright.game.view.partial_lines import action_line
from rulewright.game.view.party_place import party_place
from rulewright.game.view.previews import NoChance, Preview, Previewer, StopDryRun
from rulewright.game.view.visibility import Visibility, entry_kinds
from rulewright.game.world.state import ABSENT
from rulewright.lang.errors import Invalid, Refused, ScriptError
from rulewright.lang.text import worded
from rulewright.lang.types import Form
from rulewright.lang.vocabulary import GM, Entry, Field
from rulewright.packs.translations import Translator

OUT_OF_TURN = "out_of_turn"
_UNNAMED = "this one"  # stands in for a text that is not yet typed, and may show in a later prompt
_MOST_TO_TRY = 24  # choices of one field that each get a preview


class RefusedChoice(NamedTuple):
    """A choice that is shown but cannot be made, as a line writes it and as it reads."""

    value: str
    words: str
    reason: str


class FormField(NamedTuple):
    """One field of a form. `key` is its name in the line. An `extra` is never asked for, and may be left alone.

    `answer` is what has been given or picked so far. With `must_pick`, even an only choice is left to the player.
    """

    key: str
    field: Field
    question: Question
    extra: bool = False
    answer: str = ""
    refused: tuple[RefusedChoice, ...] = ()
    must_pick: bool = False

    def translated(self, translator: Translator) -> FormField:
        refused = (RefusedChoice(value, *map(translator.text, texts)) for value, *texts in self.refused)
        return self._replace(question=self.question.translated(translator), refused=tuple(refused))


class ActionForm(NamedTuple):
    """The fields of a form, and the line that the answers so far come to."""

    slots: list[FormField]
    line: str

    def translated(self, translator: Translator) -> ActionForm:
        return self._replace(slots=[slot.translated(translator) for slot in self.slots])


class _DryRun:
    """Runs an action without keeping it, and notes what one seat is asked. With `seen`, also what it may not answer."""

    def __init__(self, game: Game, seat: str, answers: Mapping[str, str], seen: Visibility | None = None) -> None:
        self.run = Run(game.rules, game.world.copy(), recording=False)
        self.seat, self.answers, self.seen = seat, answers, seen
        self.is_refused = False
        self.questions = set(game.rules.names.questions().values())
        self.slots: dict[str, FormField] = {}

    def play(self, line: Line) -> list[FormField]:
        run = self.run
        run.begin(NoChance(0, 0), self._answer, SuppliedAnswers.of(line.items))
        with suppress(StopDryRun, Invalid, ScriptError), run.trial():
            try:
                run.actions.act(line, takes_turn=False)
            except Refused:
                self.is_refused = True
        return list(self.slots.values())

    def _answer(self, asking: QuestionContext) -> Any:
        run, field = self.run, asking.field
        extra = asking.typed_only and asking.default is not ABSENT
        mine = run.seat_of(asking.who) == self.seat and field.id not in self.slots
        if mine and (extra or field not in self.questions):
            question = asking.question()
            self.slots[field.id] = FormField(field.id, field, question, extra, refused=self._refused(asking))
            if text := self.answers.get(field.id):
                value = read_typed(field.id, text, field.type, run.directory(self.seat))
                asking.verify(value)
                return value
            if asking.default is not ABSENT:
                return asking.default
            if question.form in ("number", "text") and field.type.form in (Form.NUMBER, Form.TEXT):
                # A stand-in, so that the rest of the form need not wait for it.
                return question.min or 0 if question.form == "number" else _UNNAMED
        if extra:
            return asking.default
        raise StopDryRun

    def _refused(self, asking: QuestionContext) -> tuple[RefusedChoice, ...]:
        """Returns the illegal choices that a player would miss: those that the pack lists, and those in sight.

        Each reason is the refusal that playing the line would get, at no cost.
        """
        seen, type = self.seen, asking.field.type
        kinds, is_listed = entry_kinds(self.run.names, type), asking.get("one_of") is not None
        if seen is None or not kinds or not (is_listed or all(kind.live for kind in kinds)):
            return ()
        in_sight = {id for kind in kinds if kind.live for id in seen.in_play(kind.section)}
        return tuple(
            RefusedChoice(
                written(value),
                worded(self.run.describe(value, type)),
                NOT_NOW if fault.mentions & seen.hidden else fault.text,
            )
            for value, fault in asking.refusals()
            if (is_listed or value in in_sight) and value != asking.who
        )


def action_form(
    game: Game, who: str, action: Entry, answers: Mapping[str, str], seen: Visibility | None = None
) -> ActionForm:
    """Builds the form for the answers so far. With `seen`, a field also lists the refused choices that it knows of."""
    seat, answers = game.run.seat_of(who), dict(answers)
    while True:
        slots = _DryRun(game, seat, answers, seen).play(Line(who, action, ()))
        # Where there is one thing to choose it is chosen, which may bring up more.
        last = slots[-1].question if slots else None
        if not last or last.form != "choice" or len(last.choices) != 1 or last.default or answers.get(last.name):
            break
        if not _is_safe_to_pick(game, who, slots[-1]):
            slots[-1] = slots[-1]._replace(must_pick=True)
            break
        answers[last.name] = last.choices[0][0]
    for at, slot in enumerate(slots if who == GM else ()):
        if place := party_place(game.run, slot.field.type, slot.question.default):
            slots[at] = slot._replace(question=replace(slot.question, default=place))
            answers[slot.key] = answers.get(slot.key) or place
    slots = [slot._replace(answer=answers.get(slot.key, "")) for slot in slots]
    if seat == GM and who != GM:
        slots = _with_gm_extras(game, slots)
    words = [who, action.id]
    for slot in slots:
        if text := answers.get(slot.key) or (None if slot.extra else slot.question.default):
            words.append(f"{slot.key}={quoted(text)}")
    return ActionForm(slots, " ".join(words))


def _is_safe_to_pick(game: Game, who: str, slot: FormField) -> bool:
    """Tells whether the only choice may be made unasked. The rules do not say which moves harm, so any might.

    Another character is picked only from the other side of the GM's screen, and only if none there was refused.
    """
    world, only = game.world, slot.question.choices[0][0]

    def is_opposite(other: str) -> bool:
        return world.section_of(other) == "characters" and (world.seat_of(other) == GM) != (world.seat_of(who) == GM)

    if only == who or world.section_of(only) != "characters":
        return True
    is_ally = world.get(only, "follows") or (world.side_of(who) and world.side_of(only) == world.side_of(who))
    return is_opposite(only) and not is_ally and not any(is_opposite(each.value) for each in slot.refused)


def previewed(game: Game, seen: Visibility, who: str, action: Entry, form: ActionForm) -> tuple[ActionForm, Preview]:
    """Returns a form without the choices that the action is sure to refuse later, and what its answers come to."""
    previewer, line = Previewer(game, seen), Line(who, action, ())
    extras = {slot.key: slot.answer for slot in form.slots if slot.extra and slot.answer}

    def refusal(answers: dict[str, str]) -> str:
        # An extra may be what makes a choice possible, and one that rules it out can be taken back.
        reason = previewer.preview(who, action, answers).refusal
        if not reason or (extras and not previewer.preview(who, action, answers | extras).refusal):
            return ""
        # Something that the seat does not know of may allow it after all.
        real = _DryRun(game, seen.seat, answers)
        real.play(line)
        return reason if real.is_refused else ""

    slots, earlier = [], dict[str, str]()
    for slot in form.slots:
        asked = slot.question
        if asked.form == "choice" and not slot.extra and len(asked.choices) <= _MOST_TO_TRY:
            tried = [RefusedChoice(*each, refusal(earlier | {slot.key: each[0]})) for each in asked.choices]
            if refused := [each for each in tried if each.reason]:
                left = tuple((each.value, each.words) for each in tried if not each.reason)
                slot = slot._replace(
                    question=replace(asked, choices=left), refused=(*refused, *slot.refused), must_pick=True
                )
        slots.append(slot)
        earlier |= {} if slot.extra else {slot.key: slot.answer}
    return form._replace(slots=slots), previewer.preview(who, action, earlier | extras)


def gm_extras(game: Game, line: str = "") -> list[FormField]:
    """Returns what the GM may add, unasked, to the action of a line that has begun; or with no line, to any."""
    if not line:
        return _with_gm_extras(game, [])
    if (begun := action_line(game, line)) is None:
        return []
    slots = [slot for slot in _DryRun(game, GM, {}).play(begun) if slot.extra]
    return [slot for slot in _with_gm_extras(game, slots) if slot.field.id != OUT_OF_TURN]


def _with_gm_extras(game: Game, slots: list[FormField]) -> list[FormField]:
    """Adds the packs' typed-only questions, since a dry run stops before most of them."""
    found = {slot.field.id: slot for slot in slots}
    game.run.begin(NoChance(0, 0))
    for id, entry in game.rules.entries("questions").items():
        field = entry.fields["answer"]
        if field.setting("typed_only") and id not in found and (id != OUT_OF_TURN or game.world.fight_on):
            with suppress(StopDryRun, Refused, Invalid, ScriptError), game.run.trial():
                found[id] = FormField(
                    f"{GM}.{id}", field, QuestionContext(game.run, GM, field, (GM,), {}).question(), True
                )
    return list(found.values())

"""Asks the questions of an action: finds each answer, and keeps the secret ones sealed."""

from __future__ import annotations

from typing import Any

from rulewright.game.answers.copy_choice import CopyChooser
from rulewright.game.answers.question_context import AnswerNeeded, QuestionContext, param_check
from rulewright.game.answers.rolls_and_draws import CARDS
from rulewright.game.answers.values import read_typed, written
from rulewright.game.context import Context
from rulewright.game.records import Answer
from rulewright.game.world.state import ABSENT
from rulewright.lang.errors import LineError, Refused
from rulewright.lang.text import compose, translatable
from rulewright.lang.vocabulary import GM, Entry, Field


class Questions:
    def __init__(self, run: Context) -> None:
        self.run = run

    def ask(self, who: str | None, field: Field, context: tuple[Any, ...], overrides: dict[str, Any]) -> Any:
        return self._settle(QuestionContext(self.run, who or GM, field, context, overrides))

    def _settle(self, asking: QuestionContext) -> Any:
        """Gives the answer, from the line or else from the attempt's answerer, and records it."""
        run, attempt, who, field = self.run, self.run.attempt, asking.who, asking.field
        asking.nth = attempt.next_nth(who, field.id)
        value = self._supplied(asking) if attempt.supplied.left or attempt.supplied.outer else ABSENT
        typed = value is not ABSENT
        if not typed:
            value = attempt.answerer(asking)
        secret = "secret" in field.spec and field.setting("secret")
        if secret:
            attempt.sealed.append((who, field.id, value))
        if run.recording and (value is not None or field.type.maybe):
            attempt.answers.append(Answer(who, field.id, written(value), (run.seat_of(who),) if secret else None))
            # Notes are the GM's to read, so a player's secret waits for `reveal`.
            if (typed or not asking.typed_only) and (not secret or run.seat_of(who) == GM):
                run.note(f"{run.name_of(who, start=True)} answers {field.id} = {written(value)}")
        return value

    def _supplied(self, asking: QuestionContext) -> Any:
        """Gives the answer that the line or a reply supplies, or ABSENT."""
        run, attempt, who, field = self.run, self.run.attempt, asking.who, asking.field
        seat = run.seat_of(who)
        while True:
            found, attempt.supplied = attempt.supplied.take(who, field.id, asking.nth, seat == GM)
            if found is None:
                return ABSENT
            item = found[0]
            if item.seat not in (None, seat):
                if not attempt.has_shown:
                    raise Refused(compose("`{id}` is for {who} to answer.", id=field.id, who=run.reference(who)))
                continue
            try:
                replied = item.nth is not None
                if replied and not item.text and asking.default is not ABSENT:
                    return asking.default
                known = run.directory(item.seat)._replace(choose=CopyChooser(asking))
                value = read_typed("" if replied else field.id, item.text, field.type, known)
                if "choose" in field.spec and isinstance(value, tuple) and len(set(value)) < len(value):
                    raise Refused(translatable("Each can be chosen only once."))
                value = tuple(dict.fromkeys(value)) if isinstance(value, tuple) else value
                asking.verify(value, replied)
            except LineError as fault:
                fault.answer = fault.answer or field.id
                # Once something has been seen, taking the whole action back would be a way to try again.
                # A tactic's own answer has no place in the line, so nobody could put it right.
                if attempt.at_table and attempt.has_shown and found[1] >= 0:
                    raise AnswerNeeded(asking.question(run.hidden.reason_for(seat, fault)), found) from None
                raise
            return value

    def params(self, entry: Entry, who: str) -> tuple[Any, ...]:
        """Gives the answers to an entry's `params`, asking for them unless that has been done in this action."""
        if not entry.params:
            return ()
        self.run.steps -= len(self.run.attempt.answered) >> 3
        answered = dict(self.run.attempt.answered).get((entry, who))
        return self.ask_params(entry, who) if answered is None else answered

    def ask_params(self, entry: Entry, who: str | None) -> tuple[Any, ...]:
        run, who = self.run, who or GM
        kind = run.names.kinds[entry.section]
        answers: tuple[Any, ...] = ()
        for field in entry.params.values():
            asking = QuestionContext(
                run, GM if field.setting("by") == GM else who, field, (entry.id, who, *answers), {}
            )
            asking.check = param_check(kind, field)
            answers = (*answers, self._settle(asking))
        run.steps -= len(run.attempt.answered) >> 2
        run.attempt.answered = tuple((dict(run.attempt.answered) | {(entry, who): answers}).items())
        return answers

    def reveal(self) -> None:
        """Shows everyone the secret answers so far."""
        run = self.run
        for who, name, value in run.attempt.sealed if run.noting else ():
            if run.seat_of(who) != GM:
                run.note(f"{run.name_of(who, start=True)} reveals {name} = {written(value)}")
        run.attempt.sealed.clear()
        answers = run.attempt.answers
        # A fight that is played by tactics is one action, whose answers add up, so the open ones are not copied.
        for at, answer in enumerate(answers):
            if answer.seats is not None and answer.name != CARDS:
                answers[at] = answer._replace(seats=None)

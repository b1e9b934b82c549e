"""A game: lines in, outcomes out. Each action commits whole or not at all."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from rulewright.diagnostics import PackError, Report
from rulewright.game import fiat, opening
from rulewright.game.actions import act
from rulewright.game.chance import Seeded
from rulewright.game.given import Given
from rulewright.game.history import History
from rulewright.game.lines import read_item, read_line
from rulewright.game.questions import Pause, Question, at_table, by_default
from rulewright.game.records import Item, Message, Pending, Played
from rulewright.game.run import Run
from rulewright.game.state import Data, apply
from rulewright.game.values import as_json
from rulewright.lang.compiler import Compiler
from rulewright.lang.faults import Broken, Invalid, Refused
from rulewright.lang.script import Passage, Script, Typed
from rulewright.lang.types import Type
from rulewright.lang.vocabulary import GM
from rulewright.packs.rules import Rules

SET_UP = "(set-up)"


@dataclass(frozen=True)
class Outcome:
    """`kind` is `done`, `refused`, `invalid`, or `asking` while `question` waits. `messages` are only the new ones."""

    kind: str
    error: str = ""
    result: dict[str, Any] = field(default_factory=dict)
    messages: tuple[Message, ...] = ()
    question: Question | None = None
    fault: Exception | None = field(default=None, compare=False, repr=False)

    @property
    def ok(self) -> bool:
        return self.kind in ("done", "asking")

    def as_json(self) -> dict[str, Any]:
        if not self.ok:
            return {"ok": False, "kind": self.kind, "error": self.error}
        messages = [{"text": each.text, "to": each.seats and list(each.seats)} for each in self.messages]
        return {"ok": True, "result": as_json(self.result), "messages": messages}


def failed(fault: Exception) -> Outcome:
    return Outcome("refused" if isinstance(fault, Refused) else "invalid", str(fault), fault=fault)


class Game:
    """`at_table` asks what a line leaves open, where otherwise it takes its default. A `seat` of None is everyone.

    A game with a `history` and its `data` goes on from there. Call `open` before anything else.
    """

    def __init__(
        self,
        rules: Rules,
        seed: int = 0,
        *,
        at_table: bool = False,
        typed_chance: bool = False,
        history: History | None = None,
        data: Data | None = None,
    ) -> None:
        self.seed = seed
        self.at_table = at_table
        self.history = History() if history is None else history
        self.data: Data = {} if data is None else data
        self.run = Run(rules, self.data)
        self.run.typed_chance = typed_chance
        self.question: Question | None = None
        # The messages of the action that waits, from its start.
        self.so_far: tuple[Message, ...] = ()
        # The warnings of the set-up.
        self.report = Report()

    @property
    def rules(self) -> Rules:
        return self.run.rules

    @property
    def result(self) -> dict[str, Any]:
        last = self.history.last(1)
        return self.run.fresh_result() | (last[0].result if last else {})

    def open(self) -> Outcome:
        """Sets a new game up, or finds the question at which an old one stopped. Raises PackError."""
        if self.history.pending or not len(self.history):
            return self._attempt(self.history.pending or Pending(SET_UP))
        return Outcome("done")

    def play(self, line: str, seat: str | None = None) -> Outcome:
        if self.question:
            return failed(Refused(f"{self.run.name_of(self.question.who, start=True)} has a question to answer first."))
        return self._attempt(Pending(line, seat))

    def answer(self, text: str, seat: str | None = None, more: Mapping[str, str] | None = None) -> Outcome:
        """Answers the open question; empty text takes its default. With `more` the GM adds answers of their own."""
        question, pending = self.question, self.history.pending
        if question is None or pending is None:
            return failed(Refused("No question is open."))
        if seat not in (None, question.seat) or (more and question.seat != GM):
            return failed(Refused(f"That is for {self.run.name_of(GM if more else question.who)} to answer."))
        try:
            extra = [read_item(key, value, self.rules.names, self.data, seat) for key, value in (more or {}).items()]
        except Invalid as fault:
            return failed(fault)
        reply = Item(question.who, question.name, text.strip(), question.nth, seat)
        return self._attempt(replace(pending, replies=(*pending.replies, *extra, reply)))

    def cancel(self) -> Outcome:
        """Drops the action that waits. At a table this is the GM's to do."""
        if self.question is None or not len(self.history):
            return failed(Refused("There is nothing to cancel."))
        self.history.hold(None)
        self.question, self.so_far = None, ()
        return Outcome("done", messages=(Message("Cancelled."),))

    def undo(self) -> Outcome:
        if self.question:
            return self.cancel()
        return self._move(self.history.undo(), backwards=True)

    def redo(self) -> Outcome:
        return self._move(None if self.question else self.history.redo(), backwards=False)

    def _move(self, played: Played | None, backwards: bool) -> Outcome:
        if played is None:
            return failed(Refused(f"There is nothing to {'undo' if backwards else 'redo'}."))
        apply(self.data, played.changes, backwards)
        said = Message(f"{'Took back' if backwards else 'Played again'}: {' '.join(played.line.split()[:2])}.")
        return Outcome("done", result=self.result, messages=(said,))

    def compile(self, passage: Passage, report: Report, wanted: Type | None = None) -> Script:
        """An expression that may name whatever is in play now."""
        in_play = {id: kind.section for kind in self.rules.live_kinds for id in self.run.roster(kind.section)}
        return Compiler(self.rules.names, report, in_play).expression("the expression", passage, {}, wanted)

    def evaluate(self, script: Script) -> Any:
        """Changes nothing. Its dice are not those of the next action, so it cannot look ahead."""
        run, result = self.run, self.result
        run.begin(Seeded(self.seed, -1 - len(self.history)))
        run.result = result
        with run.trial():
            return script(run)

    def value(self, expression: str) -> Any:
        """Raises Invalid."""
        report = Report()
        script = self.compile(Typed(expression), report)
        if errors := report.errors:
            raise Invalid(errors[0].message, errors[0].help)
        try:
            return self.evaluate(script)
        except (Refused, Broken) as fault:
            raise Invalid(str(fault)) from None

    def _attempt(self, pending: Pending) -> Outcome:
        run = self.run
        run.journal.entries.clear()
        try:
            try:
                self._perform(pending)
            except Pause as pause:
                return self._wait(pending, pause)
            except (Refused, Invalid, Broken) as fault:
                if self.history.pending:
                    self.history.hold(None)
                self.question, self.so_far = None, ()
                return failed(fault)
            number, changes = len(self.history), run.journal.changes()
            played = Played(number, pending.line, run.actor, run.result, run.messages, run.answers, run.notes, changes)
            self.history.commit(played)
            run.journal.entries.clear()
            self.question, self.so_far = None, ()
            return Outcome("done", result=dict(run.result), messages=tuple(run.messages[pending.shown :]))
        finally:
            run.journal.roll_back()

    def _perform(self, pending: Pending) -> None:
        run, number = self.run, len(self.history)
        answerer = at_table if self.at_table else by_default
        if number == 0:
            run.begin(Seeded(self.seed, 0), answerer, Given([*opening.dealt(self.rules), *pending.replies]))
            self.report = Report()
            opening.open_game(run, self.report)
            if self.report.errors:
                raise PackError(self.report.errors)
            return
        if decree := fiat.read_decree(pending.line, run, pending.seat):
            run.begin(Seeded(self.seed, number), answerer, Given([*decree.items, *pending.replies], pending.dropped))
            decree.carry_out(run)
            run.finish()
            return
        line = read_line(pending.line, run.names, self.data, pending.seat)
        if pending.seat is not None:
            for who in (line.actor, *(item.who for item in line.items if item.who)):
                if run.seat_of(who) != pending.seat:
                    raise Refused(f"You do not speak for {run.name_of(who)}.")
        run.begin(Seeded(self.seed, number), answerer, Given([*line.items, *pending.replies], pending.dropped))
        act(run, line)
        run.finish()

    def _wait(self, pending: Pending, pause: Pause) -> Outcome:
        messages = tuple(self.run.messages)
        held = replace(pending, shown=len(messages))
        if pause.illegal:
            item, at = pause.illegal
            if item in pending.replies:
                held = replace(held, replies=tuple(each for each in pending.replies if each != item))
            elif at >= 0:
                held = replace(held, dropped=(*pending.dropped, at))
        self.run.journal.roll_back()
        self.history.hold(held)
        self.question, self.so_far = pause.question, messages
        return Outcome("asking", messages=messages[pending.shown :], question=pause.question)


def new_game(rules: Rules, seed: int = 0) -> Game:
    """A game that is set up, and in which nobody is asked. Raises PackError."""
    game = Game(rules, seed)
    game.open()
    return game

"""A game: lines in, outcomes out. Each action commits whole or not at all."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from rulewright.diagnostics import PackError, Report
from rulewright.game.answers.chance import SeededChance
from rulewright.game.answers.lines import read_item
from rulewright.game.answers.question_context import AnswerNeeded, Question, at_table, by_default
from rulewright.game.answers.values import as_json
from rulewright.game.dispatch import run_line, run_set_up
from rulewright.game.going_back import without_last_reply
from rulewright.game.history import History
from rulewright.game.migration.adaptation import adapt
from rulewright.game.migration.orphaned_state import is_valid_value
from rulewright.game.migration.position_import import place
from rulewright.game.records import Answer, Message, PendingAction, PlayedAction, SuppliedAnswer
from rulewright.game.run import Run
from rulewright.game.undo import undo_or_redo
from rulewright.game.world.state import Change
from rulewright.game.world.world import World
from rulewright.lang.compiler import Compiler
from rulewright.lang.copies import makes_copies
from rulewright.lang.errors import Invalid, Refused, ScriptError
from rulewright.lang.script import Passage, Script, TypedPassage
from rulewright.lang.text import TextValue, compose, plain, translatable
from rulewright.lang.types import Type
from rulewright.lang.vocabulary import GM
from rulewright.packs.nodes import Node
from rulewright.packs.rules import CHANCE, Rules
from rulewright.packs.translations import SOURCE_TEXT, Translator, languages_of
from rulewright.packs.translations.typed_names import accept_names

SET_UP = "(set-up)"
NO_WAY_BACK = translatable(
    "You can take back only an answer of your own that makes or advances a character, and none before a roll."
)


@dataclass(frozen=True)
class Outcome:
    """What came of a line.

    `kind` is `done`, `refused`, `invalid`, or `asking` while `question` waits. `messages` are only the new ones.
    """

    kind: str
    error: str = ""
    result: dict[str, Any] = field(default_factory=dict)
    messages: tuple[Message, ...] = ()
    question: Question | None = None
    fault: Exception | None = field(default=None, compare=False, repr=False)

    @property
    def ok(self) -> bool:
        return self.kind in ("done", "asking")

    @property
    def reason(self) -> str:
        """The error, still with its template and values, so that it can be translated."""
        fault = self.fault
        return fault.text if isinstance(fault, Refused | Invalid) and fault.text == self.error else self.error

    def as_json(self, translator: Translator = SOURCE_TEXT) -> dict[str, Any]:
        if not self.ok:
            return {"ok": False, "kind": self.kind, "error": translator.text(self.reason)}
        messages = [{"text": translator.message(each), "to": each.seats and list(each.seats)} for each in self.messages]
        return {"ok": True, "result": as_json(self.result), "messages": messages}


def failed(fault: Exception) -> Outcome:
    return Outcome("refused" if isinstance(fault, Refused) else "invalid", str(fault), fault=fault)


class Game:
    """A game under way, which plays lines and keeps their history.

    `at_table` asks what a line leaves open, where otherwise it takes its default. A `seat` of None is everyone.

    A game with a `history` and its `world` goes on from there. Call `open` before anything else.
    `run` and `rules` are replaced when the rules change, so do not hold on to them.
    """

    def __init__(
        self,
        rules: Rules,
        seed: int = 0,
        *,
        at_table: bool = False,
        typed_chance: bool = False,
        history: History | None = None,
        world: World | None = None,
    ) -> None:
        self.seed = seed
        self.at_table = at_table
        self.history = History() if history is None else history
        self.world = World() if world is None else world
        # Changes whenever the state, the rules or the open question do.
        self.revision = 0
        self.run = Run(rules, self.world)
        self.typed_chance = typed_chance
        self.question: Question | None = None
        # The messages, the answers and the changes of the action that waits, from its start.
        self.so_far: tuple[Message, ...] = ()
        self.answers_so_far: tuple[Answer, ...] = ()
        self.changes_so_far: tuple[Change, ...] = ()
        self._revealed_so_far = frozenset[str]()
        # How many actions were played before this history began. Chance goes by an action's number.
        self.head_start = 0
        self._languages: set[str] = set()
        # The warnings of the set-up, and its errors if it failed.
        self.report = Report()
        # Gives what a face adds to the log of an action that has just finished, from its line and its answers.
        self.remarks: Callable[[PendingAction, Sequence[Answer]], list[Message]] = lambda pending, answers: []

    @property
    def rules(self) -> Rules:
        return self.run.rules

    @property
    def result(self) -> dict[str, Any]:
        result, fields = self.run.fresh_result(), self.rules.names.records["result"]
        for played in self.history.last(1):
            # It may have been played under other rules.
            result |= {
                id: value
                for id, value in played.result.items()
                if id in fields
                and (played.edition == self.history.edition or is_valid_value(self.run, value, fields[id].type))
            }
        return result

    def accept_language(self, language: str) -> None:
        """Lets lines use the names of a language from now on, beside the source's."""
        if language not in self._languages:
            accept_names(self.rules, language)
            self._languages.add(language)

    def _accept_languages(self, rules: Rules) -> None:
        # A line that waits is read again, and may have been typed in any language.
        for language in languages_of(rules) if self.history.pending else sorted(self._languages):
            accept_names(rules, language)

    def open(self) -> Outcome:
        """Sets a new game up, or finds the question at which an old one stopped. Raises PackError."""
        self._accept_languages(self.rules)
        if self.history.pending or not len(self.history):
            return self._attempt(self.history.pending or PendingAction(SET_UP, typed_chance=self.typed_chance))
        return Outcome("done")

    def play(self, line: str, seat: str | None = None, more: Mapping[str, str] | None = None) -> Outcome:
        """Plays a line. `more` holds answers that the GM has laid down for this action."""
        if self.question:
            return failed(Refused(compose("{who} has a question to answer first.", who=self._asked(start=True))))
        try:
            laid_down = self._from_gm(more, GM)
        except (Refused, Invalid) as fault:
            return failed(fault)
        return self._attempt(PendingAction(line, seat, laid_down, typed_chance=self.typed_chance))

    def answer(self, text: str, seat: str | None = None, more: Mapping[str, str] | None = None) -> Outcome:
        """Answers the open question; empty text takes its default. With `more` the GM adds answers of their own."""
        try:
            question, pending = self._open_question(seat)
            if more and question.seat != GM:
                raise Refused(translatable("That is for the GM to answer."))
            # What the GM answers for a new character counts as the whole table's answer.
            seat = seat if seat == question.seat else None
            reply = SuppliedAnswer(question.who, question.name, text.strip(), question.nth, seat)
            return self._attempt(replace(pending, replies=(*pending.replies, *self._from_gm(more, seat), reply)))
        except (Refused, Invalid) as fault:
            return failed(fault)
        except PackError as error:
            # The set-up cannot go on with this answer, so the question stays open.
            return failed(Refused(error.diagnostics[0].message))

    def back(self, seat: str | None = None) -> Outcome:
        """Takes back the last answer, while a character is made or advanced. That question is then open again."""
        try:
            question, pending = self._open_question(seat)
        except Refused as fault:
            return failed(fault)
        replies = without_last_reply(question.who, pending.replies, self.answers_so_far)
        if replies is None or not question.can_go_back:
            return failed(Refused(NO_WAY_BACK))
        return self._attempt(replace(pending, replies=replies))

    def _open_question(self, seat: str | None) -> tuple[Question, PendingAction]:
        """Gives the open question with its action. Raises Refused unless there is one that `seat` may answer."""
        question, pending = self.question, self.history.pending
        if question is None or pending is None:
            raise Refused(translatable("No question is open."))
        if seat not in (None, question.seat) and not (seat == GM and question.newcomer):
            raise Refused(compose("That is for {who} to answer.", who=self._asked()))
        return question, pending

    def _asked(self, start: bool = False) -> TextValue:
        """Gives who is to answer the open question. For someone hidden that is the GM, who speaks for them."""
        assert self.question
        if self.question.newcomer:
            return self.question.newcomer
        who = self.question.who
        hidden = f"{self.world.section_of(who)}.{who}" in self.run.hidden.labels()
        return self.run.reference(GM if hidden else who, start)

    def _from_gm(self, more: Mapping[str, str] | None, seat: str | None) -> tuple[SuppliedAnswer, ...]:
        items = tuple(read_item(key, text, self.run.directory(seat), seat) for key, text in (more or {}).items())
        for item in items:
            if item.name in CHANCE:
                raise Refused(
                    compose(
                        "`{name}` can be given only on the line itself, or when they are asked for.", name=item.name
                    )
                )
        return items

    def cancel(self) -> Outcome:
        """Drops the action that waits. At a table this is the GM's to do."""
        if self.question is None or not len(self.history):
            return failed(Refused(translatable("There is nothing to cancel.")))
        self.history.hold(None)
        self._stop_waiting()
        return Outcome("done", messages=(Message(translatable("Cancelled.")),))

    def undo(self) -> Outcome:
        """Takes back the last action, and runs no rule. A change of rules is no action, and stands."""
        if self.question:
            return self.cancel()
        if len(self.history) < 2:
            return failed(Refused(translatable("There is nothing to undo.")))
        return self._move(self.history.last(1)[0], backwards=True)

    def redo(self) -> Outcome:
        """Puts back what was undone, just as it happened."""
        if self.question or not (played := self.history.undone()):
            return failed(Refused(translatable("There is nothing to redo.")))
        return self._move(played, backwards=False)

    def _move(self, played: PlayedAction, backwards: bool) -> Outcome:
        try:
            told = undo_or_redo(self.run, self.history, self.seed, played, backwards)
        except PackError as error:
            return failed(Refused(f"The present rules cannot go on from there: {error.diagnostics[0].message}"))
        self.revision += 1
        return Outcome("done", result=self.result, messages=tuple(told))

    def change_rules(
        self, rules: Rules, news: Callable[[Run], list[str]], about: Mapping[str, Any], keep_waiting: bool = False
    ) -> Outcome:
        """Goes on under other rules. Raises PackError, and then nothing has changed.

        An action that waits is dropped, or with `keep_waiting` is run again under the new rules if it can be.
        `news` tells the GM what is different, once the state is adapted. The history keeps `about` for a save.
        """
        history, run = self.history, Run(rules, self.world.copy())
        self._accept_languages(rules)
        if len(history):
            told = adapt(run, self.seed, len(history), checks=True)
        else:
            # The set-up still waits for an answer. It will start again, so see first that it can.
            Game(rules, self.seed, at_table=self.at_table, typed_chance=self.typed_chance).open()
            told = []
        told = [*(Message.of(text, (GM,)) for text in news(run)), *told]
        pending = history.pending if len(history) else None
        if pending and not (keep_waiting and self._still_waits(pending, rules, run.world)):
            told.append(Message(translatable("The action that was waiting for an answer is cancelled.")))
            pending = None
        left = self.world.copy()
        left.apply(history.adapted, backwards=True)
        changes = self.world.changes_to(run.world)
        history.amend(left.changes_to(run.world), changes, told, about, pending)
        self.world.apply(changes)
        self.replace_rules(rules)
        outcome = self.open()
        return replace(outcome, messages=(*told, *outcome.messages))

    def draft(self, pending: PendingAction, seed: int) -> tuple[Game, Outcome]:
        """Plays an action, with the replies that it has, in a copy of the game that has chance of its own."""
        copy = _game_from(self.rules, self.world, seed, {}, at_table=True, typed_chance=pending.typed_chance)
        return copy, copy._attempt(pending)

    def snapshot(self) -> Game:
        """Gives a copy of the present position, with the last result and no save, for another thread to work on."""
        return _game_from(self.rules, self.world, self.seed, self.result)

    def _still_waits(self, pending: PendingAction, rules: Rules, world: World) -> bool:
        """Says whether an action that waits would still come to a question under other rules."""
        probe = _game_from(rules, world, self.seed, {}, at_table=True)
        probe.head_start = self.head_start + len(self.history) - 1
        return probe._attempt(pending).kind == "asking"

    def replace_rules(self, rules: Rules) -> None:
        """Swaps in rules that the state already suits."""
        self.run = Run(rules, self.world)
        self._stop_waiting()

    def look(self) -> Run:
        """Gives the run, ready to work things out. Its dice are not the next action's, so nobody can look ahead."""
        self.run.begin(SeededChance(self.seed, -1 - len(self.history)))
        return self.run

    def compile(self, passage: Passage, report: Report, wanted: Type | None = None, newcomer: str = "") -> Script:
        """Compiles an expression, which may name whatever is in play now, and a character who is about to be made."""
        in_play = {id: kind.section for kind in self.rules.live_kinds for id in self.world.roster(kind.section)}
        in_play |= {id: kind.section for kind in self.rules.live_kinds if makes_copies(kind) for id in kind.entries}
        in_play |= {newcomer: "characters"} if newcomer else {}
        return Compiler(self.rules.names, report, in_play).expression("the expression", passage, {}, wanted)

    def evaluate(self, script: Script) -> Any:
        """Gives the value of a compiled expression, and changes nothing."""
        result, run = self.result, self.look()
        run.attempt.result = result
        with run.trial():
            return plain(script(run))

    def value(self, expression: str) -> Any:
        """Gives the value of an expression. Raises Invalid if it has a mistake."""
        report = Report()
        script = self.compile(TypedPassage(expression), report)
        if errors := report.errors:
            raise Invalid(errors[0].message, errors[0].help)
        try:
            return self.evaluate(script)
        except (Refused, ScriptError) as fault:
            raise Invalid(str(fault)) from None

    def _attempt(self, pending: PendingAction) -> Outcome:
        """Runs an action from its start, and commits it, holds it for an answer, or rolls it back."""
        run = self.run
        run.world.journal.entries.clear()
        run.typed_chance = pending.typed_chance
        run.hidden.revealed_so_far = frozenset()
        try:
            heading = self._perform(pending)
        except AnswerNeeded as pause:
            return self._wait(pending, pause)
        except (Refused, Invalid, ScriptError) as fault:
            # One bad answer must not lose a half-made character, so its question stays open.
            if not (self.question and run.attempt.is_step_by_step and isinstance(fault, Refused)):
                self.history.hold(None)
                self._stop_waiting()
            if isinstance(fault, ScriptError):
                _name_authors_script(fault, self.rules)
            return failed(fault)
        else:
            return self._commit(pending, heading)
        finally:
            run.world.journal.roll_back()
            run.hidden.revealed_so_far = self._revealed_so_far

    def _perform(self, pending: PendingAction) -> str:
        """Runs one action inside a new attempt, and gives its heading for the log."""
        chance = SeededChance(self.seed, self.head_start + len(self.history))
        # An action that began at a table goes on asking, so that no default is taken in someone's name.
        answerer = at_table if self.at_table or self.history.pending else by_default
        if not len(self.history):
            self.report = Report()
            run_set_up(self.run, pending, chance, answerer, self.report)
            return SET_UP
        return run_line(self.run, pending, chance, answerer)

    def _commit(self, pending: PendingAction, heading: str) -> Outcome:
        """Adds the attempt that has just finished to the history, and keeps what it wrote."""
        attempt, history, journal = self.run.attempt, self.history, self.world.journal
        attempt.messages += self.remarks(pending, attempt.answers)
        played = PlayedAction(
            len(history),
            pending.line,
            attempt.actor,
            attempt.result,
            attempt.messages,
            attempt.answers,
            attempt.notes,
            sorted(journal.changes()),
            heading,
            pending.replies,
            history.edition,
            history.adapted,
        )
        history.commit(played)
        journal.entries.clear()
        self._stop_waiting()
        return Outcome("done", result=dict(attempt.result), messages=tuple(attempt.messages[pending.shown :]))

    def _wait(self, pending: PendingAction, pause: AnswerNeeded) -> Outcome:
        """Holds an action for its answer, without any answer that was illegal, and keeps what it has done so far."""
        messages = tuple(self.run.attempt.messages)
        held = replace(pending, shown=len(messages))
        if pause.illegal:
            item, at = pause.illegal
            if item in pending.replies:
                held = replace(held, replies=tuple(each for each in pending.replies if each != item))
            elif at >= 0:
                held = replace(held, dropped=(*pending.dropped, at))
        self.history.hold(held)
        attempt, who = self.run.attempt, pause.question.who
        question = replace(
            pause.question,
            newcomer=self.run.name_of(who) if who == attempt.newcomer else "",
            can_go_back=attempt.is_step_by_step and without_last_reply(who, held.replies, attempt.answers) is not None,
        )
        self.question, self.so_far, self.answers_so_far = question, messages, tuple(attempt.answers)
        self.changes_so_far = tuple(self.world.journal.changes())
        hidden, shown = self.run.hidden.labels(), frozenset(self.world.shown)
        self.run.roll_back()
        self._revealed_so_far = (self.run.hidden.labels() - hidden) | shown.difference(self.world.shown)
        self.revision += 1
        return Outcome("asking", messages=messages[pending.shown :], question=question)

    def _stop_waiting(self) -> None:
        self.question, self.so_far, self.answers_so_far, self.changes_so_far = None, (), (), ()
        self.run.hidden.revealed_so_far = self._revealed_so_far = frozenset()
        self.revision += 1


def _game_from(rules: Rules, world: World, seed: int, result: dict[str, Any], **settings: Any) -> Game:
    """Makes a game that is set up already, in a copy of `world`. `result` is that of its last action."""
    game = Game(rules, seed, world=world.copy(), **settings)
    game.history.commit(PlayedAction(0, SET_UP, result=result))
    return game


def _name_authors_script(fault: ScriptError, rules: Rules) -> None:
    """Has a fault inside a built-in script name the script that called it, since only that one can be mended."""
    built_in = rules.choice.built_in_ids
    if fault.span and fault.span.source.pack in built_in:
        fault.called_by = next((each for each in fault.callers if each[1].source.pack not in built_in), None)


def new_game(rules: Rules, seed: int | None = None, position: Node | None = None) -> Game:
    """Makes a game in which nobody is asked, and sets it up or starts it from a scenario's `position`.

    With no seed here or in the campaign it is 0, so an opening hand is always the same. Raises PackError.
    """
    game = Game(rules, (rules.seed or 0) if seed is None else seed)
    if position is None:
        game.open()
        return game
    place(game.run, position, game.report)
    if game.report.errors:
        raise PackError(game.report.errors)
    game.history.commit(PlayedAction(0, SET_UP, changes=game.run.world.journal.changes()))
    game.run.world.journal.entries.clear()
    game.head_start = played.value if (played := position.get("played")) and type(played.value) is int else 0
    return game

"""Plays the turns, and gives the answers, that nobody at the table does."""

from __future__ import annotations

from typing import Any, NoReturn

from rulewright.game.answers.lines import Line, read_line
from rulewright.game.answers.question_context import Answerer, QuestionContext, at_random, at_table
from rulewright.game.answers.values import written
from rulewright.game.context import Context
from rulewright.game.mechanics.actions import Actions
from rulewright.game.mechanics.fights import Fights
from rulewright.game.records import SuppliedAnswer
from rulewright.lang import limits
from rulewright.lang.errors import LineError, Refused, ScriptError
from rulewright.lang.text import compose, translatable
from rulewright.lang.vocabulary import GM, Entry

DEFAULT = "default"


class LineChosen(ScriptError):
    """Ends a tactic's script with its line. Anywhere else nothing catches it, and it is a mistake."""

    def __init__(self, action: Entry, answers: list[tuple[str, Any]]) -> None:
        super().__init__("`play` belongs in a tactic")
        self.action = action
        self.answers = answers


class Tactics:
    def __init__(self, run: Context, fight: Fights, actions: Actions) -> None:
        self.run, self.fight, self.actions = run, fight, actions
        # Tactics that replace the packs' own, by character; and whether a turn by tactic keeps the attempt's answerer.
        self.overrides: dict[str, str] = {}
        self.keeps_answerer = False
        # Over all attempts: who lost a turn, and why.
        self.lost_turns: set[tuple[str, str]] = set()

    def of(self, who: str) -> Entry | str | None:
        """Gives someone's tactic: a named one, or a line without its actor."""
        run, encounter = self.run, self.fight.encounter
        named, listed = run.names.entries("tactics"), encounter.values["tactics"] if encounter else {}
        own = self.overrides.get(who) or listed.get(who)
        if not own and listed:
            # A copy of a template fights as the encounter says of the template. An older position has only its id.
            model = run.names.entries("characters").get(run.world.model_of(who) or who.rpartition("_")[0])
            own = model and model.setting("template") and listed.get(model.id)
        own = own or (who != GM and self.fight.stat(who, "tactic"))
        if own and not isinstance(own, str):
            raise ScriptError("the stat `tactic` must hold a tactic or a line")
        return named.get(own.strip(), own) if own else named.get(DEFAULT)

    def answer(self, asking: QuestionContext, otherwise: Answerer = at_random) -> Any:
        """Answers a question as the tactic of the one asked says, if that is legal."""
        tactic = self.of(asking.who)
        script = tactic.scripts.get(f"answers.{asking.field.id}") if isinstance(tactic, Entry) else None
        value = script(self.run, asking.who) if script else None
        if (
            value is not None
            and self.run.is_a(value, asking.field.type)
            and asking.offers(value)
            and asking.allows(value)
        ):
            return value
        return otherwise(asking)

    def choose(self, action: Entry, answers: list[tuple[str, Any]]) -> NoReturn:
        raise LineChosen(action, answers)

    def take_turn(self) -> None:
        """Plays the turn under way by tactic, and ends it."""
        if not (who := self.run.world.turn):
            raise Refused(translatable("There is no fight under way."))
        if not self.run.attempt.fight_steps:
            # A round has a turn for each fighter, and in each turn a tactic may look at them all.
            more = min(limits.FIGHT_STEPS, limits.STEPS_PER_PAIR * len(self.run.world.fight_order) ** 2)
            self.run.attempt.fight_steps = more
            self.run.steps += more
        self.play_turn(who)
        if self.run.world.turn == who:
            self.fight.end_turn()

    def play_turn(self, who: str) -> bool:
        """Plays someone's line by tactic, and says whether there was one. A line that fails loses the turn."""
        run, attempt = self.run, self.run.attempt
        actor, answerer, line = attempt.actor, attempt.answerer, None
        if answerer is at_table:
            # Players still answer for themselves.
            attempt.answerer = lambda asking: (self.answer if run.seat_of(asking.who) in (GM, who) else at_table)(
                asking
            )
        elif not self.keeps_answerer:
            attempt.answerer = self.answer
        mark, attempt.actor = run.mark(), who
        try:
            if line := self._line(who):
                attempt.supplied = attempt.supplied.within(line.items)
                self.actions.act(line, takes_turn=False)
            return line is not None
        except LineError as fault:
            run.back_to(mark)
            self.lost_turns.add((who, str(fault)))
            self._tell_of_lost_turn(who, fault)
            return False
        finally:
            attempt.actor, attempt.answerer = actor, answerer
            if line and attempt.supplied.outer:
                attempt.supplied = attempt.supplied.outer

    def _tell_of_lost_turn(self, who: str, fault: LineError) -> None:
        run = self.run
        if run.recording:
            name, secret = run.reference(who, start=True), bool(fault.mentions & run.hidden.labels())
            if secret:
                run.tell(compose("{who} loses the turn.", who=name))
            run.tell(compose("{who} loses the turn: {reason}", who=name, reason=fault.text), [GM] if secret else None)

    def _line(self, who: str) -> Line | None:
        run, tactic = self.run, self.of(who)
        if isinstance(tactic, str):
            return read_line(f"{who} {tactic}", run.directory())
        # A tactic that only answers questions takes its turns as the default one does.
        for each in (tactic, run.names.entries("tactics").get(DEFAULT)):
            if each and "effect" in each.scripts:
                try:
                    each.scripts["effect"](run)
                except LineChosen as chosen:
                    given = [(name, value) for name, value in chosen.answers if value is not None]
                    return Line(
                        who, chosen.action, tuple(SuppliedAnswer("", name, written(value)) for name, value in given)
                    )
                break
        return None

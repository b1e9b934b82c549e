"""Runs one action, from its first check to the end of the turn."""

from __future__ import annotations

from typing import Any

from rulewright.game.answers.lines import Line, may_take
from rulewright.game.answers.questions import Questions
from rulewright.game.context import Context
from rulewright.game.mechanics.creation import Creation
from rulewright.game.mechanics.events import Events
from rulewright.game.mechanics.fights import Fights
from rulewright.lang.errors import Refused
from rulewright.lang.text import compose, translatable
from rulewright.lang.types import FLAG
from rulewright.lang.vocabulary import GM, Entry, Field

# Its id is no name, so that no pack can have a question of the same id.
_AGREEMENT = Field("GM agrees", FLAG)


class Actions:
    def __init__(self, run: Context, events: Events, fight: Fights, questions: Questions, creation: Creation) -> None:
        self.run, self.events, self.fight, self.questions = run, events, fight, questions
        self.creation = creation

    def uses_turn(self, actor: str, action: Entry) -> bool:
        """Says whether an action uses a turn. Whoever is not standing is out of the order, and acts at any time."""
        return bool(self.run.world.side_of(actor)) and not action.setting("free") and self.fight.stands(actor)

    def permit(self, actor: str, action: Entry) -> bool:
        """Raises Refused if `actor` cannot do this now, whatever the answers. Gives False if a trigger cancels it."""
        if not may_take(actor, action):
            raise Refused(
                compose("`{action}` is for a character to do.", action=action.id)
                if actor == GM
                else compose("Only the GM can `{action}`.", action=action.id)
            )
        if actor != GM and self.events.happens("acting", who=actor, action=action.id):
            return False
        if "check" in action.scripts:
            action.scripts["check"](self.run, action.id)
        return True

    def act(self, line: Line, takes_turn: bool = True) -> None:
        """Plays a line inside the attempt under way. An `advancement` goes step by step, and ends in a sheet check."""
        if not line.action.setting("advancement"):
            self._act(line, takes_turn)
            return
        with self.creation.step_by_step():
            self._act(line, takes_turn)
            if line.actor in self.run.world.roster("characters"):
                self.creation.check_sheet(line.actor)

    def _act(self, line: Line, takes_turn: bool) -> None:
        run, attempt, actor, action = self.run, self.run.attempt, line.actor, line.action
        attempt.actor, attempt.answered, attempt.keeps_turn = actor, (), False
        attempt.result = run.fresh_result()
        takes_turn = takes_turn and self.uses_turn(actor, action) and not self._out_of_turn(actor)
        if self.permit(actor, action):
            params = self.questions.params(action, actor)
            if "ask_gm_first" in action.scripts:
                self._require_agreement(actor, action, params)
            action.scripts["effect"](run, action.id, *params)
            attempt.actor = actor
            self.events.happens("acted", who=actor, action=action.id)
        kept, attempt.keeps_turn = attempt.keeps_turn, False
        if takes_turn and not kept and run.world.turn == actor:
            self.fight.end_turn()

    def _require_agreement(self, actor: str, action: Entry, params: tuple[Any, ...]) -> None:
        """Asks the GM to agree to a line from a player's own seat, and raises Refused if they do not."""
        attempt = self.run.attempt
        if not attempt.at_table or actor == GM or attempt.played_from != actor:
            return
        prompt = action.scripts["ask_gm_first"](self.run, action.id, *params)
        recorded = len(attempt.answers)
        agrees = self.questions.ask(GM, _AGREEMENT, (GM,), {"prompt": prompt})
        # No line can give this answer, so an action that is written out as a line must not have it.
        del attempt.answers[recorded:]
        if not agrees:
            raise Refused(translatable("The GM does not agree to that."))

    def _out_of_turn(self, actor: str) -> bool:
        """Says whether the GM lets someone act out of turn. Raises Refused if they need that and do not have it."""
        run = self.run
        leave = run.names.entries("questions").get("out_of_turn")
        if leave and self.questions.ask(GM, leave.fields["answer"], (GM,), {}):
            return True
        if run.world.turn != actor:
            raise Refused(compose("It is {who}'s turn.", who=run.reference(run.world.turn or GM)))
        return False

"""Puts the mechanics together into the runtime that scripts run in.

A run makes one attempt at one action at a time. `begin` starts an attempt, `finish` closes it, and `roll_back` takes it
all back. Nothing here waits: a missing answer is an exception.
"""

from __future__ import annotations

from typing import Any

from rulewright.game.answers.chance import Chance, SeededChance
from rulewright.game.answers.question_context import Answerer, at_table, by_default
from rulewright.game.answers.questions import Questions
from rulewright.game.answers.rolls_and_draws import RollsAndDraws
from rulewright.game.answers.supplied import NO_ANSWERS, SuppliedAnswers
from rulewright.game.attempt import Attempt
from rulewright.game.context import Context
from rulewright.game.mechanics.actions import Actions
from rulewright.game.mechanics.conditions import Conditions
from rulewright.game.mechanics.creation import Creation
from rulewright.game.mechanics.durations import Durations
from rulewright.game.mechanics.entities import Entities
from rulewright.game.mechanics.events import Events
from rulewright.game.mechanics.fights import Fights
from rulewright.game.mechanics.stats import Stats
from rulewright.game.mechanics.tactics import Tactics
from rulewright.game.world.world import World
from rulewright.lang import limits
from rulewright.lang.dice import Dice
from rulewright.lang.runtime import Runtime
from rulewright.lang.text import compose
from rulewright.lang.vocabulary import GM, Field
from rulewright.packs.rules import Rules


class Run(Context):
    """The rules at work on one world."""

    stats: Stats
    conditions: Conditions
    entities: Entities
    # An analysis or a preview swaps these for subclasses.
    stats_class = Stats
    events_class = Events
    fights_class = Fights
    questions_class = Questions

    def __init__(self, rules: Rules, world: World, recording: bool = True) -> None:
        super().__init__(rules, world, recording)
        self.stats = self.stats_class(self)
        self.events = self.events_class(self, self.stats)
        self.conditions = Conditions(self, self.stats, self.events)
        self.durations = Durations(self, self.events, self.conditions)
        self.fight = self.fights_class(self, self.events, self.durations)
        self.entities = Entities(self, self.stats, self.events, self.fight)
        self.questions = self.questions_class(self)
        self.rolls = RollsAndDraws(self)
        self.creation = Creation(self, self.entities, self.questions)
        self.actions = Actions(self, self.events, self.fight, self.questions, self.creation)
        self.tactics = Tactics(self, self.fight, self.actions)
        self.begin(SeededChance(0, 0))

    def as_runtime(self) -> Runtime:
        """Gives the run as scripts see it. This is where mypy checks that it implements their protocol."""
        return self

    def begin(self, chance: Chance, answerer: Answerer = by_default, supplied: SuppliedAnswers = NO_ANSWERS) -> None:
        """Starts an attempt. What the one before it wrote is kept for good."""
        self.world.journal.entries.clear()
        self.steps = limits.STEPS
        self.attempt = attempt = Attempt(chance, answerer, answerer is at_table, supplied=supplied)
        attempt.result = self.fresh_result()
        if supplied.left:
            attempt.has_shown = any(item.nth is not None for item, _ in supplied.left)
            self.rolls.take_from_line()

    def finish(self) -> None:
        """Closes an attempt: moves the fight on, holds stats to their bounds, and clears away what has gone."""
        attempt = self.attempt
        self.conditions.end_unused()
        self.fight.after_action()
        self.conditions.end_unused()
        if self.world.journal.entries:
            # A bound may depend on someone else's stats.
            for section, fields in self.rules.dynamic_bounds.items():
                for who in self.world.roster(section) if fields else ():
                    self.steps += 2 * len(fields)
                    self.stats.settle(who)
        if attempt.vanished:
            self.entities.sweep()
        if attempt.ended:
            self.conditions.sweep()
        if attempt.typed_chance and not attempt.top_up:
            self.rolls.check_all_used()

    def roll_back(self) -> None:
        """Takes back all that the attempt has written."""
        self.world.journal.roll_back()

    def roll(self, dice: Dice, by: str | None = None) -> int:
        attempt = self.attempt
        if not attempt.is_step_by_step:
            return self.rolls.roll(dice, by or attempt.actor)
        start = len(attempt.answers)
        total = self.rolls.roll(dice, by or attempt.actor)
        self._tell_roll(dice, start, total)
        return total

    def faces(self, dice: Dice, by: str | None = None) -> tuple[int, ...]:
        start = len(self.attempt.answers)
        faces = self.rolls.faces(dice, by or self.attempt.actor)
        if self.attempt.is_step_by_step:
            self._tell_roll(dice, start, None)
        return faces

    def _tell_roll(self, dice: Dice, start: int, total: int | None) -> None:
        """Tells the faces that are recorded from the answer `start` on, if it was the actor who rolled them."""
        who = self.attempt.actor
        if faces := ", ".join(each.text.replace(",", ", ") for each in self.attempt.answers[start:] if each.who == who):
            shown = (
                faces
                if total is None or faces == str(total)
                else compose("{faces}, which makes {total}", faces=faces, total=total)
            )
            text = compose("{who} rolls {dice}: {shown}.", who=self.reference(who, True), dice=str(dice), shown=shown)
            self.tell(text, [GM] if self.seat_of(who) == GM else None)

    def draw(self, who: str, pile: Field) -> Any:
        return self.rolls.draw(who, pile)

"""Plays single steps for a hero with a loadout, and answers the questions that come up as a sensible table would."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from enum import Enum
from typing import Any, NamedTuple

from rulewright.analysis.balance.fixtures import BalanceFixtures, Loadout
from rulewright.analysis.balance.step_cache import LoggedChance, SharedSteps, StepCache
from rulewright.analysis.budget import RestartCount
from rulewright.analysis.sandbox import AnalysisRun, Position, Sandbox
from rulewright.analysis.snapshots import ReadTrackingState
from rulewright.game.answers.lines import Line
from rulewright.game.answers.question_context import QuestionContext, at_random
from rulewright.game.world.state import ABSENT, number_stats
from rulewright.game.world.world import World
from rulewright.lang.errors import LineError, Refused
from rulewright.lang.types import CHARACTER, Form, fits
from rulewright.lang.vocabulary import GM, Entry, Field

STYLES: dict[str, Callable[..., Any]] = {"highest": max, "lowest": min}
# Questions that have a default, each with the style in which the hero answers it instead.
Choices = tuple[tuple[str, str], ...]


class Aim(Enum):
    """Whom a move is aimed at, in words that hold in any position."""

    ALL_OPPONENTS = "all opponents"
    FIRST_OPPONENT = "first opponent"
    LAST_OPPONENT = "last opponent"
    SELF = "self"
    ALLY = "ally"


class Move(NamedTuple):
    """An action of the hero's, with a value or an `Aim` for each of the questions named."""

    action: Entry
    answers: tuple[tuple[str, Any], ...] = ()


class Situation(NamedTuple):
    """A position between two steps. `left` is the share that the hero has left of what fights use up."""

    position: Position
    turn: str | None
    winner: str | None
    left: float
    success: bool
    result: tuple[Any, ...]

    def numbers(self) -> tuple[int, ...]:
        """Gives the numbers that have changed, without whose they are, so that no entry's id shows in them."""
        return tuple(sorted(value for _, value in number_stats(self.position)))


class _Step(NamedTuple):
    """How a step went: where it led, or else why it was refused; and the questions that `HeroPlay` takes note of."""

    reached: Situation | None
    refusal: str
    met_chance: bool
    optional: dict[str, None]
    styled: set[str]
    guessed: set[str]


class HeroPlay:
    """A copy of the game in which a hero has a loadout. A step that is known already is not played again.

    `styles` answer open questions, for the first side and for the others; with none, those are left to chance.
    `resources` are the hero's stats that count as what they have left, each with its full value.
    It shares steps with other heroes, unless it is `isolated`.
    """

    def __init__(
        self,
        fixtures: BalanceFixtures,
        loadout: Loadout,
        styles: tuple[str, str] | None,
        resources: Sequence[tuple[Field, int]],
        isolated: bool = False,
    ) -> None:
        self.fixtures, self.loadout, self.hero = fixtures, loadout, loadout.hero
        self.styles, self.resources = styles, resources
        self._state = ReadTrackingState(loadout.world.stored)
        self.run = AnalysisRun(fixtures.rules, World(self._state))
        self.sandbox = Sandbox(self.run, self._answer)
        # The hero's questions that had a default, those that a style answered, and those that were left to chance.
        self.optional: dict[str, None] = {}
        self.styled: set[str] = set()
        self.guessed: set[str] = set()
        self.met_chance, self.refusal = False, ""
        # While moves are being listed, this picks the answers that the move under way does not give yet.
        self.explore: Callable[[QuestionContext], Any] | None = None
        self._move: Move | None = None
        self._shared = SharedSteps((), ()) if isolated else fixtures.shared_steps
        self._steps = self._new_cache()
        mode = fixtures.rules.entries("modes").get(fixtures.rules.mode or "")
        self._pure_chance = bool(mode and mode.values.get("pure_chance"))

    def step(
        self, position: Position, stream: int, what: object, play: Callable[[], object], choices: Choices = ()
    ) -> Situation | None:
        """Calls `play` from a position, or gives None if that is refused. `what` tells this step from others there."""
        key, seed = (position, what, choices), self.fixtures.game.seed
        step: _Step | None = None if self.explore else self._steps.recall(key, seed, stream)
        while step is None:
            try:
                step = self._play(position, chance := LoggedChance(seed, stream), play, choices)
            except RestartCount:
                self._steps = self._new_cache()
                continue
            if not self.explore:
                self._steps.remember(key, chance, step, None if self._move else self._state.read)
        self.refusal = step.refusal or self.refusal
        self.met_chance |= step.met_chance and bool(position)
        self.optional |= step.optional
        self.styled |= step.styled
        self.guessed |= step.guessed
        return step.reached

    def _new_cache(self) -> StepCache:
        manner = self.styles, tuple(self.resources), self.run.fight.last_round, self.run.tracks_reveals
        return StepCache(self._shared, self.hero, self.loadout.world, manner)

    def _play(self, position: Position, chance: LoggedChance, play: Callable[[], object], choices: Choices) -> _Step:
        run, self._choices, self._optional, self._styled = self.run, dict(choices), dict[str, None](), set[str]()
        self.sandbox.set_up(position, chance)
        for noted in (self._state.read, self._shared.fields_read, run.guessed):
            noted.clear()
        try:
            play()
            run.finish()
            reached, refusal = self._situation(), ""
        except LineError as fault:
            reached, refusal = None, str(fault)
        met_chance, guessed = any(count > 1 for count, _ in chance.rolls), {question for _, question in run.guessed}
        return _Step(reached, refusal, met_chance, self._optional, self._styled, guessed)

    def make(self, position: Position, stream: int, move: Move, choices: Choices = ()) -> Situation | None:
        """Has the hero make a move, which ends their turn unless it is free."""
        self._move = move
        try:
            line = Line(self.hero, move.action, ())
            return self.step(position, stream, move, lambda: self.run.actions.act(line), choices)
        finally:
            self._move = None

    def _situation(self) -> Situation:
        run, world, left = self.run, self.run.world, 0.0
        if self.resources and world.exists(self.hero) and run.fight.stands(self.hero):
            shares = [min(1, max(0, run.stats.read(self.hero, stat) / full)) for stat, full in self.resources]
            left = sum(shares) / len(shares)
        result = run.attempt.result
        plain = tuple(value for value in result.values() if isinstance(value, int))
        turn = world.turn if world.fight_on else None
        return Situation(self.sandbox.position(), turn, world.winner, left, bool(result.get("success")), plain)

    def aimed(self, asking: QuestionContext, aim: Aim) -> Any:
        """Gives the answer that an aim comes to now, or ABSENT if there is nobody to aim at."""
        foes, is_list = self.run.fight.opponents(self.hero), asking.field.type.form == Form.LIST
        targets = {
            Aim.ALL_OPPONENTS: foes if is_list else (),
            Aim.FIRST_OPPONENT: foes[:1],
            Aim.LAST_OPPONENT: foes[-1:],
            Aim.SELF: (self.hero,),
            Aim.ALLY: self.run.fight.allies(self.hero)[:1],
        }[aim]
        return ABSENT if not targets else targets if is_list else targets[0]

    def _answer(self, asking: QuestionContext) -> Any:
        if self._move and self._belongs_to(self._move, asking):
            value = dict(self._move.answers).get(asking.field.id, ABSENT)
            if value is ABSENT and self.explore:
                value = self.explore(asking)
            if isinstance(value, Aim) and (value := self.aimed(asking, value)) is ABSENT:
                raise Refused("There is nobody to aim at.")
            if value is not ABSENT:
                asking.verify(value)
                return value
        return self.run.tactics.answer(asking, self._unplanned)

    def _belongs_to(self, move: Move, asking: QuestionContext) -> bool:
        """Says whether a question is part of choosing a move. The GM's are not, unless they ask who is hit."""
        owners = (move.action, *self.loadout.held.values())
        is_param = any(owner.params.get(asking.field.id) is asking.field for owner in owners)
        if asking.who == self.hero:
            return is_param or takes_characters(asking.field)
        return is_param and takes_characters(asking.field)

    def _unplanned(self, asking: QuestionContext) -> Any:
        field, default = asking.field, asking.default
        if default is not ABSENT:
            if asking.who != self.hero or field.type.form not in (Form.FLAG, Form.NUMBER):
                return default
            self._optional[field.id] = None
            style = self._choices.get(field.id)
            return STYLES[style](asking.legal() or (), default=default) if style else default
        if field.type.form == Form.TEXT:
            return "…"
        legal = list(asking.legal() or ())
        ranks = [self._rank(value, asking) for value in legal]
        # In a guessing game, chance is the sensible way to play.
        if len(legal) < 2 or not self.styles or self._pure_chance or (field.setting("secret") and None in ranks):
            return at_random(asking)
        if None in ranks:
            return legal[0]
        if asking.who == GM:
            return legal[(len(legal) - 1) // 2]
        self._styled.add(field.id)
        style = self.styles[self.run.world.side_of(asking.who) != self.run.world.side_of(self.hero)]
        return legal[ranks.index(STYLES[style](ranks))]

    def _rank(self, value: Any, asking: QuestionContext) -> int | None:
        """Ranks an answer: a number by itself, and an entry by its first number."""
        if isinstance(value, int):
            return value
        type = asking.field.type
        entry = self.run.names.singulars[type.name].entries.get(value) if type.form == Form.ENTRY else None
        # Each field is looked up by its id, since `SharedSteps` notes only such reads.
        values = [entry.values[id] for id in entry.values] if entry else []
        return next((each for each in values if each.__class__ is int), None)

    def best_choices(self, usual: HeroPlay, score: Callable[[Choices], float]) -> Choices:
        """Tries other answers to each question that only this loadout brings, and keeps those that score more."""
        best: Choices = ()
        tried = set(usual.optional)
        while question := next((each for each in self.optional if each not in tried), None):
            tried.add(question)
            best = max([best, *((*best, (question, style)) for style in STYLES)], key=score)
        return best


def takes_characters(field: Field) -> bool:
    return fits(CHARACTER, field.type.item if field.type.form == Form.LIST else field.type)

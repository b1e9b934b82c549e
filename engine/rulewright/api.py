"""The supported Python interface. `rulewright` exports it."""

from __future__ import annotations

import os
from collections.abc import Callable, Mapping
from concurrent.futures import Executor
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path
from typing import Any, Self

from rulewright.analysis import simulation
from rulewright.analysis.odds import TooLarge, odds_of
from rulewright.analysis.saved_queries import query_at
from rulewright.analysis.trials import Subject
from rulewright.api_views import Question, Sheet, View, snapshot
from rulewright.checking import checker
from rulewright.diagnostics import Diagnostic, PackError, UsageError, did_you_mean
from rulewright.game import game as games
from rulewright.game.answers.values import as_json
from rulewright.game.records import Message
from rulewright.game.view import view
from rulewright.game.view.refusals import refusal_notices, withheld_reasons
from rulewright.lang.errors import Invalid, Refused
from rulewright.lang.vocabulary import GM
from rulewright.packs.setups import Target
from rulewright.saves.session import Session, open_session
from rulewright.scenarios import suite

__all__ = [
    "Diagnostic",
    "Estimate",
    "Game",
    "Odds",
    "Outcome",
    "PackError",
    "Question",
    "ScenarioResult",
    "Seat",
    "Sheet",
    "TooLarge",
    "UsageError",
    "View",
    "check",
    "load",
    "run_scenarios",
    "simulate",
]


@dataclass(frozen=True)
class Outcome:
    """What became of a line. `kind` is `done`, `refused` or `invalid`; from a seat it may also be `asking`.

    `messages` are all that the line says, private ones too. A seat gets only its own, and no `result`.
    """

    ok: bool
    kind: str
    error: str
    result: dict[str, Any]
    messages: tuple[str, ...]


@dataclass(frozen=True)
class ScenarioResult:
    id: str
    ok: bool
    message: str


@dataclass(frozen=True)
class Odds:
    """Exact chances. `unresolved` is what was cut off from endless chains, and `guessed` who answered at random."""

    outcomes: dict[Any, Fraction]
    unresolved: Fraction
    guessed: tuple[tuple[str, str], ...]


@dataclass(frozen=True)
class Estimate:
    """The result of many runs. `outcomes` holds counts, and `intervals` the 95% interval of each value's chance."""

    runs: int
    outcomes: dict[Any, int]
    intervals: dict[Any, tuple[float, float]]
    guessed: tuple[tuple[str, str], ...]


def _outcome(outcome: games.Outcome) -> Outcome:
    said = tuple(each.text for each in outcome.messages)
    return Outcome(outcome.ok, outcome.kind, outcome.error, as_json(outcome.result), said)


class Seat:
    """The GM or one player, who is told only what that seat may know. `Game.seat` makes one."""

    def __init__(self, game: games.Game, id: str, notices: list[Message]) -> None:
        self.id = id
        self._game, self._view, self._notices = game, view(game, id), notices

    def view(self) -> View:
        """Returns all that this seat may know now."""
        return snapshot(self._view, tuple(each.text for each in self._view.read(self._notices)))

    def play(self, line: str) -> Outcome:
        """Plays a line for one of this seat's characters. What it leaves open is asked, as at a table."""
        return self._move(lambda: self._game.play(line, self.id))

    def answer(self, text: str) -> Outcome:
        """Answers this seat's open question. Empty text takes its default."""
        return self._move(lambda: self._game.answer(text, self.id))

    def back(self) -> Outcome:
        """Takes back this seat's last answer, if the open question says `can_go_back`."""
        return self._move(lambda: self._game.back(self.id))

    def cancel(self) -> Outcome:
        """Drops the action that waits for an answer. Only the GM may."""
        return self._move(
            self._game.cancel if self.id == GM else lambda: games.failed(Refused("That is for the GM to do."))
        )

    def _move(self, make: Callable[[], games.Outcome]) -> Outcome:
        game, waiting = self._game, self._game.history.pending
        game.at_table = True
        try:
            outcome = make()
        finally:
            game.at_table = False
        if outcome.ok:
            self._notices.clear()
            return Outcome(True, outcome.kind, "", {}, tuple(each.text for each in self._view.read(outcome.messages)))
        if waiting and not game.question:
            self._notices[:] = refusal_notices(game, waiting.line, outcome)
            return Outcome(False, "refused", " ".join(each.text for each in self._view.read(self._notices)), {}, ())
        refusal = self._view.refusal(outcome)
        self._notices[:] = withheld_reasons(refusal, outcome) or self._notices
        return Outcome(False, outcome.kind, refusal, {}, ())


class Game:
    """A game under way. `load` makes one."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._game = session.game
        # What each seat is told of an action that was refused after it had waited for answers.
        self._notices: list[Message] = []

    @property
    def seats(self) -> tuple[str, ...]:
        """The ids of the seats: `gm`, and then each player's character."""
        return tuple(view(self._game, GM).seats())

    def seat(self, id: str) -> Seat:
        """Returns one of `seats`, or that of a character who is being made. Raises UsageError for any other id."""
        question = self._game.question
        if id not in self.seats and not (question and question.seat == id):
            raise UsageError(f"there is no seat called `{id}`; {did_you_mean(id, self.seats)}")
        return Seat(self._game, id, self._notices)

    def close(self) -> None:
        """Lets go of the save, if there is one. Every action is in it already."""
        self._session.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def play(self, line: str) -> Outcome:
        """Plays a line. One that is refused or invalid changes nothing."""
        return _outcome(self._game.play(line))

    def undo(self) -> Outcome:
        return _outcome(self._game.undo())

    def redo(self) -> Outcome:
        return _outcome(self._game.redo())

    def value(self, expression: str) -> Any:
        """Returns the value of an expression, as JSON would hold it. Raises UsageError if it has a mistake."""
        try:
            return as_json(self._game.value(expression))
        except Invalid as fault:
            raise UsageError(str(fault)) from None

    def odds(self, line: str | None = None, *, of: str | None = None, encounter: str | None = None) -> Odds:
        """Counts the exact chances of `of` after a line, or of an encounter's winner, from here. May raise TooLarge."""
        found = odds_of(self._game, Subject(line, encounter, of))
        return Odds(dict(found.outcomes), found.unresolved, tuple(found.guessed))


def load(
    campaign: Target,
    *,
    mode: str | None = None,
    options: Mapping[str, object] | None = None,
    seed: int | None = None,
    save: Target | None = None,
) -> Game:
    """Starts a campaign, or a bundled game by its name. An existing save is resumed. Raises PackError or UsageError."""
    return Game(open_session(campaign, Path(save) if save else None, seed=seed, mode=mode, options=options))


def simulate(
    campaign: Target,
    line: str | None = None,
    *,
    of: str | None = None,
    encounter: str | None = None,
    runs: int = 10_000,
    mode: str | None = None,
    options: Mapping[str, object] | None = None,
    seed: int | None = None,
    executor: Executor | None = None,
) -> Estimate:
    """Plays a line or an encounter many times, from a campaign's start or from a save, which stays as it is.

    An executor's workers must see the same files at the same path.
    """
    query = query_at(os.fspath(campaign), Subject(line, encounter, of), mode, dict(options or {}), seed)
    found = simulation.simulate(query, runs, executor)
    intervals = {value: found.interval(count) for value, count in found.outcomes}
    return Estimate(found.runs, dict(found.outcomes), intervals, tuple(found.guessed))


def check(*paths: Target) -> list[Diagnostic]:
    """Returns every error and warning in the packs, campaigns and scenarios at these paths."""
    return checker.check(paths)


def run_scenarios(*paths: Target) -> list[ScenarioResult]:
    """Runs the scenarios. Raises PackError if a pack does not load, and UsageError if there is no scenario."""
    return [ScenarioResult(each.id, each.ok, each.message) for each in suite.run_all(paths).verdicts]

"""The supported Python interface. `rulewright` exports it."""

from __future__ import annotations

import os
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from rulewright.checking import checker
from rulewright.diagnostics import Diagnostic, PackError, UsageError
from rulewright.game import game as games
from rulewright.game.values import as_json
from rulewright.lang.faults import Invalid
from rulewright.packs.setups import load_rules
from rulewright.scenarios import suite

__all__ = [
    "Diagnostic",
    "Game",
    "Outcome",
    "PackError",
    "ScenarioResult",
    "UsageError",
    "check",
    "load",
    "run_scenarios",
]

Path = str | os.PathLike[str]


@dataclass(frozen=True)
class Outcome:
    """`kind` is `done`, `refused` or `invalid`. `messages` are all that the line says, private ones too."""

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


def _outcome(outcome: games.Outcome) -> Outcome:
    said = tuple(each.text for each in outcome.messages)
    return Outcome(outcome.ok, outcome.kind, outcome.error, as_json(outcome.result), said)


class Game:
    """A game under way. `load` makes one."""

    def __init__(self, game: games.Game) -> None:
        self._game = game

    def play(self, line: str) -> Outcome:
        """Plays a line. One that is refused or invalid changes nothing."""
        return _outcome(self._game.play(line))

    def undo(self) -> Outcome:
        return _outcome(self._game.undo())

    def redo(self) -> Outcome:
        return _outcome(self._game.redo())

    def value(self, expression: str) -> Any:
        """The value of an expression, as JSON would hold it. Raises UsageError if it has a mistake."""
        try:
            return as_json(self._game.value(expression))
        except Invalid as fault:
            raise UsageError(str(fault)) from None


def load(
    campaign: Path, *, mode: str | None = None, options: Mapping[str, object] | None = None, seed: int = 0
) -> Game:
    """Starts a campaign, or a bundled game by its name. Raises PackError or UsageError."""
    return Game(games.new_game(load_rules(campaign, mode, options), seed))


def check(*paths: Path) -> list[Diagnostic]:
    """Every error and warning in the packs, campaigns and scenarios at these paths."""
    return checker.check(paths)


def run_scenarios(*paths: Path) -> list[ScenarioResult]:
    """Raises PackError if a pack does not load, and UsageError if there is no scenario."""
    return [ScenarioResult(each.id, each.ok, each.message) for each in suite.run_all(paths).verdicts]

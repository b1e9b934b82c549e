"""Counts odds for the GM of a game under way, who must not learn a player's own secrets from them."""

from __future__ import annotations

import re

from rulewright.analysis.odds import Odds, OddsCalculation
from rulewright.analysis.sandbox import AnalysisRun, Sandbox
from rulewright.analysis.snapshots import ReadTrackingState
from rulewright.analysis.trials import SUCCESS, Experiment, Subject
from rulewright.game.game import Game
from rulewright.game.view.queries import read_guard, refuse_secret_formulas
from rulewright.game.world.state import GuardedState
from rulewright.game.world.world import World
from rulewright.lang.errors import Invalid

# An `of` in quotes belongs to the line, as in `"Wall of Force"`.
_QUOTATION_OR_OF = re.compile(r'"[^"]*"|“[^”]*”|(?P<of>\s(?:--)?of[\s=]+)')


class _GuardedTrackingState(GuardedState, ReadTrackingState):
    """A state that both guards and tracks its reads."""


def read_subject(text: str) -> Subject:
    """Reads `LINE [of EXPRESSION]`, which is what follows `odds`. Raises Invalid."""
    if not text:
        raise Invalid("`odds` needs a line", "write `odds ACTOR ACTION`, then any answers")
    if found := next((each for each in _QUOTATION_OR_OF.finditer(text) if each["of"]), None):
        return Subject(text[: found.start()].rstrip(), of=text[found.end() :].strip("\"'"))
    return Subject(text, of=SUCCESS)


def odds_for_gm(game: Game, subject: Subject) -> Odds:
    """Counts as `odds_of` does, but raises UsageError as soon as any path reads a player's own secret."""
    refuse_secret_formulas(game, subject.of or "")
    run = AnalysisRun(game.rules, World(_GuardedTrackingState(game.world.stored, read_guard(game))))
    return OddsCalculation(Experiment(game, subject, Sandbox(run))).solve()

"""Answers the GM's own questions about a game, unless the answer depends on what one player alone may know."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import Any

from rulewright.diagnostics import UsageError
from rulewright.game.game import Game
from rulewright.game.stat_declarations import is_seen
from rulewright.game.view.visibility import Visibility
from rulewright.game.world.state import GuardedState
from rulewright.game.world.world import World
from rulewright.lang.vocabulary import GM


def read_guard(game: Game) -> Callable[[str, str], None]:
    """Returns a check to make on each read of the state. It raises UsageError for a player's own secret.

    That is a stat which is `seen_by: player`. A pile of the same things that nobody sees counts too, since what is
    missing from a deck is in the hand. Scripts cannot catch UsageError, so no outcome can depend on such a read.
    """
    stats = game.rules.names.kinds["characters"].fields.values()
    own = [stat for stat in stats if stat.setting("seen_by") == "player"]
    types = {stat.type for stat in own if stat.type.name == "pile"}
    own += [stat for stat in stats if not is_seen(stat) and stat.type in types]
    secrets = {(who, stat.id): stat for who in Visibility(game, GM).players() for stat in own}

    def check(who: str, field: str) -> None:
        if stat := secrets.get((who, field)):
            raise UsageError(f"that depends on {game.run.name_of(who)}'s {stat.name}, which is kept from the GM too")

    return check


def refuse_secret_formulas(game: Game, expression: str) -> None:
    """Raises UsageError if an expression names a player's secret that is worked out, and so is never read."""
    words = set(re.findall(r"\w+", expression))
    for stat in game.rules.names.kinds["characters"].fields.values():
        if stat.derived and stat.id in words and stat.setting("seen_by") == "player":
            raise UsageError(f"that depends on a player's {stat.name}, which is kept from the GM too")


def value_for_gm(game: Game, expression: str) -> Any:
    """Returns the value of an expression. Raises Invalid for a mistake, and UsageError for a player's secret."""
    refuse_secret_formulas(game, expression)
    guarded = Game(
        game.rules, game.seed, history=game.history, world=World(GuardedState(game.world.stored, read_guard(game)))
    )
    return guarded.value(expression)

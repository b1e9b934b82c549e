"""Finds the actions that someone could start now."""

from __future__ import annotations

from rulewright.game.answers.lines import may_take
from rulewright.game.game import Game
from rulewright.game.view.visibility import Visibility
from rulewright.lang import limits
from rulewright.lang.errors import Invalid, Refused, ScriptError
from rulewright.lang.vocabulary import Entry

# Every action of every character is tried after each move, so a check that never ends must be cut short early.
STEPS_TO_OFFER = limits.STEPS // 50


def open_actions(
    game: Game, seen: Visibility, who: str, any_turn: bool = False, unoffered: bool = False
) -> list[Entry]:
    """Returns the actions that `who` could start now; with `any_turn`, if the GM let them act out of turn.

    With `unoffered`, that includes those which are legal but fail their `offer_if`.
    What an NPC can do tells of its secret stats, so a seat that does not see those gets every action of a character.
    """
    hidden, found = seen.hidden, []
    if not seen.sees_sheet_of(who):
        return [
            each for each in game.rules.entries("actions").values() if may_take(who, each) and each.label not in hidden
        ]
    run, waits = game.look(), not any_turn and game.world.turn != who
    mark = run.mark()
    for action in run.names.entries("actions").values():
        if not may_take(who, action) or (hidden and action.label in hidden):
            continue
        run.attempt.actor, run.steps = who, STEPS_TO_OFFER
        try:
            if waits and run.actions.uses_turn(who, action):
                continue
            run.actions.permit(who, action)
            if not unoffered and (is_offered := action.scripts.get("offer_if")) and not is_offered(run, action.id):
                continue
        except Refused:
            continue
        except (Invalid, ScriptError):
            pass  # It would ask something first, or only playing it will tell. Neither is a bar.
        finally:
            run.back_to(mark)
        found.append(action)
    return found

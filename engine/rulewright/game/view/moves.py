"""Finds the actions that someone could start now, and those of them that could also be finished."""

from __future__ import annotations

from itertools import islice
from typing import Any

from rulewright.game.answers.lines import may_take
from rulewright.game.answers.question_context import QuestionContext
from rulewright.game.answers.values import written
from rulewright.game.game import Game
from rulewright.game.view.previews import NoChance, Previewer, StopDryRun
from rulewright.game.view.visibility import Visibility, entry_kinds
from rulewright.game.world.state import ABSENT
from rulewright.lang import limits
from rulewright.lang.errors import Invalid, Refused, ScriptError
from rulewright.lang.vocabulary import Entry

# Every action of every character is tried after each move, so a check that never ends must be cut short early.
_STEPS_TO_OFFER = limits.STEPS // 50
_MOST_WAYS = 20  # to try of one action, which is offered if it has more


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
        run.attempt.actor, run.steps = who, _STEPS_TO_OFFER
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


class _NoAnswerLeft(Exception):
    """Every legal answer to a parameter has been tried."""


class _AnswerPath:
    """One way through an action's parameters. `picks` has the place of each answer among the legal ones."""

    def __init__(self, who: str, action: Entry, picks: list[int]) -> None:
        self._who, self._action, self.picks = who, action, picks
        self.answers: dict[str, str] = {}

    def answer(self, asking: QuestionContext) -> Any:
        field, at = asking.field, len(self.answers)
        is_required = asking.who == self._who and self._action.params.get(field.id) is field
        if not is_required or field.id in self.answers or asking.default is not ABSENT:
            raise StopDryRun
        if (legal := asking.legal()) is None:
            raise StopDryRun
        if at == len(self.picks):
            self.picks.append(0)
        if (value := next(islice(legal, self.picks[at], None), ABSENT)) is ABSENT:
            raise _NoAnswerLeft
        self.answers[field.id] = written(value)
        return value


def offered_actions(game: Game, seen: Visibility, who: str, any_turn: bool = False) -> list[Entry]:
    """Returns the open actions of `who`, without those whose every way through is refused for certain."""
    return [
        each
        for each in open_actions(game, seen, who, any_turn)
        if not (_is_worth_trying(game, each) and _is_always_refused(game, seen, who, each))
    ]


def _is_worth_trying(game: Game, action: Entry) -> bool:
    """Tells whether an action's first parameter, if it has one, could leave no way through.

    This is asked of every action of every character after each move, so the rest are offered untried.
    """
    first = next(iter(action.params.values()), None)
    if first is None:
        return True
    kinds = entry_kinds(game.rules.names, first.type)
    is_narrowed = not kinds or any(kind.live for kind in kinds) or not {"check", "one_of"}.isdisjoint(first.scripts)
    return is_narrowed and "default" not in first.scripts


def _is_always_refused(game: Game, seen: Visibility, who: str, action: Entry) -> bool:
    """Tries one way after another, until one is not refused. Mostly that is the first."""
    run, picks, refused = game.run, list[int](), []
    for _ in range(_MOST_WAYS):
        way = _AnswerPath(who, action, picks)
        run.begin(NoChance(0, 0), way.answer)
        run.attempt.actor, run.steps = who, _STEPS_TO_OFFER
        recording, run.recording = run.recording, False
        try:
            # The action's own check has been passed already.
            action.scripts["effect"](run, action.id, *run.questions.params(action, who))
            return False
        except Refused:
            refused.append(way.answers)
        except _NoAnswerLeft:
            picks.pop()
        except (StopDryRun, Invalid, ScriptError):
            return False
        finally:
            run.recording = recording
            run.roll_back()
        if not picks:
            # A refusal that rests on a secret is for playing to find out.
            previewer = Previewer(game, seen) if refused else None
            return all(previewer and previewer.preview(who, action, each).refusal for each in refused)
        picks[-1] += 1
    return False

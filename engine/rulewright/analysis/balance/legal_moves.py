"""Finds the moves that a loadout opens to a hero, by trying every action as a player would."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

from rulewright.analysis.balance.hero_play import Aim, HeroPlay, Move, takes_characters
from rulewright.analysis.sandbox import Position
from rulewright.game.answers.lines import may_take
from rulewright.game.answers.question_context import QuestionContext
from rulewright.game.world.state import ABSENT
from rulewright.lang.types import Form
from rulewright.lang.vocabulary import Entry

_MOST_WAYS = 40  # tried of one action from one position
_MOST_ANSWERS = 4  # tried for one question
_RAISES = (2, 5)  # tried on top of the usual answer, for a number that has no maximum


def new_moves(
    play: HeroPlay, positions: Sequence[Position], usual: HeroPlay, usual_positions: Sequence[Position]
) -> tuple[list[Move], str]:
    """Gives the moves that are legal in some of `positions`, and that the `usual` hero can never make.

    It also gives the first reason for which a move that named a held entry was refused.
    """
    found: dict[Move, None] = {}
    refusal = ""
    for action in play.fixtures.rules.entries("actions").values():
        # What the GM must agree to is a matter of the story, and no move of the player's own.
        if not may_take(play.hero, action) or "ask_gm_first" in action.scripts:
            continue
        for move, is_legal in (way for position in positions for way in _ways(play, position, action)):
            names_held = any(value in play.loadout.held for _, value in move.answers)
            if not is_legal:
                refusal = refusal or play.refusal * names_held
            elif move not in found:
                if not any(usual.make(position, 0, move) for position in usual_positions):
                    found[move] = None
                elif not names_held:
                    break
    return list(found), refusal


def _ways(play: HeroPlay, position: Position, action: Entry) -> Iterator[tuple[Move, bool]]:
    """Yields ways to answer an action's questions, each with whether the rules allow it."""
    waiting: list[tuple[tuple[str, Any], ...]] = [()]
    answers: dict[str, Any] = {}

    def explore(asking: QuestionContext) -> Any:
        id = asking.field.id
        if id not in answers:
            first, *others = _answers_to_try(play, asking) or [ABSENT]
            waiting.extend((*answers.items(), (id, other)) for other in others)
            answers[id] = first
        return answers[id]

    for given in islice(waiting, _MOST_WAYS):
        answers.clear()
        answers.update(given)
        play.explore = explore
        try:
            reached = play.make(position, 0, Move(action, given))
        finally:
            play.explore = None
        yield Move(action, tuple(answers.items())), reached is not None


def _answers_to_try(play: HeroPlay, asking: QuestionContext) -> list[Any]:
    """Gives a few answers that differ in kind. ABSENT stands for the answer that the question gets anyway."""
    type, default = asking.field.type, asking.default
    if takes_characters(asking.field):
        aims: dict[Any, Aim] = {}
        for aim in Aim:
            aims.setdefault(play.aimed(asking, aim), aim)
        legal = [aim for value, aim in aims.items() if value is not ABSENT and asking.allows(value)]
        return legal or [ABSENT]
    if type.form == Form.ENTRY:
        section = play.run.names.singulars[type.name].section
        if held := [id for id, entry in play.loadout.held.items() if entry.section == section]:
            return held
    if type.form == Form.NUMBER and asking.get("one_of") is None:
        low, high = asking.get("min") or 0, asking.get("max")
        usual = default if isinstance(default, int) else low
        more = [usual + step for step in _RAISES] if high is None else [(low + high) // 2, high]
        return list(dict.fromkeys([usual, *more]))
    others = (each for each in asking.legal() or () if each != default)
    return [*([] if default is ABSENT else [ABSENT]), *islice(others, _MOST_ANSWERS)]

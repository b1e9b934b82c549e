"""Finds the moves that take each item, and the items that a character could have and does not hold."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from rulewright.game.game import Game
from rulewright.game.mechanics.copies import copies_held_by
from rulewright.game.view import forms
from rulewright.game.view.visibility import entry_kinds, is_carried
from rulewright.lang.types import Form
from rulewright.lang.vocabulary import Entry


class ItemMove(NamedTuple):
    """An action, and the parameter of it that the item answers."""

    action: Entry
    param: str


class OfferedItem(NamedTuple):
    name: str
    is_held: bool
    moves: list[ItemMove]


def offered_items(game: Game, who: str, actions: Iterable[Entry]) -> dict[str, OfferedItem]:
    """Returns each item that one of the `actions` offers to `who`, by its id. It tells no more than their forms do."""
    found: dict[str, OfferedItem] = {}
    held = set(copies_held_by(game.run, who))
    for action in actions:
        if (param := _item_param(game, action)) is None:
            continue
        for id, name in _choices(game, who, action, param):
            found.setdefault(id, OfferedItem(name, id in held, [])).moves.append(ItemMove(action, param))
    return found


def _item_param(game: Game, action: Entry) -> str | None:
    for id, param in action.params.items():
        if param.type.form is Form.ENTRY and any(map(is_carried, entry_kinds(game.rules.names, param.type))):
            return id
    return None


def _choices(game: Game, who: str, action: Entry, param: str) -> tuple[tuple[str, str], ...]:
    """Returns what a form offers for `param`. Any question before it is given its first choice."""
    answers: dict[str, str] = {}
    while True:
        asked = {slot.key: slot.question for slot in forms.action_form(game, who, action, answers).slots}
        if param in asked:
            return asked[param].choices
        before = next((key for key, each in asked.items() if each.choices and key not in answers), None)
        if before is None:
            return ()
        answers[before] = asked[before].choices[0][0]

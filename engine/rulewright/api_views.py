"""A seat's view, in the types that the Python interface promises to keep."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, fields
from types import MappingProxyType
from typing import Any

from rulewright.game import view as views
from rulewright.game.answers.values import as_json

_LOG_LENGTH = 200  # actions


@dataclass(frozen=True)
class Sheet:
    """A character, a place or a thing, with the stats and conditions that one seat may see."""

    id: str
    name: str
    kind: str
    stats: Mapping[str, Any]
    conditions: tuple[str, ...]


@dataclass(frozen=True)
class Question:
    """A question for one seat. `choices` pairs what to type with what to show, and may be empty."""

    who: str
    name: str
    prompt: str
    choices: tuple[tuple[str, str], ...]
    min: int | None
    max: int | None
    default: str | None
    secret: bool
    problem: str
    can_go_back: bool = False


@dataclass(frozen=True)
class View:
    """All that one seat may know at one moment. It does not change as the game goes on."""

    seat: str
    sheets: Mapping[str, Sheet]
    actions: tuple[str, ...]
    order: tuple[str, ...]
    turn: str | None
    waiting_for: str | None
    question: Question | None
    log: tuple[str, ...]
    notices: tuple[str, ...]


def snapshot(seen: views.View, notices: tuple[str, ...]) -> View:
    """Copies what a seat may know into the public types."""
    fight, pending, asked = seen.fight(), seen.pending(), seen.question()
    said = [*(each for action in seen.log(_LOG_LENGTH) for each in action.messages), *(pending.said if pending else ())]
    return View(
        seen.seat,
        MappingProxyType({who: _sheet(seen, who) for who in seen.in_play()}),
        () if pending else tuple(f"{who} {action.id}" for who in seen.actors() for action in seen.legal_actions(who)),
        fight.order if fight else (),
        fight.turn if fight else None,
        pending.waits_for if pending else None,
        Question(**{each.name: getattr(asked, each.name) for each in fields(Question)}) if asked else None,
        tuple(each.text for each in said),
        notices,
    )


def _sheet(seen: views.View, who: str) -> Sheet:
    sheet = seen.sheet(who)
    stats = MappingProxyType({stat.field.id: as_json(stat.value) for stat in sheet.stats})
    return Sheet(who, sheet.name, sheet.section, stats, tuple(each.title for each in sheet.conditions))

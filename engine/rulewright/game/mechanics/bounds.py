"""Holds a stat or a field to its `min`, its `max` and its `one_of`."""

from __future__ import annotations

from typing import Any

from rulewright.game.context import Context
from rulewright.game.stat_declarations import item_type
from rulewright.lang.errors import Refused
from rulewright.lang.text import Series, compose, translatable
from rulewright.lang.types import Form
from rulewright.lang.vocabulary import Field

_MOST_LISTED = 20


def bound_of(run: Context, who: str, field: Field, key: str) -> int | None:
    """Gives a stat's `min` or `max`, if it has one."""
    if (node := field.spec.get(key)) is None:
        return None
    bound: int = node.value if type(node.value) is int else field.scripts[key](run, who)
    return bound


def require_allowed(run: Context, field: Field, value: Any, owner: str) -> None:
    """Refuses a value that a field's `one_of` does not list. `owner` is an instance, or an active condition."""
    if "one_of" not in field.scripts or value is None:
        return
    allowed, many = field.scripts["one_of"](run), field.type.form == Form.LIST
    type = item_type(field)
    run.spend(len(allowed) * (len(value) if many else 1) >> 5)
    for each in value if many else (value,):
        if each not in allowed:
            whose = (
                compose("{who}'s", who=run.reference(owner, start=True))
                if run.world.exists(owner)
                else translatable("The")
            )
            choices = Series(tuple(run.describe(one, type) for one in allowed[:_MOST_LISTED]), "or")
            template = translatable(
                "{whose} {field} can hold only {choices}, not {value}."
                if many
                else "{whose} {field} can be only {choices}, not {value}."
            )
            values = {"field": field.name, "value": run.describe(each, type)}
            raise Refused(compose(template, whose=whose, choices=choices, **values))

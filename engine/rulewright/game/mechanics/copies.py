"""Keeps track of copies: the instances that a stat makes of the templates that it is given."""

from __future__ import annotations

from collections.abc import Callable, Container, Iterator
from typing import Any

from rulewright.game.context import Context
from rulewright.game.mechanics.references import stored_fields
from rulewright.game.stat_declarations import item_type
from rulewright.lang.copies import makes_copies
from rulewright.lang.types import Form, ids_in
from rulewright.lang.vocabulary import Field, Kind


def copied_kinds(run: Context, field: Field) -> list[Kind]:
    """Gives the kinds whose templates a stat turns into copies."""
    kinds = (run.names.singulars[each.name] for each in item_type(field).alternatives if each.form == Form.ENTRY)
    return [kind for kind in kinds if makes_copies(kind)]


def map_ids(value: Any, change: Callable[[Any], Any]) -> Any:
    """Changes the one id that a stat holds, or each id of its list."""
    return tuple(map(change, value)) if isinstance(value, tuple) else change(value)


def with_copies(run: Context, kinds: list[Kind], value: Any, but: Container[str] = ()) -> Any:
    """Gives a stat's value with a new copy in place of each template, other than those in `but`."""

    def copy(id: Any) -> Any:
        kind = next((kind for kind in kinds if run.directory().is_template(kind, id)), None)
        return run.entities.make(kind, None, id, {}) if kind and id not in but else id

    return map_ids(value, copy)


def copies_held_by(run: Context, who: str) -> Iterator[str]:
    """Yields the copies in the stored stats of `who`."""
    kind = run.names.kinds.get(run.world.section_of(who) or "")
    for field in kind.fields.values() if kind else ():
        sections = [each.section for each in copied_kinds(run, field)]
        if sections:
            yield from (id for id in ids_in(run.world.get(who, field.id)) if run.world.section_of(id) in sections)


def holders_of(run: Context, id: str) -> list[str]:
    """Gives everything in play, and every active condition, that holds a copy."""
    fields = [(who, field) for who, field in stored_fields(run.rules, run.world) if field.type.form != Form.TEXT]
    run.spend(len(fields) >> 5)
    return [who for who, field in fields if id in ids_in(run.world.get(who, field.id))]

"""Built-in functions of events, and the making of the records that events are."""

from __future__ import annotations

from collections.abc import Collection
from typing import Any

from rulewright.lang.arguments import (
    Arguments,
    compile_arguments,
    match_arguments,
    named_entry,
    skip_arguments,
)
from rulewright.lang.functions import function
from rulewright.lang.runtime import Env
from rulewright.lang.scope import MISTAKE, Code, Scope
from rulewright.lang.syntax import Tree
from rulewright.lang.types import NOTHING, Form, Type


def record(scope: Scope, tree: Tree, id: str, arguments: Collection[Tree]) -> Code:
    """Makes a record or an event from its fields, given in order or by name."""
    fields, type = scope.names.records[id], Type(Form.RECORD, id)
    given = match_arguments(scope, tree, [name + "?" for name in fields], arguments)
    if given is None:
        return Code(MISTAKE.run, type)
    runs = compile_arguments(scope, given, {name: field.type for name, field in fields.items()})
    blank = {name: field.type.empty for name, field in fields.items()}
    defaults = [field for name, field in fields.items() if name not in given and "default" in field.spec]

    def run(env: Env) -> dict[str, Any]:
        made = blank.copy()
        for field in defaults:
            made[field.id] = env[0].default(field)
        for name, get in runs:
            made[name] = get(env)
        return made

    return Code(run, type)


@function(
    "announce(event, …)",
    "Events",
    "Runs the triggers of an event with these fields, and gives the event as they left it. See its `cancelled`.",
)
def _announce(scope: Scope, tree: Tree, given: Arguments) -> Code:
    event = named_entry(scope, given["event"], "events")
    fields = [each for each in tree.parts[1:] if given["event"] not in (each, *each.parts)]
    if event is None:
        return skip_arguments(scope, fields)
    scope.names.announced.add(event.id)
    made = record(scope, tree, event.id, fields)
    get = made.run
    return Code(lambda env: env[0].events.announce(event, get(env)), made.type)


@function("cancel()", "Events", "In a trigger: the event does not happen, and no later trigger runs. Payments stand.")
def _cancel(scope: Scope, tree: Tree, given: Arguments) -> Code:
    event = scope.given.get("event")
    if event is None or event.type.form not in (Form.RECORD, Form.UNKNOWN):
        return scope.error("misplaced", tree, "`cancel()` belongs in a trigger", "to refuse a line, use `refuse(…)`")
    slot = event.slot
    scope.names.cancels.append((event.type.name, scope.span(tree)))
    return Code(lambda env: env[slot].update(cancelled=True), NOTHING)

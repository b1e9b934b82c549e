"""Built-in functions of conditions and time."""

from __future__ import annotations

from typing import Any

from rulewright.lang.arguments import Arguments, any_live, field_arguments, skip_arguments
from rulewright.lang.functions import function, simple
from rulewright.lang.runtime import Closure, Env
from rulewright.lang.scope import VARIES, Code, Scope
from rulewright.lang.syntax import Tree
from rulewright.lang.types import (
    ACTIVE,
    CHARACTER,
    CONDITION,
    DURATION,
    FLAG,
    NOTHING,
    NUMBER,
    Form,
    Type,
    entry,
    list_of,
)
from rulewright.lang.vocabulary import Entry


def _condition(scope: Scope, tree: Tree) -> tuple[Closure, Entry | None]:
    code = scope.want(tree, CONDITION)
    return code.run, None if code.value is VARIES else scope.names.entries("conditions").get(code.value)


@function("has(who, condition)", "Conditions", "Whether someone has a condition.")
def _has(scope: Scope, tree: Tree, given: Arguments) -> Code:
    who, which = scope.want(given["who"], any_live(scope)).run, _condition(scope, given["condition"])[0]
    return Code(lambda env: bool(env[0].conditions.on(who(env), which(env))), FLAG)


@function("active(who, condition?)", "Conditions", "The list of someone's active conditions, or of one sort of them.")
def _active(scope: Scope, tree: Tree, given: Arguments) -> Code:
    who = scope.want(given["who"], any_live(scope)).run
    if "condition" not in given:
        return Code(lambda env: env[0].world.conditions_on(who(env)), list_of(ACTIVE))
    which, known = _condition(scope, given["condition"])
    return Code(
        lambda env: env[0].conditions.on(who(env), which(env)), list_of(Type(Form.ACTIVE, known.id if known else ""))
    )


@function(
    "give(who, condition, until=, source=, …)",
    "Conditions",
    "Gives a condition, with these fields, and gives back the active condition. `source` is the actor if left out. "
    "`until` is an event, an active condition or a duration, or a list of them: the first to come ends it. "
    "A condition that is given again lasts until the last of its grants has ended.",
)
def _give(scope: Scope, tree: Tree, given: Arguments) -> Code:
    mistakes = len(scope.report)
    which, known = _condition(scope, given.pop("condition"))
    if len(scope.report) > mistakes:
        return skip_arguments(scope, given.values())
    fields = known.fields if known else scope.names.records["active"]
    who = scope.want(given.pop("who"), fields["bearer"].type if known else any_live(scope)).run
    ends = _ends(scope, given.pop("until", None))
    settable = {id: field for id, field in fields.items() if id not in ("bearer", "condition")}
    runs = field_arguments(scope, tree, given, settable, f"`{known.id}`" if known else "a condition")

    def run(env: Env) -> Any:
        return env[0].conditions.give(
            who(env), which(env), tuple([end(env) for end in ends]), {name: get(env) for name, get in runs}
        )

    return Code(run, Type(Form.ACTIVE, known.id if known else ""))


@function(
    "reschedule(condition, until)",
    "Conditions",
    "Replaces all that an active condition waits for with this `until`, even if that makes it end sooner.",
)
def _reschedule(scope: Scope, tree: Tree, given: Arguments) -> Code:
    active, ends = scope.want(given["condition"], ACTIVE).run, _ends(scope, given["until"])
    return Code(lambda env: env[0].conditions.reschedule(active(env), tuple([end(env) for end in ends])), NOTHING)


def _ends(scope: Scope, until: Tree | None) -> list[Closure]:
    return [_end(scope, each) for each in (() if until is None else until.parts if until.form == "items" else [until])]


def _end(scope: Scope, tree: Tree) -> Closure:
    code = scope.value(tree, entry("event"))
    get = code.run
    if code.type == entry("event"):
        scope.names.awaited.update(scope.names.entries("events") if code.value is VARIES else [code.value])
        return lambda env: ("event", get(env), 0)
    if code.type.form == Form.ACTIVE:
        return lambda env: ("with", get(env), 0)
    if code.type.form not in (Form.DURATION, Form.UNKNOWN):
        help = "write an event such as `new_scene`, an active condition, or `rounds(3)`, `minutes(10)`, `turn_end(who)`"
        scope.error("wrong-type", tree, f"`{scope.words(tree)}` is {code.type}, which is no moment in time", help)
    return get


@function(
    "remove(who, condition?)", "Conditions", "Ends a condition on someone. Given one active condition, ends that."
)
def _remove(scope: Scope, tree: Tree, given: Arguments) -> Code:
    if "condition" not in given:
        active = scope.want(given["who"], ACTIVE).run
        return Code(lambda env: env[0].conditions.end([active(env)]), NOTHING)
    who, which = scope.want(given["who"], any_live(scope)).run, _condition(scope, given["condition"])[0]
    return Code(lambda env: env[0].conditions.end(env[0].conditions.on(who(env), which(env))), NOTHING)


simple("minutes(count)", "Time", "A duration on the clock.", [NUMBER], DURATION, lambda run, n: ("minutes", "", n))
simple(
    "rounds(count)",
    "Time",
    "A duration: the rest of this round, and so many whole rounds more.",
    [NUMBER],
    DURATION,
    lambda run, n: ("rounds", "", n),
)
simple(
    "turn_start(who, turns?)",
    "Time",
    "A duration: until someone's next turn starts, or the one so many turns on.",
    [CHARACTER, NUMBER],
    DURATION,
    lambda run, who, n: ("turn_start", who, 1 if n is None else n),
)
simple(
    "turn_end(who, turns?)",
    "Time",
    "A duration: until someone's next turn ends, or the one so many turns on. A turn under way does not count.",
    [CHARACTER, NUMBER],
    DURATION,
    lambda run, who, n: ("turn_end", who, 1 if n is None else n),
)
simple(
    "pass_time(minutes)", "Time", "Moves the clock on.", [NUMBER], NOTHING, lambda run, n: run.durations.pass_time(n)
)

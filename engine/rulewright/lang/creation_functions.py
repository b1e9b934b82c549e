"""Built-in functions that make and advance a character: questions written in place, and budgets."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import Any

from rulewright.lang.arguments import Arguments, compile_arguments, optional, skip_arguments, stat_argument
from rulewright.lang.functions import function
from rulewright.lang.runtime import Closure, Env, PointBudget
from rulewright.lang.scope import MISTAKE, Code, Scope
from rulewright.lang.syntax import Tree
from rulewright.lang.types import CHARACTER, FLAG, NOTHING, NUMBER, TEXT, Form, Type, list_of, storable
from rulewright.lang.vocabulary import Field, Kind

_TOPIC = "Characters"


def _stored_stat(scope: Scope, tree: Tree, callee: str, asks: bool = True) -> tuple[Closure, Field] | None:
    """Compiles `who.stat` as a stored stat. If the call `asks` for it, a line may answer by the stat's id."""
    message = f"`{callee}` takes a stat of a character, and not one with a formula"
    found = stat_argument(scope, tree, _is_stored_on_character, message, f"write `{callee}(actor.STAT, …)`")
    if found is None:
        return None
    who, _, stat = found
    if asks:
        scope.names.inline_questions.append(stat.id)
    return who, stat


def _is_stored_on_character(kind: Kind, stat: Field) -> bool:
    return kind.type == CHARACTER and not stat.derived


def _budget(scope: Scope, given: Arguments, priced: Type) -> Callable[[Env], PointBudget]:
    """Compiles `points`, `prompt`, and `cost`, in which `it` has the type `priced`."""
    points = scope.want(given["points"], NUMBER).run
    prompt = optional(scope, given, "prompt", TEXT, "")
    with scope.inner():
        slot = scope.declare("it", priced)
        cost = optional(scope, given, "cost", NUMBER, 1)

    def run(env: Env) -> PointBudget:
        def cost_of(item: Any) -> int:
            env[slot] = item
            price: int = cost(env)
            return price

        return PointBudget(points(env), cost_of, prompt(env))

    return run


@function(
    "choose(options, prompt, name=, default=)",
    _TOPIC,
    "Asks the actor for one of a list, and gives it. A line answers with `choice=…`, or by the `name` given in quotes.",
)
def _choose(scope: Scope, tree: Tree, given: Arguments) -> Code:
    written, named = given.pop("options"), given.pop("name", None)
    options, name = scope.value(written), scope.want(named, TEXT).value if named else "choice"
    type = options.type.item
    if named and not (isinstance(name, str) and re.fullmatch(r"[a-z][a-z0-9_]*", name)):
        scope.error("wrong-arguments", named, "a line cannot answer by this name", 'write one word, as `name="gift"`')
        return skip_arguments(scope, given.values())
    if options.type.form != Form.LIST or type.form in (Form.LIST, Form.MAP) or not storable(type):
        if options.type.form != Form.UNKNOWN:
            message = f"`choose` takes a list of entries, numbers or texts, and this is {options.type}"
            scope.error("wrong-type", written, message, "to ask for the value of a stat, use `ask_for`")
        return skip_arguments(scope, given.values())
    scope.names.inline_questions.append(str(name))
    type = type.or_none if "default" in given and scope.text_of(given["default"]) == "none" else type
    question, get = Field(str(name), type), options.run
    runs = compile_arguments(scope, given, {"prompt": TEXT, "default": type})

    def run(env: Env) -> Any:
        overrides = {"one_of": get(env) or ()} | {key: value(env) for key, value in runs}
        return env[0].questions.ask(env[0].attempt.actor, question, (), overrides)

    return Code(run, type)


@function(
    "ask_for(stat, prompt?, one_of=, default=)",
    _TOPIC,
    "Asks a character for a stat of their own, as in `ask_for(actor.class)`, and sets it. Its `check` must pass.",
)
def _ask_for(scope: Scope, tree: Tree, given: Arguments) -> Code:
    if (found := _stored_stat(scope, given.pop("stat"), "ask_for")) is None:
        return skip_arguments(scope, given.values())
    who, stat = found
    listed = stat.type if stat.type.form == Form.LIST else list_of(stat.type)
    runs = compile_arguments(scope, given, {"prompt": TEXT, "one_of": listed, "default": stat.type})
    return Code(lambda env: env[0].creation.ask_for(who(env), stat, {key: get(env) for key, get in runs}), NOTHING)


@function(
    "was_given(stat)",
    _TOPIC,
    "In a creation script: whether the line itself set a stat, as `gm new Zed place=camp` sets `actor.place`.",
)
def _was_given(scope: Scope, tree: Tree, given: Arguments) -> Code:
    if (found := _stored_stat(scope, given["stat"], "was_given", asks=False)) is None:
        return MISTAKE
    who, stat = found
    return Code(lambda env: env[0].creation.was_given(who(env), stat), FLAG)


@function("reset(stat)", _TOPIC, "Puts a character's stat back to its `default`, as in `reset(who.deck)`.")
def _reset(scope: Scope, tree: Tree, given: Arguments) -> Code:
    if (found := _stored_stat(scope, given["stat"], "reset", asks=False)) is None:
        return MISTAKE
    who, stat = found
    return Code(lambda env: env[0].creation.reset(who(env), stat), NOTHING)


@function(
    "buy(stat, points, cost=, one_of=, prompt=)",
    _TOPIC,
    "Lets a character add entries to a list, as in `buy(actor.gifts, 10, cost=it.cost)`, and gives the points left. "
    "Each costs 1 unless `cost` says otherwise, and the stat's `check` must pass.",
)
def _buy(scope: Scope, tree: Tree, given: Arguments) -> Code:
    written = given.pop("stat")
    if (found := _stored_stat(scope, written, "buy")) is None:
        return skip_arguments(scope, given.values())
    who, stat = found
    item = stat.type.item
    kind = scope.names.kind_of(item)
    has_entries = kind and (not kind.live or (kind.declaration and kind.declaration.setting("templates")))
    if item.form != Form.WORD and not has_entries:
        message = f"`buy` adds to a list of words, of entries or of templates, and this is {stat.type}"
        scope.error("wrong-type", written, message, "to raise numbers use `spend`; for anything else, `choose`")
        return skip_arguments(scope, given.values())
    budget, everything = _budget(scope, given, item), tuple(kind.entries) if kind else item.words
    offered = optional(scope, given, "one_of", list_of(item), everything)
    return Code(lambda env: env[0].creation.buy(who(env), stat, offered(env) or (), budget(env)), NUMBER)


@function(
    "spend(stats, points, max=, cost=, prompt=)",
    _TOPIC,
    "Lets the actor raise the stats that a kind makes, as in `spend(skills, 20, max=5)`, and gives the points left. "
    "Each level costs 1 unless `cost` says otherwise, in which `it` is the new level. Modifiers do not count.",
)
def _spend(scope: Scope, tree: Tree, given: Arguments) -> Code:
    written = given.pop("stats")
    stats = scope.value(written)
    kind = scope.names.kind_of(stats.type.item)
    if kind is None or not kind.makes_stats:
        if stats.type.form != Form.UNKNOWN:
            message = f"`spend` takes a list of entries of a kind that declares `stat:`, and this is {stats.type}"
            scope.error("wrong-type", written, message, "for one stat use `ask_for`; to fill a list, `buy`")
        return skip_arguments(scope, given.values())
    if kind.stat_type != NUMBER:
        help = "let the player `choose` one, and `step` it"
        scope.error("wrong-type", written, f"`spend` raises numbers, and {kind.section} are dice", help)
        return skip_arguments(scope, given.values())
    scope.names.inline_questions.extend([kind.singular, *kind.entries])
    budget, get = _budget(scope, given, NUMBER), stats.run
    highest = optional(scope, given, "max", NUMBER)
    return Code(
        lambda env: env[0].creation.spend(env[0].attempt.actor, kind, get(env) or (), budget(env), highest(env)), NUMBER
    )

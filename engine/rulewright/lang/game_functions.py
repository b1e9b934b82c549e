"""Built-in functions of messages, questions, piles and events."""

from __future__ import annotations

from collections.abc import Collection
from typing import Any, NoReturn

from rulewright.lang import name_resolution
from rulewright.lang.arguments import named_entry
from rulewright.lang.errors import Refused
from rulewright.lang.functions import Arguments, function, match, pass_over, simple, typed
from rulewright.lang.runtime import Closure, Env, Runtime
from rulewright.lang.scope import MISTAKE, Code, Scope, constant
from rulewright.lang.side_effects import has_effect
from rulewright.lang.syntax import Tree
from rulewright.lang.types import (
    CHARACTER,
    CHARACTERS,
    FLAG,
    NONE,
    NOTHING,
    NUMBER,
    TEXT,
    Form,
    Type,
    fits,
    list_of,
)


def _refuse(run: Runtime, reason: str) -> NoReturn:
    raise Refused(reason, run.names.name_index)


simple("refuse(reason)", "Messages", "Refuses the line: nothing of it happens.", [TEXT], NOTHING, _refuse)
simple(
    "warn(text)",
    "Messages",
    "In a `check` script, a warning.",
    [TEXT],
    NOTHING,
    lambda run, t: run.attempt.warnings.append(t),
)
simple(
    "reveal()", "Messages", "Shows everyone the secret answers so far.", [], NOTHING, lambda run: run.questions.reveal()
)


@function("require(test, reason)", "Messages", "Refuses the line unless the test is true.")
def _require(scope: Scope, tree: Tree, given: Arguments) -> Code:
    test, reason = scope.want(given["test"], FLAG).run, scope.want(given["reason"], TEXT).run
    return Code(lambda env: None if test(env) else _refuse(env[0], reason(env)), NOTHING)


def _message(scope: Scope, tree: Tree, audience: Closure) -> Code:
    """Compiles the sending of a text. Where nobody reads it, it is worked out only if that has an effect."""
    text, node, names = scope.want(tree, TEXT).run, scope.node.parts[-1], scope.names
    # The procedures that the text calls may not be compiled yet.
    matters: bool | None = None

    def run(env: Env) -> None:
        nonlocal matters
        if matters is None:
            matters = has_effect(node, names)
        told = audience(env)
        env[0].say(constant(text(env), TEXT).run if matters else text, env, told)

    return Code(run, NOTHING)


@function("say(text)", "Messages", "Tells everyone.")
def _say(scope: Scope, tree: Tree, given: Arguments) -> Code:
    return _message(scope, given["text"], lambda env: None)


@function("tell(who, text)", "Messages", "Tells one character, `gm`, or a list of them, and nobody else.")
def _tell(scope: Scope, tree: Tree, given: Arguments) -> Code:
    who = scope.value(given["who"], CHARACTERS)
    many = who.type.form == Form.LIST
    get = scope.convert(who, CHARACTERS if many else CHARACTER, given["who"]).run
    return _message(scope, given["text"], lambda env: (get(env) or ()) if many else (get(env),))


@function(
    "ask(who, question, min=, max=, one_of=, default=, prompt=, typed_only=, help=)",
    "Questions",
    "Asks a character or `gm` one of the `questions`, and gives the answer. The rest replace the question's own.",
)
def _ask(scope: Scope, tree: Tree, given: Arguments) -> Code:
    who, found = scope.want(given.pop("who"), CHARACTER).run, named_entry(scope, given.pop("question"), "questions")
    if found is None:
        return pass_over(scope, given.values())
    question = found.fields["answer"]
    type = question.type
    listed = type if type.form == Form.LIST else list_of(type)
    types = {
        "min": NUMBER,
        "max": NUMBER,
        "one_of": listed,
        "default": type.or_none,
        "prompt": TEXT,
        "help": TEXT,
        "typed_only": FLAG,
    }
    runs = typed(scope, given, types)

    def run(env: Env) -> Any:
        asked = who(env)
        return env[0].questions.ask(asked, question, (asked,), {name: get(env) for name, get in runs})

    return Code(run, type.or_none if "default" in given else type)


@function(
    "ask_params(who, entry)",
    "Questions",
    "Asks an entry's `params` now. Otherwise they are asked as its script runs, of the first character that is given.",
)
def _ask_params(scope: Scope, tree: Tree, given: Arguments) -> Code:
    who, code = scope.want(given["who"], CHARACTER).run, scope.value(given["entry"])
    if code.type.form != Form.ENTRY:
        return scope.convert(code, Type(Form.ENTRY, "entry"), given["entry"])
    get, kind = code.run, scope.names.singulars[code.type.name]

    def run(env: Env) -> None:
        if found := env[0].entry_of(kind, get(env)):
            env[0].questions.ask_params(found, who(env))

    return Code(run, NOTHING)


@function("draw(pile)", "Dice", "Takes an item at random out of a stat that is a pile, as in `draw(who.deck)`.")
def _draw(scope: Scope, tree: Tree, given: Arguments) -> Code:
    pile = given["pile"]
    owner = name_resolution.owner_of(scope, pile) if pile.form == "field" else None
    field = owner and name_resolution.find_field(scope, pile, owner)
    if owner and field and owner.type.form == Form.ENTRY and field.type.name == "pile" and not field.derived:
        get = owner.run
        if scope.names.singulars[owner.type.name].live:
            # An empty pile gives `none`.
            item = field.type.item if fits(NONE, field.type.item) else field.type.item.or_none
            return Code(lambda env: env[0].draw(get(env), field), item)
    if field or not owner:
        is_stat = pile.form == "name" and pile.word in scope.names.kinds["characters"].fields
        help = f"say whose it is: `draw(actor.{pile.word})`" if is_stat else "for any other list, use `pick`"
        scope.error("wrong-type", pile, "`draw` needs a stat of type `pile of …`", help)
    return MISTAKE


def record(scope: Scope, tree: Tree, id: str, arguments: Collection[Tree]) -> Code:
    """Makes a record or an event from its fields, given in order or by name."""
    fields, type = scope.names.records[id], Type(Form.RECORD, id)
    given = match(scope, tree, [name + "?" for name in fields], arguments)
    if given is None:
        return Code(MISTAKE.run, type)
    runs = typed(scope, given, {name: field.type for name, field in fields.items()})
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
    if event is None:
        return pass_over(scope, tree.parts[2:])
    scope.names.announced.add(event.id)
    made = record(scope, tree, event.id, tree.parts[2:])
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

"""Built-in functions that make, hide and remove live entries, and that ask about an entry's scripts."""

from __future__ import annotations

from rulewright.diagnostics import did_you_mean
from rulewright.lang.arguments import Arguments, any_entry, any_live, field_arguments, skip_arguments
from rulewright.lang.functions import function, procedure_called
from rulewright.lang.runtime import Env
from rulewright.lang.scope import MISTAKE, VARIES, Code, Scope, constant
from rulewright.lang.script import Script
from rulewright.lang.syntax import Tree
from rulewright.lang.types import CHARACTER, FLAG, NOTHING, TEXT, Form
from rulewright.lang.vocabulary import Vocabulary


@function(
    "make(what, id=, …)",
    "Making things",
    "Puts a new entry of a live kind in play, with these stats. `what` is the kind's singular, or an entry to copy. "
    "An `id` in quotes gets a number while it is taken.",
)
def _make(scope: Scope, tree: Tree, given: Arguments) -> Code:
    what = given.pop("what")
    kind = scope.names.singulars.get(what.word) if what.form == "name" and what.word not in scope.locals else None
    model = constant(None, kind.type) if kind else scope.value(what, CHARACTER)
    kind = scope.names.kind_of(model.type)
    if kind is None or not kind.live:
        if model.type.form != Form.UNKNOWN:
            scope.error("wrong-type", what, f"{model.type} cannot be made in play", "only a kind with `live: true` can")
        return skip_arguments(scope, given.values())
    named = scope.want(given.pop("id"), TEXT) if "id" in given else MISTAKE
    # Nobody could answer a refusal by choosing another name, if the script itself fixes it.
    id, fixed = named.run, named.value is not VARIES
    stats = {name: field for name, field in kind.fields.items() if not field.derived}
    runs, copied = field_arguments(scope, tree, given, stats, str(kind.type)), model.run
    return Code(
        lambda env: env[0].entities.make(kind, id(env), copied(env), {n: get(env) for n, get in runs}, fixed), kind.type
    )


@function("vanish(who)", "Making things", "Takes a character, or any other live entry, out of the game.")
def _vanish(scope: Scope, tree: Tree, given: Arguments) -> Code:
    who = scope.want(given["who"], any_live(scope)).run
    return Code(lambda env: env[0].entities.vanish(who(env)), NOTHING)


@function(
    "hide_from_players(who)",
    "Making things",
    "Hides an NPC, or any other live entry, until a message to the table names it or the GM shows it.",
)
def _hide_from_players(scope: Scope, tree: Tree, given: Arguments) -> Code:
    who = scope.want(given["who"], any_live(scope)).run
    return Code(lambda env: env[0].entities.hide(who(env)), NOTHING)


@function("uses(entry, name)", "Making things", "Whether any script of an entry mentions one of the names it is given.")
def _uses(scope: Scope, tree: Tree, given: Arguments) -> Code:
    (code, kind), word = any_entry(scope, given["entry"]), given["name"].word
    if kind is None:
        return code
    offered = [name for signature in kind.scripts.values() for name in signature.given]
    if word not in offered:
        message = f"no script of {kind.type} is given `{word}`"
        return scope.error("unknown-name", given["name"], message, did_you_mean(word, offered), word)

    def run(env: Env) -> bool:
        found = env[0].entry_of(kind, code.run(env))
        return found is not None and any(word in script.uses for script in found.scripts.values())

    return Code(run, FLAG)


@function(
    "sets(entry, field)",
    "Making things",
    "Whether a script of an entry, or a procedure that it calls, can set a field of that name.",
)
def _sets(scope: Scope, tree: Tree, given: Arguments) -> Code:
    (code, kind), word, names = any_entry(scope, given["entry"]), given["field"].word, scope.names
    if kind is None:
        return code
    owners = (*names.records.values(), *(each.fields for each in names.kinds.values()))
    if word not in (fields := [id for each in owners for id in each]):
        return scope.error("unknown-field", given["field"], f"nothing has a field `{word}`", did_you_mean(word, fields))

    def run(env: Env) -> bool:
        found = env[0].entry_of(kind, code.run(env))
        return found is not None and _can_set(names, list(found.scripts.values()), word)

    return Code(run, FLAG)


def _can_set(names: Vocabulary, scripts: list[Script], field: str) -> bool:
    for script in scripts:
        for passage, root in script.typed:
            for tree in (node.tree for node in root.walk() if node.tree.form in ("assign", "call")):
                first = tree.parts[0]
                # Which entry's script a call such as `card.effect()` runs is not known here, so it may set anything.
                if first.form == "field" and (tree.form == "call" or first.word == field):
                    return True
                called = tree.form == "call" and procedure_called(names, first.word, passage.source.pack)
                scripts += [each for each in called.scripts.values() if each not in scripts] if called else []
    return False

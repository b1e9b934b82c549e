"""Built-in functions that make, hide and remove live entries, and that ask about an entry's scripts."""

from __future__ import annotations

from rulewright.diagnostics import did_you_mean
from rulewright.lang.arguments import Arguments, any_entry, any_live, field_arguments, skip_arguments
from rulewright.lang.functions import function
from rulewright.lang.runtime import Env
from rulewright.lang.scope import MISTAKE, VARIES, Code, Scope, constant
from rulewright.lang.syntax import Tree
from rulewright.lang.types import CHARACTER, FLAG, NOTHING, TEXT, Form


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

"""Compiles calls of built-in functions, procedures, records and entries' scripts."""

from __future__ import annotations

from collections.abc import Callable, Collection
from typing import Any

from rulewright.diagnostics import did_you_mean
from rulewright.lang import (  # noqa: F401 (importing these fills the table of functions)
    condition_functions,
    creation_functions,
    dice_functions,
    entity_functions,
    event_functions,
    fight_functions,
    list_functions,
    message_functions,
    name_resolution,
    number_functions,
    question_functions,
    stat_functions,
    table_functions,
)
from rulewright.lang.arguments import match_arguments, skip_arguments
from rulewright.lang.dice_formulas import DiceCode
from rulewright.lang.functions import FUNCTIONS, procedure_called
from rulewright.lang.phrases import is_optional
from rulewright.lang.runtime import Env
from rulewright.lang.scope import MISTAKE, Code, Scope
from rulewright.lang.syntax import Tree
from rulewright.lang.types import CHARACTER, NUMBER, Form, Type, fits
from rulewright.lang.vocabulary import Signature


def call(scope: Scope, tree: Tree, hint: Type | None) -> Code:
    callee, arguments = tree.parts[0], tree.parts[1:]
    if callee.form == "field":
        return _entry_script(scope, tree)
    word, names = callee.word, scope.names
    if own := procedure_called(names, word, scope.passage.source.pack):
        if own.signature is None:
            return event_functions.record(scope, tree, word, arguments)
        values, scripts = _arguments(scope, tree, own.signature, arguments), own.scripts
        if values is None:
            return Code(MISTAKE.run, own.signature.returns)

        scope.calls += 1

        def run(env: Env) -> Any:
            game, script = env[0], scripts["effect"]
            return game.counter.call(script, values(env)) if game.counter else script(game, *values(env))

        def formula(env: Env) -> Any:
            counter = env[0].counter
            return counter.call_unrolled(scripts["effect"], values(env)) if counter else run(env)

        return DiceCode(run, formula, rolls=0) if own.signature.returns == NUMBER else Code(run, own.signature.returns)
    if word in FUNCTIONS:
        scope.rolls += word in ("roll", "roll_on")
        given = match_arguments(scope, tree, FUNCTIONS[word].params, arguments)
        return MISTAKE if given is None else FUNCTIONS[word].compile(scope, tree, given)
    help = did_you_mean(word, [*names.entries("procedures"), *FUNCTIONS], "declare it under `procedures`")
    if word in ("hours", "days"):
        help = f"write the time in minutes: `minutes({'24 * ' * (word == 'days')}60 * …)`"
    if word in names.entries("events"):
        help = f"write `announce({word}, …)`"
    scope.error("unknown-name", callee, f"there is no procedure called `{scope.words(callee)}`", help, word)
    return skip_arguments(scope, arguments)


def _arguments(
    scope: Scope, tree: Tree, signature: Signature, arguments: Collection[Tree]
) -> Callable[[Env], list[Any]] | None:
    fields = signature.given
    params = [id + "?" * is_optional(field) for id, field in fields.items()]
    given = match_arguments(scope, tree, params, arguments)
    if given is None:
        return None
    codes = {name: scope.value(tree, fields[name].type) for name, tree in given.items()}
    misfits = [name for name, code in codes.items() if not fits(code.type, fields[name].type)]
    if len(misfits) == 2 and all(fits(codes[a].type, fields[b].type) for a, b in (misfits, misfits[::-1])):
        help = f"the order is `{scope.words(tree.parts[0])}({', '.join(fields)})`"
        scope.error("wrong-type", given[misfits[0]], f"`{misfits[0]}` and `{misfits[1]}` are the wrong way round", help)
        return None
    runs = [(name, scope.convert(code, fields[name].type, given[name]).run) for name, code in codes.items()]
    if list(given) == list(fields):
        in_order = [run for _, run in runs]
        return lambda env: [run(env) for run in in_order]

    def with_defaults(env: Env) -> list[Any]:
        values = {name: run(env) for name, run in runs}
        return [values[id] if id in values else env[0].default(field) for id, field in fields.items()]

    return with_defaults


def _entry_script(scope: Scope, tree: Tree) -> Code:
    callee, arguments = tree.parts[0], tree.parts[1:]
    owner, id = name_resolution.owner_of(scope, callee), callee.word
    kind = scope.names.kind_of(owner.type)
    if kind is None or id not in kind.scripts:
        if owner.type.form != Form.UNKNOWN:
            help = did_you_mean(id, kind.scripts if kind else (), f"write `{id}({scope.words(callee.parts[0])}, …)`")
            scope.error("unknown-field", callee, f"{owner.type} has no script called `{id}`", help, id)
        return skip_arguments(scope, arguments)
    signature = kind.scripts[id]
    values, get, fault = _arguments(scope, tree, signature, arguments), owner.run, scope.fault(callee)
    if values is None:
        return Code(MISTAKE.run, signature.returns)
    user = next((at for at, field in enumerate(signature.given.values()) if field.type == CHARACTER), None)
    if not scope.ruled_out:
        scope.names.fields_read.add((kind.singular, id))

    def run(env: Env) -> Any:
        which = get(env)
        if which is None:
            raise fault(f"there is no {kind.singular} here to run `{id}` of")
        entry, given = env[0].entry_of(kind, which), values(env)
        if entry and id in entry.scripts:
            asked = env[0].attempt.actor if user is None else given[user]
            return entry.scripts[id](env[0], which, *given, *env[0].questions.params(entry, asked))
        return signature.default(env[0], which, *given) if signature.default else signature.returns.empty

    return Code(run, signature.returns)

"""Built-in functions that ask the declared questions, and an entry's `params`."""

from __future__ import annotations

from typing import Any

from rulewright.diagnostics import did_you_mean
from rulewright.lang.arguments import (
    Arguments,
    any_entry,
    compile_arguments,
    named_entry,
    skip_arguments,
)
from rulewright.lang.functions import function
from rulewright.lang.runtime import Env
from rulewright.lang.scope import Code, Scope
from rulewright.lang.syntax import Tree
from rulewright.lang.types import CHARACTER, FLAG, NOTHING, NUMBER, TEXT, Form, ids_in, list_of


@function(
    "ask(who, question, min=, max=, one_of=, default=, prompt=, typed_only=, help=)",
    "Questions",
    "Asks a character or `gm` one of the `questions`, and gives the answer. The rest replace the question's own.",
)
def _ask(scope: Scope, tree: Tree, given: Arguments) -> Code:
    who, found = scope.want(given.pop("who"), CHARACTER).run, named_entry(scope, given.pop("question"), "questions")
    if found is None:
        return skip_arguments(scope, given.values())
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
    runs = compile_arguments(scope, given, types)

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
    who, (code, kind) = scope.want(given["who"], CHARACTER).run, any_entry(scope, given["entry"])
    if kind is None:
        return code

    def run(env: Env) -> None:
        if found := env[0].entry_of(kind, code.run(env)):
            env[0].questions.ask_params(found, who(env))

    return Code(run, NOTHING)


@function(
    "named_in_params(who, entry, kind)",
    "Questions",
    "The entries of one kind that someone's answers to an entry's `params` name, each once, as in "
    "`named_in_params(caster, spell, character)`. It asks the `params`, unless this action already has.",
)
def _named_in_params(scope: Scope, tree: Tree, given: Arguments) -> Code:
    who, (code, kind) = scope.want(given["who"], CHARACTER).run, any_entry(scope, given["entry"])
    word, singulars = scope.words(given["kind"]), scope.names.singulars
    if word not in singulars:
        help = did_you_mean(word, singulars, "write the singular of a kind, such as `character`")
        return scope.error("unknown-type", given["kind"], f"there is no kind called `{word}`", help, word)
    if kind is None:
        return code
    wanted = singulars[word].type

    def run(env: Env) -> tuple[Any, ...]:
        game = env[0]
        entry = game.entry_of(kind, code.run(env))
        if entry is None:
            return ()
        answers = zip(entry.params.values(), game.questions.params(entry, who(env)), strict=True)
        values = [each for field, answer in answers if word in field.type.kinds for each in ids_in(answer)]
        game.spend(len(values) >> 2)
        return tuple(dict.fromkeys(each for each in values if game.is_a(each, wanted)))

    return Code(run, list_of(wanted))

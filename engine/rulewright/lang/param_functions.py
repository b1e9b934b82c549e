"""The built-in function that reads an entry's answers from outside its own scripts."""

from __future__ import annotations

from typing import Any

from rulewright.diagnostics import did_you_mean
from rulewright.lang.functions import Arguments, function, pass_over
from rulewright.lang.runtime import Env
from rulewright.lang.scope import Code, Scope
from rulewright.lang.syntax import Tree
from rulewright.lang.types import CHARACTER, Form, Type, ids_in, list_of


@function(
    "named_in_params(who, entry, kind)",
    "Questions",
    "The entries of one kind that someone's answers to an entry's `params` name, each once, as in "
    "`named_in_params(caster, spell, character)`. It asks the `params`, unless this action already has.",
)
def _named_in_params(scope: Scope, tree: Tree, given: Arguments) -> Code:
    who, code, singulars = scope.want(given["who"], CHARACTER).run, scope.value(given["entry"]), scope.names.singulars
    word = scope.words(given["kind"])
    if word not in singulars:
        help = did_you_mean(word, singulars, "write the singular of a kind, such as `character`")
        scope.error("unknown-type", given["kind"], f"there is no kind called `{word}`", help, word)
        return pass_over(scope, ())
    if code.type.form != Form.ENTRY:
        return scope.convert(code, Type(Form.ENTRY, "entry"), given["entry"])
    get, kind, wanted = code.run, singulars[code.type.name], singulars[word].type

    def run(env: Env) -> tuple[Any, ...]:
        game = env[0]
        entry = game.entry_of(kind, get(env))
        if entry is None:
            return ()
        answers = zip(entry.params.values(), game.questions.params(entry, who(env)), strict=True)
        values = [each for field, answer in answers if word in field.type.kinds for each in ids_in(answer)]
        game.spend(len(values) >> 2)
        return tuple(dict.fromkeys(each for each in values if game.is_a(each, wanted)))

    return Code(run, list_of(wanted))

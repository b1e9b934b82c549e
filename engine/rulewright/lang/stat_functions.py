"""Built-in functions of stats: maps, piles, and values without modifiers."""

from __future__ import annotations

from typing import Any

from rulewright.lang import name_resolution
from rulewright.lang.arguments import Arguments, stat_argument
from rulewright.lang.functions import function
from rulewright.lang.runtime import Env
from rulewright.lang.scope import MISTAKE, Code, Scope
from rulewright.lang.syntax import Tree
from rulewright.lang.types import CHARACTER, NONE, Form, fits, list_of
from rulewright.lang.vocabulary import Field, Kind


@function("keys(map)", "Stats", "The list of those for whom a map holds something other than its default.")
def _keys(scope: Scope, tree: Tree, given: Arguments) -> Code:
    code = scope.value(given["map"])
    if code.type.form == Form.UNKNOWN:
        return MISTAKE
    if code.type.form != Form.MAP:
        help = "declare a map with a type such as `number for each character`"
        return scope.error("wrong-type", given["map"], f"`keys` takes a map, and this is {code.type}", help)
    get = code.run

    def run(env: Env) -> tuple[Any, ...]:
        pairs = get(env) or ()
        env[0].spend(len(pairs) >> 4)
        return tuple([key for key, _ in pairs])

    return Code(run, list_of(code.type.members[0]))


@function("base(stat)", "Stats", "A stat without its modifiers, as in `base(who.might)` or `base(who[skill])`.")
def _base(scope: Scope, tree: Tree, given: Arguments) -> Code:
    stat = given["stat"]
    if stat.form == "index":
        return name_resolution.read_indexed_stat(scope, stat, scope.value(stat.parts[0], CHARACTER), modified=False)
    message = "`base` takes a stat of someone in play"
    found = stat_argument(scope, stat, lambda kind, field: kind.live, message, "write `base(who.stat)`")
    if found is None:
        return MISTAKE
    who, kind, field = found
    if not scope.ruled_out:
        scope.names.fields_read.add((kind.singular, field.id))
    return Code(lambda env: env[0].stats.unmodified(who(env), field), field.type)


@function("draw(pile)", "Dice", "Takes an item at random out of a stat that is a pile, as in `draw(who.deck)`.")
def _draw(scope: Scope, tree: Tree, given: Arguments) -> Code:
    pile = given["pile"]
    is_stat = pile.form == "name" and pile.word in scope.names.kinds["characters"].fields
    help = f"say whose it is: `draw(actor.{pile.word})`" if is_stat else "for any other list, use `pick`"
    found = stat_argument(scope, pile, _is_pile, "`draw` needs a stat of type `pile of …`", help)
    if found is None:
        return MISTAKE
    who, _, field = found
    # An empty pile gives `none`.
    item = field.type.item if fits(NONE, field.type.item) else field.type.item.or_none
    return Code(lambda env: env[0].draw(who(env), field), item)


def _is_pile(kind: Kind, stat: Field) -> bool:
    return kind.live and stat.type.name == "pile" and not stat.derived

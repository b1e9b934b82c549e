"""Tells whether working out an expression can change what happens next.

Whatever is not listed here as harmless is taken to have an effect, so a new form or function is safe by default.
"""

from __future__ import annotations

from collections.abc import Iterable

from rulewright.lang.functions import FUNCTIONS
from rulewright.lang.script import Script
from rulewright.lang.typed_tree import VARIES, TypedNode
from rulewright.lang.types import Form
from rulewright.lang.vocabulary import Field, Vocabulary

_HARMLESS_FORMS = {
    *("passage", "let", "do", "when", "each", "return", "stop"),
    *("name", "number", "text", "constant", "items", "group", "binary", "unary", "within", "choice", "where", "is"),
}
_HARMLESS_FUNCTIONS = {
    *("min", "max", "abs", "numbers", "count", "any", "first", "last", "unique", "reversed", "sum", "lowest"),
    *("highest", "sorted", "each", "either", "look_up", "has", "active", "uses", "sets", "allies", "opponents"),
    *("side_of", "keys", "step"),
}
# These stop the action when they divide by 0.
_DIVISIONS = {"round_down", "round_up", "round_nearest", "remainder"}


def has_effect(node: TypedNode, names: Vocabulary) -> bool:
    """Says whether a part of a script may roll, draw, ask, refuse, fail or write, also in a script that it runs.

    Call it only once every script is compiled.
    """
    waiting, seen = [node], set[Script]()
    while waiting:
        for each in waiting.pop().walk():
            scripts = () if each.ruled_out else _scripts_run_by(each, names)
            if scripts is None:
                return True
            new = set(scripts) - seen
            seen |= new
            waiting += [root for script in new for _, root in script.typed]
    return False


def _scripts_run_by(node: TypedNode, names: Vocabulary) -> Iterable[Script] | None:
    """Gives the scripts that a node may run, or None if the node may have an effect of its own."""
    tree = node.tree
    if tree in names.narrowed or (tree.form == "field" and any(part.type.form == Form.EITHER for part in node.parts)):
        return None
    if tree.form == "dice" and node.type.form == Form.DICE:
        return ()
    if tree.form in _HARMLESS_FORMS or (tree.form == "assign" and tree.parts[0].form == "name"):
        return ()
    if tree.form == "field":
        owners = [kind for part in node.parts for kind in names.kinds_of(part.type)]
        stats = [kind.fields[tree.word] for kind in owners if kind.live and tree.word in kind.fields]
        entries = [entry for kind in owners for entry in kind.entries.values()] if tree.word == "text" else []
        return [entry.scripts["text"] for entry in entries if "text" in entry.scripts] + _scripts_of_stats(stats, names)
    if tree.form == "index":
        fields = names.kinds["characters"].fields
        made = [id for kind in names.kinds.values() if kind.makes_stats for id in kind.entries]
        return _scripts_of_stats([fields[id] for id in made if id in fields], names)
    if tree.form == "call" and tree.parts[0].form == "name":
        return _scripts_called(node, names)
    return None


def _scripts_called(node: TypedNode, names: Vocabulary) -> Iterable[Script] | None:
    word = node.tree.parts[0].word
    if word in FUNCTIONS and word not in _HARMLESS_FUNCTIONS:
        named = any(part.form == "named" for part in node.tree.parts)
        if word not in _DIVISIONS or named or not node.parts or node.parts[-1].value in (VARIES, 0):
            return None
    # A pack's own procedure or record may have the name of a function.
    own = names.procedure_or_record(word)
    if own is None:
        return ()
    fields = own.signature.given if own.signature else own.fields
    return [*own.scripts.values(), *(script for field in fields.values() for script in field.scripts.values())]


def _scripts_of_stats(stats: list[Field], names: Vocabulary) -> list[Script]:
    """Gives the scripts that reading these stats may run."""
    scripts = [stat.scripts[key] for stat in stats for key in ("formula", "min", "max") if key in stat.scripts]
    for stat in (stat for stat in stats if stat.modified):
        modifiers = [modifier for entry in names.all_entries() for modifier in entry.modifiers.get(stat.id, ())]
        scripts += [script for modifier in modifiers for script in (modifier.amount, modifier.test) if script]
    return scripts

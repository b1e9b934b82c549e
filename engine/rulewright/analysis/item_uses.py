"""Finds how far the rules can tell the entries of one kind apart, other than by reading their fields.

The tables here list what is known not to tell two entries apart. Any other form or function that is given such an entry
is taken to do so, which makes the odds slower and never wrong.
"""

from __future__ import annotations

from dataclasses import dataclass, field

from rulewright.lang.functions import FUNCTIONS
from rulewright.lang.script import Script
from rulewright.lang.side_effects import has_effect
from rulewright.lang.typed_tree import VARIES, TypedNode
from rulewright.lang.types import Form, Type
from rulewright.lang.vocabulary import Kind, Vocabulary

# Operations go by their form, their sign or, with brackets, their function. `procedure` is a call of a pack's own.
# These only pass entries on, count them or read their fields.
_PASSING = {
    *("passage", "let", "assign", "do", "each", "return", "field", "group", "items", "choice", "where", "+"),
    *("procedure", "announce()", "count()", "any()", "first()", "last()", "pick()", "reversed()", "each()"),
    *("sum()", "lowest()", "highest()", "sorted()"),
}
# These go by which entry it is, and report that to the counter as they run, where it is known if a draw was merged.
_REPORTING = {"text", "ask()"}
# These report too, unless one side is a constant. Then they tell apart only the entries of the constant.
_COMPARING = {"==", "!=", "in", "not in", "-"}

# A pile is sorted by id. Its order shows in none of these, and in the others only if what they fill is no pile.
_BLIND_TO_ORDER = {"let", "count()", "any()", "sum()", "in", "not in", *_REPORTING}
_GIVING_A_PILE = {"group", "choice", "where", "+", "-"}
_FILLING_A_PILE = {"passage", "return", "procedure", "announce()"}

# With any other script, such as `one_of` or `on_change`, the engine compares the values of a stat.
_PLAIN_STAT_SCRIPTS = {"default", "formula", "min", "max", "check", "on_start", "prompt"}


@dataclass
class ItemUses:
    """What the rules can tell of a kind's entries: every id, their order in a pile, or only the ids in `named`."""

    by_id: bool = False
    by_order: bool = False
    named: set[str] = field(default_factory=set)


def uses_of(kind: Kind, names: Vocabulary, asked: Script | None) -> ItemUses:
    """Looks through every script of the packs, and through `asked`, whose value is the answer."""
    uses = ItemUses(_engine_tells_apart(kind, names) or bool(asked and kind.singular in asked.type.kinds))
    for script in (*names.scripts, *([asked] if asked else [])):
        for _, root in script.typed:
            # The choices of a question are the question's to report.
            for node in root.parts if script.label.endswith(".one_of") else [root]:
                _add_uses(list(node.walk()), kind.singular, names, uses)
    return uses


def _engine_tells_apart(kind: Kind, names: Vocabulary) -> bool:
    if kind.live or kind.held or kind.makes_stats or not kind.declaration:
        return True
    stats = [stat for each in names.kinds.values() if each.live for stat in each.fields.values()]
    stats += [stat for condition in names.entries("conditions").values() for stat in condition.fields.values()]
    return any(
        stat.modified or not stat.scripts.keys() <= _PLAIN_STAT_SCRIPTS
        for stat in stats
        if kind.singular in stat.type.kinds
    )


def _add_uses(nodes: list[TypedNode], singular: str, names: Vocabulary, uses: ItemUses) -> None:
    if not any(singular in node.type.kinds for node in nodes):
        return
    for node in nodes:
        parts = [part for part in node.parts if not part.ruled_out]
        undecided = [part for part in parts if part.type.undecided and part.value is VARIES]
        given = [part for part in parts if singular in part.type.kinds] + undecided
        if not given:
            continue
        operation = operation_of(node, names)
        constant = operation in _COMPARING and any(part.value is not VARIES for part in parts)
        if undecided and operation not in _PASSING and not constant:
            # It cannot report a kind that it does not know.
            uses.by_id = True
        elif operation in _COMPARING:
            for value in (part.value for part in given if part.value is not VARIES):
                uses.named.update(value if isinstance(value, tuple) else [value])
        elif operation not in _PASSING and operation not in _REPORTING:
            uses.by_id = True
        # Among entries of several kinds, only the id says which kind one is.
        types = [node.type, *(type for part in given for type in (part.type, part.wanted) if type)]
        uses.by_id |= any(singular in type.kinds and _is_mixed(type) for type in types)
        uses.by_order |= any(_is_pile(part.type) and _shows_order(node, operation, part, names) for part in given)


def operation_of(node: TypedNode, names: Vocabulary) -> str:
    """Names what a node does, as the tables above do."""
    tree = node.tree
    if tree.form in ("binary", "within"):
        return tree.word
    if tree.form == "assign" and tree.word == "-=":
        return "-"
    if tree.form != "call":
        return tree.form
    callee = tree.parts[0]
    if callee.form == "field" or callee.word not in FUNCTIONS:
        return "procedure"
    shadowed = callee.word in names.entries("procedures") or callee.word in names.entries("records")
    return "function or procedure" if shadowed else f"{callee.word}()"


def _shows_order(node: TypedNode, operation: str, pile: TypedNode, names: Vocabulary) -> bool:
    if operation in ("sum()", "where") and has_effect(node.parts[-1], names):
        return True
    if node.tree.form == "assign":
        return not _is_pile(node.parts[-1].wanted)
    if operation in _GIVING_A_PILE:
        return not _is_pile(node.type)
    if operation in _FILLING_A_PILE:
        return not _is_pile(pile.wanted)
    return operation not in _BLIND_TO_ORDER


def _is_pile(type: Type | None) -> bool:
    return type is not None and type.form == Form.LIST and type.name == "pile"


def _is_mixed(type: Type) -> bool:
    return type.form == Form.EITHER or any(map(_is_mixed, type.members))

"""Finds whether scripts could notice that the cards of an opening hand are dealt late. See `deals`.

Only the uses listed here are safe. Any other makes the average over all deals an estimate, and never wrong.
"""

from __future__ import annotations

from collections.abc import Collection, Iterator

from rulewright.analysis.item_uses import operation_of, uses_of
from rulewright.lang.script import Script
from rulewright.lang.typed_tree import VARIES, TypedNode
from rulewright.lang.vocabulary import Entry, Kind, Vocabulary

_MESSAGES = {"say()", "tell()", "require()", "refuse()"}
_BY_ID = {"==", "!=", "in", "not in", "-", "text"}


def looks_at_piles(
    kind: Kind, deck: str, hand: str, names: Vocabulary, in_use: Collection[Entry], asked: Script | None
) -> bool:
    """Says whether a script may learn what the piles of a kind hold, or compare two cards by their ids.

    Of the actions and tactics, only those `in_use` are looked at.
    """
    uses = uses_of(kind, names, asked)
    if uses.by_id or uses.by_order or uses.named:
        return True
    stats = [stat for each in names.kinds.values() if each.live for stat in each.fields.values()]
    piles = {stat.id for stat in stats if stat.type.name == "pile" and kind.singular in stat.type.kinds}
    used = tuple(f"{entry.section}.{entry.id}." for entry in in_use)
    for script in (*names.scripts, *([asked] if asked else [])):
        if script.label.startswith(("actions.", "tactics.")) and not script.label.startswith(used):
            continue
        for node in (node for _, root in script.typed for node in _outside_messages(root, names)):
            # Some functions, such as `draw`, take a stat and not its value, so the pile is no typed part of them.
            parts = (*node.tree.parts, *(part.tree for part in node.parts))
            given, does = piles & {part.word for part in parts if part.form == "field"}, operation_of(node, names)
            if not (_is_safe(node, does, given, deck, hand, script) if given else _ignores_ids(node, does, kind)):
                return True
    return False


def _outside_messages(node: TypedNode, names: Vocabulary) -> Iterator[TypedNode]:
    """Yields a node and all inside it. Of a message's text, which no script reads back, it yields only the parts."""
    yield node
    for part in node.parts:
        is_message = part.tree.form == "text" and operation_of(node, names) in _MESSAGES
        for each in part.parts if is_message else [part]:
            yield from _outside_messages(each, names)


def _is_safe(node: TypedNode, operation: str, piles: set[str], deck: str, hand: str, script: Script) -> bool:
    """Says whether an operation on some `piles` does the same whichever cards were dealt."""
    if node.tree.form == "assign":
        target = node.tree.parts[0].word
        if target == deck:
            # A reshuffle of the discards. A count that comes to it is stopped, since its deck is nearly empty.
            return node.tree.word == "=" and hand not in piles and node.tree.parts[-1].word in piles - {deck}
        return piles == {target} and node.tree.parts[-1].word != target and (operation != "-" or target == hand)
    if piles == {deck}:
        return operation in ("draw()", "any()")
    if piles != {hand}:
        return False
    if operation == "passage":
        return script.label.endswith(".one_of")
    if operation == "in":
        return node.tree.parts[0].word == "answer"
    return operation in ("any()", "count()") and len(node.parts) == 1


def _ignores_ids(node: TypedNode, operation: str, kind: Kind) -> bool:
    if not any(kind.singular in part.type.kinds for part in node.parts):
        return True
    operation = "text" if node.tree.form == "field" and node.tree.word == "text" else operation
    return operation not in _BY_ID or (operation != "text" and any(part.value is not VARIES for part in node.parts))

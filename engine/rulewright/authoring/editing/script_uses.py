"""Finds where a script names an entry, by what the compiler resolved each name to."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass

from rulewright.diagnostics import Span
from rulewright.lang.functions import FUNCTIONS
from rulewright.lang.script import Passage
from rulewright.lang.syntax_tree import Tree
from rulewright.lang.typed_tree import TypedNode
from rulewright.lang.types import Form, Type
from rulewright.lang.vocabulary import Vocabulary
from rulewright.packs.merging import SHARED_KIND

# Functions such as `ask` and `announce` read the ids of these themselves, so those have no node in the typed tree.
_READ_BY_FUNCTIONS = ("questions", "events", "actions", "tables", "conditions", "stats")


@dataclass(frozen=True)
class SoughtEntry:
    """The entry whose uses are sought, in one set of linked rules."""

    names: Vocabulary
    section: str
    id: str

    @property
    def is_stat(self) -> bool:
        return self.section == "stats" or self.names.kinds[self.section].makes_stats

    def is_of(self, type: Type) -> bool:
        """Returns whether a value of this type can be the entry."""
        if type.form == Form.LIST:
            return self.is_of(type.item)
        if self.section == "tags" and type.form == Form.TAG:
            return True
        return self.names.kinds[self.section].type in (each._replace(maybe=False) for each in type.alternatives)

    def is_field_of(self, type: Type) -> bool:
        owner = "character" if self.is_stat else {"shared": SHARED_KIND, "result": "result"}.get(self.section)
        return any(each.name == owner and each.form != Form.ACTIVE for each in type.alternatives)

    def is_spelt(self, word: str) -> bool:
        """Returns whether a word is the entry's id, or another way to write it in a file or a line."""
        return self.names.kinds[self.section].find(word) == self.id

    def is_copy(self, word: str) -> bool:
        """Returns whether a word is the id that a copy of the entry gets in play, such as `hound_2`."""
        kind = self.names.kinds[self.section]
        return kind.live and word not in kind.entries and bool(re.fullmatch(rf"{re.escape(self.id)}_[0-9]+", word))


def uses_in_script(subject: SoughtEntry, passage: Passage, root: TypedNode) -> Iterator[Span]:
    typed = {(node.tree, node.offset): node for node in root.walk()}
    waiting: list[tuple[Tree, Tree | None, int]] = [(tree, None, offset) for tree, offset in reversed(typed)]
    seen = set()
    while waiting:
        tree, parent, offset = waiting.pop()
        if (tree, offset) not in seen:
            seen.add((tree, offset))
            waiting += [(part, tree, offset) for part in tree.parts]
            nodes = [typed.get((each, offset)) for each in (tree, *tree.parts[:1])]
            if subject.id in tree.word and (start := _start_of_use(subject, tree, parent, *nodes)) is not None:
                yield passage.span_at(offset + start, offset + start + len(subject.id))


def _start_of_use(
    subject: SoughtEntry, tree: Tree, parent: Tree | None, node: TypedNode | None, owner: TypedNode | None = None
) -> int | None:
    id = subject.id
    is_the_entry = node and not node.slot and subject.is_of(node.type) and isinstance(node.value, str)
    if tree.form == "text":
        return tree.start + 1 if node and is_the_entry and node.value == id else None
    if tree.word != id and not (is_the_entry and subject.is_copy(tree.word)):
        return None
    if tree.form == "field":
        is_use = subject.is_field_of(owner.type) if owner else tree.parts[0].word == subject.section
        return tree.end - len(tree.word) if is_use else None
    if tree.form == "named":
        is_use = bool(parent and parent.form == "call" and _is_named_argument(subject, parent.parts[0].word))
    elif node:
        is_whole_kind = subject.section == "kinds" and not node.slot and node.type.form == Form.LIST
        is_use = tree.form == "name" and bool(is_the_entry or is_whole_kind)
    else:
        is_use = parent is not None and _is_untyped_use(subject, tree, parent)
    return tree.start if is_use else None


def _is_named_argument(subject: SoughtEntry, function: str) -> bool:
    if function in subject.names.entries("procedures") or function not in FUNCTIONS:
        return False
    if subject.id in (param.strip("?*") for param in FUNCTIONS[function].params):
        return False
    return subject.is_stat if function == "make" else function == "play" and subject.section == "questions"


def _is_untyped_use(subject: SoughtEntry, tree: Tree, parent: Tree) -> bool:
    is_first = tree is parent.parts[0]
    if parent.form == "call" and is_first:
        return subject.section in ("procedures", "records")
    if parent.form == "field":
        return subject.section == "kinds"
    return parent.form in ("call", "named", "items") and subject.section in _READ_BY_FUNCTIONS

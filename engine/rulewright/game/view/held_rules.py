"""Finds the parts of a campaign's file that are rules for what players hold, such as its spells and its items."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator

from rulewright.lang.vocabulary import Entry, Kind
from rulewright.packs.nodes import Node
from rulewright.packs.rules import Rules

_PRIVATE = re.compile(r"#.*|\btell\s*\(.*")  # a comment, or a private message


def held_rules(rules: Rules, kinds: Iterable[Kind], is_shown: Callable[[Entry], bool]) -> list[Node]:
    """Returns each value of the campaign's own shown entries of these kinds, and of the conditions that they name."""
    packs = {pack.id for pack in rules.choice.packs}

    def own(entries: Iterable[Entry | None]) -> Iterator[Node]:
        for entry in entries:
            if entry and entry.pack not in packs and is_shown(entry):
                for key, node in entry.node.value.items():
                    yield from _values(node) if key != "gm_notes" else ()

    found = list(own(entry for kind in kinds for entry in (kind.declaration, *kind.entries.values())))
    words = {word for node in found for word in re.findall(r"\w+", _PRIVATE.sub("", node.text))}
    return [*found, *own(entry for id, entry in rules.entries("conditions").items() if id in words)]


def _values(node: Node) -> Iterator[Node]:
    yield node
    if isinstance(node.value, dict | list):
        for part in node.value.values() if isinstance(node.value, dict) else node.value:
            yield from _values(part) if part else ()

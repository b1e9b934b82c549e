"""YAML values that know their place in a file."""

from __future__ import annotations

from bisect import bisect_left
from functools import lru_cache
from typing import Any

from rulewright.diagnostics import Source, Span

_LONGEST = 200_000


class Node:
    """A YAML value with its place in a file.

    `value` is a scalar, a list of nodes or a dict of nodes. A scalar's `text` is what its author typed.

    `style` is YAML's (`|`, `>`, a quote, or empty), `flow` for a plain scalar or collection in brackets, or `parts` for
    a script that patches have added to. `key` is the key under which a mapping holds this node. Nodes are shared
    between links, so they are never changed once read.
    """

    __slots__ = ("end", "key", "source", "start", "style", "text", "value")

    def __init__(self, source: Source, start: int, end: int, value: Any, text: str = "", style: str = "") -> None:
        self.source = source
        self.start = start
        self.end = end
        self.value = value
        self.text = text
        self.style = style
        self.key: Node | None = None

    def with_value(self, value: Any, style: str | None = None) -> Node:
        """Returns a copy of this node, at the same place, with another value."""
        text = value if isinstance(value, str) and value != self.value else self.text
        node = Node(self.source, self.start, self.end, value, text, self.style if style is None else style)
        node.key = self.key
        return node

    @property
    def parts(self) -> list[Node | None]:
        """The scripts that this one is made of, in order. None holds the place of a kind's default script."""
        return self.value if self.style == "parts" else [self]

    def with_parts(self, parts: list[Node | None]) -> Node:
        """Returns a script, at the same place as this node, that runs some scripts in turn."""
        node = self.with_value(parts, "parts")
        node.text = node.plain()
        return node

    @property
    def span(self) -> Span:
        return Span(self.source, self.start, self.end)

    @property
    def key_span(self) -> Span:
        return (self.key or self).span

    @property
    def items(self) -> list[Node]:
        """A list's items; a lone scalar counts as a list of one."""
        return self.value if isinstance(self.value, list) else [] if self.value is None else [self]

    @property
    def mapping(self) -> dict[str, Node]:
        return self.value if isinstance(self.value, dict) else {}

    def get(self, key: str) -> Node | None:
        return value.get(key) if isinstance(value := self.value, dict) else None

    def under(self, key: str) -> dict[str, Node]:
        return found.mapping if (found := self.get(key)) else {}

    def text_of(self, key: str, default: str = "") -> str:
        return found.text if (found := self.get(key)) else default

    def texts_of(self, key: str) -> list[str]:
        return [item.text for item in found.items] if (found := self.get(key)) else []

    def plain(self) -> Any:
        value = self.value
        if isinstance(value, dict):
            return {key: node.plain() for key, node in value.items()}
        if self.style == "parts":
            return "\n".join(part.text.rstrip("\n") for part in value if part)
        return [node.plain() for node in value] if isinstance(value, list) else value

    def span_at(self, start: int, end: int) -> Span:
        """Finds a part of a scalar's text in the file, through indents, folds, quotes and escapes."""
        if self.style == "parts":
            for part in filter(None, self.items):
                length = len(part.text.rstrip("\n")) + 1
                if start < length:
                    return part.span_at(start, end)
                start, end = start - length, end - length
        # A script that is past every limit is reported at its start, to spare going through it.
        indexes, offsets = _character_offsets(self) if len(self.text) < _LONGEST else ([0], [self.start] * 2)
        first, last = bisect_left(indexes, start), bisect_left(indexes, end) - 1
        at = offsets[min(first, len(offsets) - 1)]
        return Span(self.source, at, offsets[last] + 1 if last >= first else at)


@lru_cache(maxsize=16)
def _character_offsets(node: Node) -> tuple[list[int], list[int]]:
    """Returns the index of each character that is not white space, its offset in the file, and the end's offset."""
    # YAML only ever adds or drops white space, quotes and backslashes, so the other characters line up.
    raw, at, indexes, offsets = node.source.text, node.start, [], []
    if opener := {"|": "\n", ">": "\n", "'": "'", '"': '"'}.get(node.style):
        at = raw.find(opener, at, node.end) + 1 or at
    elif raw.startswith("&", at):
        at = max(at, raw.find(" ", at, node.end))
    for index, letter in enumerate(node.text):
        if letter in " \t\n":
            continue
        width = 0
        while at < node.end and not width:
            if node.style == '"' and raw[at] == "\\":
                escape = {"x": 4, "u": 6, "U": 10}.get(raw[at + 1], 2)
                at, width = (at + escape, 0) if raw[at + 1] in "nt\n " else (at, escape)
            elif raw[at] == letter:
                width = 2 if letter == node.style == "'" else 1
            else:
                at += 1
        indexes.append(index)
        offsets.append(at if width else node.start)
        at += width
    return indexes, [*offsets, min(at, node.end)]

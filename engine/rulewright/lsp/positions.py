"""Converts between places in a file, in the text of one of its scalars, and in the file's tree of keys."""

from __future__ import annotations

from bisect import bisect_left

from rulewright.diagnostics import Source
from rulewright.lsp.editor_diagnostics import Extent
from rulewright.packs.loader import File
from rulewright.packs.nodes import Node

KeyPath = tuple[str | int, ...]


def offsets_in_file(source: Source, extent: Extent) -> tuple[int, int]:
    def offset(line: int, before: str) -> int:
        starts = source.line_starts
        return min(starts[min(line, len(starts) - 1)] + len(before), len(source.text))

    return offset(extent.line, extent.before), offset(extent.end_line, extent.before_end)


def scalar_at(file: File, offset: int) -> tuple[KeyPath, Node | None]:
    """Returns the keys that lead to an offset, and the text value that stands there. On a key, there is no value."""
    node, key_path = file.root, list[str | int]()
    while node and isinstance(node.value, dict | list):
        children = node.value.items() if isinstance(node.value, dict) else enumerate(node.value)
        inside = (
            (step, child)
            for step, child in children
            if child.key_span.start <= offset < max(child.end, child.start + 1)
        )
        if (found := next(inside, None)) is None:
            return tuple(key_path), None
        key_path.append(found[0])
        node = found[1]
    return tuple(key_path), node if node and node.start <= offset and isinstance(node.value, str) else None


def offsets_in_scalar(node: Node, start: int, end: int) -> tuple[int, int]:
    """Finds a part of a file in a scalar's text. This is the reverse of `Node.span_at`."""
    text = node.text

    def index(offset: int) -> int:
        return bisect_left(range(len(text)), offset, key=lambda at: node.span_at(at, at + 1).start)

    first = len(text) - len(text[index(start) :].lstrip(" \t\n"))
    return first, max(first, len(text[: index(end)].rstrip(" \t\n")))

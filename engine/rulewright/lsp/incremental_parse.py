"""Parses only the entries that an edit touched, since YAML is slow to parse without libyaml, as in a browser."""

from __future__ import annotations

import re
from bisect import bisect_left

from rulewright.diagnostics import Report, Source
from rulewright.packs.loader import File
from rulewright.packs.nodes import Node
from rulewright.packs.reading import MAX_VALUES, read_yaml

# What ties one entry to another, or to the whole document: an anchor, a merge, a directive or a document's mark.
_NOT_LOCAL = re.compile(r"&[\w-]|<<|\n(?:%|---|\.\.\.)")


def reparse(old: File, source: Source) -> Node | None:
    """Returns what `read_yaml` would, given the same file before an edit, when it had no mistakes in its YAML.

    Returns None unless the edit lies among the entries of one section, and brings no mistake in its YAML.
    """
    before, after = old.source.text, source.text
    if not old.root or old.root.style or len(after) > MAX_VALUES or _NOT_LOCAL.search(f"\n{before}\n{after}"):
        return None
    if before == after:
        return _moved(old.root, source, 0)
    first, unchanged_end = _shared_ends(before, after)
    sections = old.root.mapping
    section_starts = [_line_start(node) for node in sections.values()]
    index = bisect_left(section_starts, first) - 1
    name, section = list(sections.items())[index] if index >= 0 else ("", old.root)
    if index < 0 or section.style or not section.mapping:
        return None
    ids = list(section.mapping)
    starts = [*map(_line_start, section.mapping.values()), [*section_starts, len(before)][index + 1]]
    # An edit before an entry's id may add to the entry above it.
    low = bisect_left([node.key_span.start for node in section.mapping.values()], first) - 1
    high = bisect_left(starts, len(before) - unchanged_end + 1)
    high -= high == len(starts) and starts[-1] == len(before)
    if low < 0 or high >= len(starts):
        return None
    growth = len(after) - len(before)
    entries = _parse_entries(source, starts[low], starts[high] + growth, section.mapping[ids[0]].key_span.column)
    if not entries or entries.keys() & {*ids[:low], *ids[high:]}:
        return None
    above = {id: _moved(section.mapping[id], source, 0) for id in ids[:low]}
    below = {id: _moved(section.mapping[id], source, growth) for id in ids[high:]}
    changed = _holding(section, source, above | entries | below)
    values = {
        key: changed if key == name else _moved(node, source, growth * (at > index))
        for at, (key, node) in enumerate(sections.items())
    }
    return _holding(old.root, source, values)


def _shared_ends(before: str, after: str) -> tuple[int, int]:
    """Returns how many characters two texts share at their start, and how many more at their end."""
    most = min(len(before), len(after))
    start = bisect_left(range(most), True, key=lambda at: before[: at + 1] != after[: at + 1])
    return start, bisect_left(range(most - start), True, key=lambda at: before[-at - 1 :] != after[-at - 1 :])


def _line_start(node: Node) -> int:
    return node.source.text.rfind("\n", 0, node.key_span.start) + 1


def _parse_entries(source: Source, start: int, end: int, column: int) -> dict[str, Node] | None:
    """Parses some lines as the entries of a section, whose ids must stand in `column`."""
    header, problems = "section:\n", Report()
    root = read_yaml(Source(source.path, header + source.text[start:end]), problems)
    if not root or len(problems) or len(root.mapping) != 1 or root.mapping["section"].style:
        return None
    entries = root.under("section")
    if any(node.key_span.column != column for node in entries.values()) or re.search(r"(?m)^ *\?", root.source.text):
        return None
    return {id: _moved(node, source, start - len(header)) for id, node in entries.items()}


def _holding(old: Node, source: Source, values: dict[str, Node]) -> Node:
    children = list(values.values())
    node = Node(source, children[0].key_span.start, children[-1].end, values)
    node.key = old.key and _moved(old.key, source, 0)
    return node


def _moved(old: Node, source: Source, by: int) -> Node:
    value = old.value
    if type(value) is dict:
        value = {key: _moved(child, source, by) for key, child in value.items()}
    elif type(value) is list:
        value = [_moved(child, source, by) for child in value]
    node = Node(source, old.start + by, old.end + by, value, old.text, old.style)
    node.key = old.key and _moved(old.key, source, by)
    return node

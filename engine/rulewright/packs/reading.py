"""Bytes to nodes. YAML means what its author sees: the 1.2 core scalars, no duplicate keys, no tags."""

from __future__ import annotations

import re
from pathlib import Path
from typing import Any

import yaml

from rulewright.diagnostics import Report, Source, Span
from rulewright.packs.nodes import Node
from rulewright.packs.yaml_traps import explain

FILE_SIZE = 8_000_000  # bytes; ten thousand spells take three million
NESTING = 40  # the deepest built-in pack has 7 levels
ALIASED = 100_000  # values that the aliases of one file may stand for
NUMBER_LENGTH = 16  # digits; Python takes quadratic time over very long ones

_Loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_WORDS = {
    **dict.fromkeys(("true", "True", "TRUE"), True),
    **dict.fromkeys(("false", "False", "FALSE"), False),
    **dict.fromkeys(("null", "Null", "NULL", "~", ""), None),
}
_NUMBER = re.compile(r"[-+]?[0-9]+(\.[0-9]+)?")


class _Unreadable(Exception):
    def __init__(self, code: str, at: int, message: str, help: str) -> None:
        self.code, self.at, self.message, self.help = code, at, message, help


def decode(data: bytes) -> str | None:
    """The text of a file as users save it, or None if it is in another encoding."""
    from charset_normalizer import from_bytes

    best = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"]).best()
    return None if best is None else str(best)


def read_source(path: Path, shown: str, report: Report) -> Source | None:
    nowhere = Span(Source(shown, ""), 0, 0)
    try:
        if path.stat().st_size > FILE_SIZE:
            report.error("too-large", nowhere, f"this file is over {FILE_SIZE:,} bytes", "split it into several files")
            return None
        text = decode(path.read_bytes())
    except OSError as error:
        report.error("unreadable", nowhere, f"this file cannot be read: {error.strerror}", "check its permissions")
        return None
    if text is None:
        report.error("unreadable", nowhere, "this file is not UTF-8, UTF-16 or Windows-1252 text", "save it as UTF-8")
        return None
    return source_of(shown, text)


def source_of(shown: str, text: str) -> Source:
    return Source(shown, text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n"))


def read_yaml(source: Source, report: Report) -> Node | None:
    """The file's mapping of sections, or None once the reason is reported."""
    try:
        root = _build(source, report)
    except yaml.YAMLError as error:
        report.add(explain(error, source))
        return None
    except _Unreadable as error:
        report.error(error.code, Span(source, error.at, error.at + 1), error.message, error.help)
        return None
    if not isinstance(root.value, dict):
        help = "start a line with the name of a section and a colon, such as `pack:`"
        report.error("wrong-shape", root.span, "a file must be a mapping of sections", help)
        return None
    return root


def _scalar(source: Source, event: Any, in_flow: bool) -> Node:
    text = value = event.value
    if not event.style and not event.tag:
        if text in _WORDS:
            value = _WORDS[text]
        elif text[0] in "+-0123456789" and (number := _NUMBER.fullmatch(text)):
            if len(text) > NUMBER_LENGTH:
                raise _Unreadable("too-large", event.start_mark.index, "this number is too long", "put it in quotes")
            value = float(text) if number[1] else int(text)
    style = event.style or ("flow" if in_flow else "")
    return Node(source, event.start_mark.index, event.end_mark.index, value, text, style)


def _build(source: Source, report: Report) -> Node:
    """Builds straight from the parser's events, which is fast and lets us stop at a limit."""
    root: Node | None = None
    # Each open collection: its node, its children so far, its anchor, and the count of values before it.
    stack: list[tuple[Node, list[Node], str | None, int]] = []
    anchors: dict[str, tuple[Node, int]] = {}
    values = aliased = 0
    event: Any
    for event in yaml.parse(source.text, Loader=_Loader):
        kind, at = event.__class__, event.start_mark.index
        if getattr(event, "tag", None) not in (None, "tag:yaml.org,2002:str"):
            help = "put the value in quotes; in a script, write `not` for `!`"
            raise _Unreadable("yaml-tag", at, "a `!` starts a YAML tag, and packs have none", help)
        if kind is yaml.ScalarEvent:
            node = _scalar(source, event, bool(stack) and stack[-1][0].style == "flow")
            size = 1 + (len(node.text) >> 4)
            values += size
            if event.anchor:
                anchors[event.anchor] = (node, size)
        elif kind is yaml.MappingStartEvent or kind is yaml.SequenceStartEvent:
            if len(stack) >= NESTING:
                raise _Unreadable("too-large", at, f"this is nested over {NESTING} levels deep", "flatten it")
            empty: Any = {} if kind is yaml.MappingStartEvent else []
            stack.append(
                (Node(source, at, at, empty, "", "flow" if event.flow_style else ""), [], event.anchor, values)
            )
            values += 1
            continue
        elif kind is yaml.MappingEndEvent or kind is yaml.SequenceEndEvent:
            node, children, anchor, before = stack.pop()
            node.end = event.end_mark.index if node.style or not children else max(node.start, children[-1].end)
            node.value = _mapping(children, report) if kind is yaml.MappingEndEvent else children
            if anchor:
                anchors[anchor] = (node, values - before)
        elif kind is yaml.AliasEvent:
            if event.anchor not in anchors:
                help = f"mark a value above with `&{event.anchor}`, or put this text in quotes"
                raise _Unreadable("yaml-syntax", at, f"`*{event.anchor}` stands for no earlier value", help)
            node, size = anchors[event.anchor]
            node, values, aliased = node.holding(node.value), values + size, aliased + size
            if aliased > ALIASED or len(stack) + _depth(node) > NESTING:
                raise _Unreadable("too-large", at, "these aliases stand for too much", "use `like` instead")
        else:
            continue
        if stack:
            stack[-1][1].append(node)
        elif root is None or root.value is None:
            root = node
        elif node.value is not None:
            help = "remove the `---` above, or move the rest to a file of its own"
            raise _Unreadable("yaml-syntax", node.start, "a second document starts here", help)
    return Node(source, 0, 0, {}) if root is None or root.value is None else root


def _depth(node: Node) -> int:
    children = node.value.values() if isinstance(node.value, dict) else node.value
    return 1 + max(map(_depth, children), default=0) if isinstance(node.value, dict | list) else 0


def _mapping(children: list[Node], report: Report) -> dict[str, Node]:
    own: dict[str, Node] = {}
    merged: dict[str, Node] = {}
    for key, value in zip(children[::2], children[1::2], strict=True):
        if isinstance(key.value, dict | list):
            help = "put the text in quotes, since it starts with a bracket"
            raise _Unreadable("yaml-syntax", key.start, "a key must be a plain word", help)
        if key.text == "<<" and key.style in ("", "flow"):
            if not all(isinstance(each.value, dict) for each in value.items):
                raise _Unreadable("yaml-syntax", key.start, "`<<` merges mappings only", "give it an alias of one")
            for each in value.items:
                merged = each.value | merged
        elif key.text in own:
            message = f"`{key.text}` is given twice; it is also on line {own[key.text].key_span.line}"
            report.error("duplicate-key", key.span, message, "keep one of the two, or merge them")
        else:
            value.key = key
            own[key.text] = value
    return merged | own if merged else own

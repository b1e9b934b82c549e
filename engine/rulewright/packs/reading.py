"""Reads a file's bytes into nodes.

YAML means what its author sees: the 1.2 core scalars, no duplicate keys, no tags.
"""

from __future__ import annotations

import re
import stat
from pathlib import Path
from typing import Any

import yaml

from rulewright.diagnostics import Report, Source, Span
from rulewright.diagnostics.suppression import suppress_words_in
from rulewright.packs import editor_mistakes, yaml_pitfalls
from rulewright.packs.nodes import Node
from rulewright.packs.python_yaml import YamlLoader
from rulewright.packs.yaml_errors import YamlSyntaxError, explain, unquoted_range

FILE_SIZE = 8_000_000  # bytes; ten thousand entries with scripts take four million
MAX_VALUES = 300_000  # in one file; each takes a few hundred bytes of memory
MAX_ERRORS = 1_000  # that the reader reports in one file
MAX_NESTING = 40  # the deepest built-in pack has 7 levels
MAX_ALIASED = 100_000  # values that the aliases of one file may stand for
NUMBER_LENGTH = 16  # digits; Python takes quadratic time over very long ones

_WORDS = {
    **dict.fromkeys(("true", "True", "TRUE"), True),
    **dict.fromkeys(("false", "False", "FALSE"), False),
    **dict.fromkeys(("null", "Null", "NULL", "~", ""), None),
}
_ENDS = (yaml.MappingEndEvent, yaml.SequenceEndEvent)
_NUMBER = re.compile(r"[-+]?[0-9]+(\.[0-9]+)?")


def decode(data: bytes) -> str | None:
    """Decodes a file as users save it. Returns None if it is in another encoding."""
    from charset_normalizer import from_bytes

    readings = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"])
    # The library ranks readings by how tidy they look, and can prefer a garbled euro sign to the real one.
    best = min(readings, key=lambda each: "utf_8" not in each.could_be_from_charset, default=None)
    return None if best is None else str(best)


def read_source(path: Path, shown: str, report: Report) -> Source | None:
    nowhere = Span(Source(shown, ""), 0, 0)
    try:
        if not stat.S_ISREG(path.stat().st_mode):
            report.error("unreadable", nowhere, "this is not an ordinary file", "put a YAML file in its place")
            return None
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
    """Parses a file into its mapping of sections. Returns None once the reason is reported."""
    if source.text.startswith(editor_mistakes.RICH_TEXT_START):
        editor_mistakes.report_rich_text(source, report)
        return None
    found = Report()
    try:
        root = _NodeBuilder(source, found).build()
    except (yaml.YAMLError, YamlSyntaxError) as error:
        why = error if isinstance(error, YamlSyntaxError) else explain(error, source)
        span = Span(source, min(why.at, len(source.text)), min(why.at + why.length, len(source.text)))
        report.error(
            why.code, span, why.message, why.help, hides=[suppress_words_in(Span(source, 0, len(source.text)))]
        )
        return None
    report.extend(found)
    if not isinstance(root.value, dict):
        help = "start a line with the name of a section and a colon, such as `pack:`"
        report.error(
            "wrong-value", root.span, "a file must be a mapping of sections", help, hides=[suppress_words_in(root.span)]
        )
        return None
    return root


class _NodeBuilder:
    """Builds nodes straight from the YAML parser's events, which is fast and lets us stop at a limit."""

    def __init__(self, source: Source, report: Report) -> None:
        self.source, self.report = source, report
        # Each anchor's node, and how many values it stands for.
        self.anchors: dict[str, tuple[Node, int]] = {}
        self.values = self.aliased = 0
        self.next_event: Any = YamlLoader(yaml_pitfalls.with_plain_spaces(source, report)).get_event

    def build(self) -> Node:
        root = None
        while event := self.next_event():
            if isinstance(event, yaml.NodeEvent) and (node := self._node(event, 0, False)).value is not None:
                if root:
                    help = "remove the `---` above, or move the rest to a file of its own"
                    raise YamlSyntaxError("yaml-syntax", node.start, "a second document starts here", help)
                root = node
        return root or Node(self.source, 0, 0, {})

    def _node(self, event: Any, depth: int, in_flow: bool) -> Node:
        kind, at, before = type(event), event.start_mark.index, self.values
        if kind is yaml.AliasEvent:
            return self._alias(event.anchor, at, depth)
        if event.tag and event.tag != "tag:yaml.org,2002:str":
            if self.source.text.startswith("!=", at):
                raise unquoted_range(self.source.text, at)
            quotes = yaml_pitfalls.quotes_for(yaml_pitfalls.rest_of_line(self.source.text, at))
            help = f"put the value in {quotes}; in a script, write `not` for `!`"
            raise YamlSyntaxError("yaml-tag", at, "a `!` starts a YAML tag, and packs have none", help)
        self.values += 1
        if self.values > MAX_VALUES + self.aliased:
            raise YamlSyntaxError(
                "too-large", at, f"this file holds over {MAX_VALUES:,} values", "split it into several files"
            )
        node = self._scalar(event, at, in_flow) if kind is yaml.ScalarEvent else self._collection(event, at, depth)
        if event.anchor:
            self.anchors[event.anchor] = (node, self.values - before + (node.end - at) // 16)
        return node

    def _scalar(self, event: Any, at: int, in_flow: bool) -> Node:
        text, end = event.value, event.end_mark.index
        if event.style or event.tag:
            if event.style == ">" and not text and self.source.text[at + 1 : at + 2].isdigit():
                raise unquoted_range(self.source.text, at)
            return Node(self.source, at, end, text, text, event.style or "")
        node = Node(self.source, at, end, _WORDS.get(text, text), text, "flow" if in_flow else "")
        if text[:1] in "+-0123456789" and (number := _NUMBER.fullmatch(text)):
            if len(text) > NUMBER_LENGTH:
                help = "write a smaller number; if it is text, put it in quotes"
                raise YamlSyntaxError("too-large", at, f"this number has over {NUMBER_LENGTH} digits", help, len(text))
            node.value = float(text) if number[1] else int(text)
        elif text and self.source.text[end : end + 1] == " ":
            yaml_pitfalls.report_cut_by_hash(node, self.report)
        return node

    def _collection(self, opening: Any, at: int, depth: int) -> Node:
        if depth >= MAX_NESTING:
            raise YamlSyntaxError("too-large", at, f"this is nested over {MAX_NESTING} levels deep", "flatten it")
        children, flow = [], opening.flow_style
        while type(event := self.next_event()) not in _ENDS:
            children.append(self._node(event, depth + 1, flow))
        end = event.end_mark.index if flow or not children else max(at, children[-1].end)
        value: Any = children
        if type(event) is yaml.MappingEndEvent:
            value = _mapping(
                yaml_pitfalls.repair_flow_pairs(children, self.report) if flow else children, depth, self.report
            )
        elif flow:
            value = yaml_pitfalls.repair_flow_items(children, self.report)
        return Node(self.source, at, end, value, "", "flow" if flow else "")

    def _alias(self, anchor: str, at: int, depth: int) -> Node:
        if anchor not in self.anchors:
            help = f"put this text in quotes, or mark a value above with `&{anchor}`"
            raise YamlSyntaxError("yaml-syntax", at, f"`*{anchor}` stands for no earlier value", help, len(anchor) + 1)
        node, size = self.anchors[anchor]
        self.values, self.aliased = self.values + size, self.aliased + size
        if self.aliased > MAX_ALIASED or depth + _depth(node) > MAX_NESTING:
            raise YamlSyntaxError("too-large", at, "these aliases stand for too much", "use `like` instead")
        return node.with_value(node.value)


def _depth(node: Node) -> int:
    children = node.value.values() if isinstance(node.value, dict) else node.value
    return 1 + max(map(_depth, children), default=0) if isinstance(node.value, dict | list) else 0


def _mapping(children: list[Node], depth: int, report: Report) -> dict[str, Node]:
    own: dict[str, Node] = {}
    merged: dict[str, Node] = {}
    for key, value in zip(children[::2], children[1::2], strict=True):
        if report.error_count > MAX_ERRORS:
            help = "it may not be meant as a pack: list it under `exclude`"
            raise YamlSyntaxError(
                "too-large", key.start, f"this file has over {MAX_ERRORS:,} mistakes in its YAML", help
            )
        if isinstance(key.value, dict | list):
            help = "put the text in quotes, since it starts with a bracket"
            raise YamlSyntaxError("yaml-syntax", key.start, "a key must be a plain word", help)
        if " " in key.text or "(" in key.text:
            yaml_pitfalls.report_cut_by_colon(key, value, report)
        if key.text == "<<" and key.style in ("", "flow"):
            if not all(isinstance(each.value, dict) for each in value.items):
                raise YamlSyntaxError("yaml-syntax", key.start, "`<<` merges mappings only", "give it an alias of one")
            for each in value.items:
                merged = each.value | merged
        elif first := own.get(key.text):
            message = f"`{key.text}` is given twice; it is also on line {first.key_span.line}"
            report.error("duplicate-key", key.span, message, "keep one of the two, or merge them")
            # Both halves of a section are meant, so both are checked.
            for id, entry in value.mapping.items() if depth == 0 else ():
                first.mapping.setdefault(id, entry)
        else:
            value.key = key
            own[key.text] = value
    return merged | own if merged else own

"""Finds where each key, dash and value of a YAML text starts and ends.

The loader's nodes say what a file means: an alias there has the place of its anchor, and merged keys look like a
mapping's own. An edit needs the text as it is written.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import yaml

from rulewright.diagnostics import Report, Source
from rulewright.packs.python_yaml import YamlLoader
from rulewright.packs.yaml_pitfalls import with_plain_spaces

Key = str | int
KeyPath = tuple[Key, ...]
_ENDS = (yaml.MappingEndEvent, yaml.SequenceEndEvent)
_BLANK = re.compile(r"(?:\s|#[^\n]*)*+")
_ANCHOR_AND_TAG = re.compile(r"(?:[&!][^\s,\]}]*+ *+)*+")


@dataclass(eq=False)
class Written:
    """A value as it is written. `form` is `scalar`, `alias`, `mapping` or `list`, and `style` is as a Node's.

    It starts at its anchor, if it has one, and `body` is the offset of what follows that.
    """

    form: str
    start: int
    body: int
    end: int
    style: str = ""
    anchor: str = ""
    items: list[Item] = field(default_factory=list)

    @property
    def is_block(self) -> bool:
        """Whether it takes whole lines, below its key."""
        return self.style in ("|", ">") or (bool(self.items) and self.style != "flow")

    def find(self, key: Key) -> Item | None:
        return next((item for item in self.items if item.key == key), None)

    def walk(self) -> Iterator[Written]:
        yield self
        for item in self.items:
            yield from item.value.walk()


@dataclass(eq=False)
class Item:
    """A key and its value, or an item of a list. `after_mark` is the offset after the colon or the dash."""

    key: Key
    start: int
    key_end: int
    after_mark: int
    value: Written
    parent: Written


def read_layout(text: str) -> Written:
    """Parses a text that is known to be YAML. A text with no value gives an empty mapping at its end."""
    events = YamlLoader(with_plain_spaces(Source("", text), Report())).get_event
    while event := events():
        if isinstance(event, yaml.NodeEvent) and (root := _written(text, event, events)).form == "mapping":
            return root
    return Written("mapping", len(text), len(text), len(text))


def _skip(pattern: re.Pattern[str], text: str, at: int) -> int:
    return found.end() if (found := pattern.match(text, at)) else at


def _written(text: str, event: Any, events: Any) -> Written:
    start, end = event.start_mark.index, event.end_mark.index
    if isinstance(event, yaml.AliasEvent):
        return Written("alias", start, start, end, anchor=event.anchor or "")
    body = _skip(_BLANK, text, _skip(_ANCHOR_AND_TAG, text, start)) if event.anchor or event.tag else start
    if isinstance(event, yaml.ScalarEvent):
        if event.style in ("|", ">"):
            keeps_empty_lines = "+" in text[body : body + 3]
            end = start + len(text[start:end].removesuffix("\n") if keeps_empty_lines else text[start:end].rstrip("\n"))
        return Written("scalar", start, min(body, end), end, event.style or "", event.anchor or "")
    form = "mapping" if isinstance(event, yaml.MappingStartEvent) else "list"
    written = Written(form, start, body, body, "flow" if event.flow_style else "", event.anchor or "")
    while type(event := events()) not in _ENDS:
        if form == "mapping":
            key, at, key_end = getattr(event, "value", ""), event.start_mark.index, event.end_mark.index
            mark, event = _skip(_BLANK, text, key_end), events()
            after_mark = mark + 1 if text.startswith(":", mark) else key_end
        else:
            key = len(written.items)
            at = key_end = event.start_mark.index if written.style else _skip(_BLANK, text, written.end)
            after_mark = at if written.style else at + 1
        value = _written(text, event, events)
        if value.start == value.end:
            value.start = value.body = value.end = after_mark
        written.items.append(Item(key, at, key_end, after_mark, value, written))
        written.end = value.end
    if written.style and text[body] in "[{":
        written.end = event.end_mark.index
    return written


def line_start(text: str, at: int) -> int:
    return text.rfind("\n", 0, at) + 1


def line_end(text: str, at: int) -> int:
    return len(text) if (end := text.find("\n", at)) < 0 else end


def column(text: str, at: int) -> int:
    return at - line_start(text, at)


def starts_its_line(text: str, at: int) -> bool:
    return not text[line_start(text, at) : at].strip()


def start_with_comments(text: str, item: Item) -> int:
    """Returns the start of the comment lines that stand directly above an item, or else of the item's own line."""
    index = item.parent.items.index(item)
    limit = item.parent.items[index - 1].value.end if index else 0
    start, indent = line_start(text, item.start), " " * column(text, item.start)
    while start > limit and (above := line_start(text, start - 1)) >= limit and text.startswith(indent + "#", above):
        start = above
    return start


def end_with_comments(text: str, item: Item) -> int:
    """Returns the end of an item's last line, or of the last comment that is indented below it."""
    below = re.compile(rf"(?:\n\s*?(?<=\n) {{{column(text, item.start) + 1},}}#[^\n]*)*")
    return _skip(below, text, line_end(text, item.value.end))

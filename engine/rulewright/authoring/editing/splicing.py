"""Replaces, inserts and cuts one item of a YAML text. Each function returns the new text."""

from __future__ import annotations

import re
from typing import Any

from rulewright.authoring.editing.file_style import FileStyle, key_text
from rulewright.authoring.editing.layout import (
    Item,
    Key,
    Written,
    column,
    end_with_comments,
    line_end,
    line_start,
    start_with_comments,
    starts_its_line,
)
from rulewright.packs.writing import inline_yaml

_COMMENT = re.compile(r"[ \t]*#[^\n]*")
_LINES_WITHOUT_A_VALUE = re.compile(r"(?:\n[ \t]*(?:#[^\n]*)?(?=\n|\Z))*")


def replace(text: str, item: Item, value: Any, file_style: FileStyle, style: str) -> str:
    """Replaces an item's value, and keeps its anchor and the comments beside it."""
    old = item.value
    if item.parent.style == "flow":
        gap = "" if old.body < old.end or old.anchor else " " if item.after_mark > item.key_end else ": "
        gap = " " if old.body == old.end and old.anchor else gap
        return text[: old.body] + gap + _in_brackets(value, style) + text[old.end :]
    indent, end = column(text, item.start), line_end(text, old.end)
    comments = _comments_beside(text, item, end)
    if comments and not style and isinstance(value, str) and re.search("[\"']", value):
        # The reader takes a comment after an open quote for the rest of a script.
        style = "'"
    new = file_style.after_mark(value, indent, isinstance(item.key, int), style)
    if "\n" not in new and not old.is_block and old.body < old.end:
        return text[: old.body] + new[1:] + text[old.end :]
    if isinstance(item.key, int) and isinstance(value, dict | list) and (comments or old.anchor) and "\n" in new:
        new = f"\n{' ' * (indent + 1)}{new}"
    anchor = f" &{old.anchor}" if old.anchor and old.form != "alias" else ""
    return _with_comments(text, item, anchor + new, comments, end)


def _comments_beside(text: str, item: Item, end: int) -> list[str]:
    """Returns the comments before an item's value, on the line of its `|`, and after it as far as `end`."""
    value = item.value
    header = text[value.body : line_end(text, value.body)] if value.style in ("|", ">") else ""
    return _COMMENT.findall("\n".join([text[item.after_mark : value.body], header, text[value.end : end]]))


def _with_comments(text: str, item: Item, new: str, comments: list[str], end: int) -> str:
    """Puts `new` after an item's colon or dash. One comment goes on its first line, and any others above it."""
    indent, above = column(text, item.start), line_start(text, item.start)
    first, newline, rest = new.partition("\n")
    beside = "".join(each if each[0] != "#" else f" {each}" for each in comments[:1])
    others = "".join(f"{' ' * indent}{each.strip()}\n" for each in comments[1:])
    after = _outdent_comments(text[end:], indent) if rest else text[end:]
    return text[:above] + others + text[above : item.after_mark] + first + beside + newline + rest + (after or "\n")


def _outdent_comments(text: str, indent: int) -> str:
    """Outdents the comments that a text starts with, which a `|` above them would take for its own lines."""
    lines = found[0] if (found := _LINES_WITHOUT_A_VALUE.match(text)) else ""
    return re.sub(rf"\n {{{indent + 1},}}", "\n" + " " * indent, lines) + text[len(lines) :]


def _in_brackets(value: Any, style: str = "") -> str:
    return inline_yaml(value, in_brackets=True, quote=style if style in ("'", '"') else "")


def insert(text: str, parent: Written, index: int, key: Key, value: Any, file_style: FileStyle, spaced: bool) -> str:
    """Inserts an item before the one at `index`. `spaced` asks for an empty line where no neighbours show the way."""
    if parent.style == "flow":
        return _insert_in_brackets(text, parent, index, key, value)
    if not parent.items:
        return text + "\n" * (text[-1:] not in "\n") + file_style.item(key, value, 0) + "\n"
    neighbour = parent.items[max(0, index - 1)]
    indent = column(text, neighbour.start)
    in_brackets = neighbour.value.style == "flow" and neighbour.value.form == "mapping" and neighbour.value.items
    new = file_style.item(key, value, indent, "flow" if in_brackets and isinstance(value, dict) else "")
    return insert_lines(text, parent, index, " " * indent + new, spaced)


def insert_lines(text: str, parent: Written, index: int, lines: str, spaced: bool) -> str:
    neighbour = parent.items[max(0, index - 1)]
    if len(parent.items) > 1:
        last_gap = text[parent.items[-2].value.end : parent.items[-1].start]
        spaced = bool(re.search(r"\n *\n", last_gap)) and (spaced or parent.items[-1].value.is_block)
    gap = "\n\n" if spaced and (neighbour.value.is_block or len(parent.items) > 1) else "\n"
    indent = column(text, neighbour.start)
    if index == 0 and starts_its_line(text, neighbour.start):
        at = start_with_comments(text, neighbour)
        return text[:at] + lines + gap + text[at:]
    if index == 0:
        return text[: neighbour.start] + lines.lstrip() + gap + " " * indent + text[neighbour.start :]
    at, last = end_with_comments(text, neighbour), list(neighbour.value.walk())[-1]
    before, header = text[:at], text[last.body : line_end(text, last.body)].partition("#")[0]
    if last.style in ("|", ">") and "+" in header:
        gap = "\n"
    elif last.style in ("|", ">") and last.end == len(text) and "-" not in header:
        # The text had no line end, since the file had none.
        before = before[: last.body + 1] + "-" + before[last.body + 1 :]
    return before + gap + lines + (_outdent_comments(text[at:], indent) or "\n")


def _insert_in_brackets(text: str, parent: Written, index: int, key: Key, value: Any) -> str:
    new = _in_brackets(value) if isinstance(key, int) else f"{key_text(key)}: {_in_brackets(value)}"
    if not parent.items:
        return text[: parent.body + 1] + new + text[parent.body + 1 :]
    last = parent.items[-1]
    one_a_line = all(starts_its_line(text, item.start) for item in parent.items)
    gap = "\n" + " " * column(text, last.start) if one_a_line else " "
    if index < len(parent.items):
        at = parent.items[index].start
        return f"{text[:at]}{new},{gap}{text[at:]}"
    at = last.value.end
    if one_a_line and (rest := re.fullmatch(r"(,?)(\s+#.*)", text[at : line_end(text, at)])):
        return f"{text[:at]},{rest[2]}{gap}{new}{rest[1]}{text[at + rest.end() :]}"
    return f"{text[:at]}{' ' * (text[at - 1] == ':')},{gap}{new}{text[at:]}"


def cut(text: str, item: Item, with_comments: bool) -> str:
    """Cuts an item out. The comments above and beside it stay, unless `with_comments` is set."""
    if item.parent.style == "flow":
        return _cut_in_brackets(text, item)
    indent = column(text, item.start)
    end = end_with_comments(text, item) if with_comments else line_end(text, item.value.end)
    comments = [] if with_comments else _comments_beside(text, item, end)
    kept = "".join(f"\n{' ' * indent}{each.strip()}" for each in comments)
    after = kept + _outdent_comments(text[end:], indent)
    if not starts_its_line(text, item.start):
        return text[: item.start] + after.lstrip()
    before = text[: start_with_comments(text, item) if with_comments else line_start(text, item.start)]
    after = after.removeprefix("\n")
    is_first, is_last = item is item.parent.items[0], item is item.parent.items[-1]
    if before.endswith("\n\n") and not kept and (is_last or after.startswith("\n")):
        before = before[:-1]
    elif is_first and not is_last:
        after = after.removeprefix("\n")
    return before + after


def _cut_in_brackets(text: str, item: Item) -> str:
    start, end, index = item.start, item.value.end, item.parent.items.index(item)
    if comma := re.compile(r"((?:\s|#[^\n]*)*+), *").match(text, end):
        after = (comma[1] if "#" in comma[1] else "") + text[comma.end() :]
        if after.startswith("\n"):
            return text[:start].rstrip(" ").removesuffix("\n") + after
        return text[:start] + " " * after.startswith("#") + after
    if index and "#" not in text[item.parent.items[index - 1].value.end : start]:
        start = item.parent.items[index - 1].value.end
        return text[:start] + " " * (text[start - 1] == ":") + text[end:]
    return text[:start] + text[end:]


def without_brackets(text: str, written: Written, holder: Item | None, file_style: FileStyle) -> str:
    """Rewrites a `{…}` or `[…]` with one item a line. Its values keep their spelling, and its comments stay."""
    is_list = written.form == "list"
    step = 2 if holder and isinstance(holder.key, int) else file_style.list_step if is_list else file_style.step
    indent = column(text, holder.start) + step if holder else 0
    margin, lines, at = "\n" + " " * indent, "", written.body
    for item in written.items:
        value = item.value
        for comment in _COMMENT.finditer(text, at, value.start):
            is_beside = lines and not starts_its_line(text, comment.end() - len(comment[0].lstrip()))
            lines += f"  {comment[0].strip()}" if is_beside else margin + comment[0].strip()
        spelling = re.sub(r"\n *(?=[^\n])", margin + "  ", text[value.start : value.end])
        mark = "-" if is_list else text[item.start : item.key_end] + ":"
        lines, at = lines + f"{margin}{mark} {spelling}".rstrip(" "), value.end
    for index, each in enumerate(_COMMENT.findall(text, at, written.end)):
        lines += (margin if index else "  ") + each.strip()
    if holder is None:
        return text[: written.body] + lines.lstrip() + text[written.end :]
    end = line_end(text, written.end)
    comments = _COMMENT.findall(text[holder.after_mark : written.body] + "\n" + text[written.end : end])
    if written.anchor:
        lines = f" &{written.anchor}{lines}"
    elif isinstance(holder.key, int) and not comments and not lines.lstrip().startswith("#"):
        lines = " " + lines.lstrip()
    return _with_comments(text, holder, lines, comments, end)

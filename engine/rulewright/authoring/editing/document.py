"""Edits a YAML text in place by the paths of its values, and checks that the result reads as intended."""

from __future__ import annotations

import json
import re
from collections.abc import Callable
from functools import lru_cache
from typing import Any

from rulewright.authoring.editing import splicing
from rulewright.authoring.editing.file_style import FileStyle, key_text, needs_lines
from rulewright.authoring.editing.layout import (
    Item,
    Key,
    KeyPath,
    Written,
    end_with_comments,
    read_layout,
    start_with_comments,
)
from rulewright.authoring.editing.values import ABSENT, EditRefused, same, value_at, with_value
from rulewright.diagnostics import Diagnostic, Report, Source
from rulewright.packs.reading import read_yaml
from rulewright.packs.writing import inline_yaml

_layout = lru_cache(maxsize=4)(read_layout)


@lru_cache(maxsize=4)
def _read(text: str) -> tuple[Any, list[Diagnostic]]:
    report = Report()
    root = read_yaml(Source("", text), report)
    return root.plain() if root else None, report.errors


def not_yaml(name: str, error: Diagnostic) -> EditRefused:
    where = f"line {error.line}, column {error.column}"
    message = f"`{name}` has a mistake at {where}, so it cannot be changed here: {error.message}; {error.help}."
    return EditRefused(message)


class YamlDocument:
    """A YAML text that is being edited. Whatever an edit does not touch stays as it is, byte for byte.

    A change inside a value with an anchor reaches its aliases too, as its author meant. A change to an alias, or to
    a merged key, writes the value out there. Every method raises EditRefused rather than spoil the text.
    """

    def __init__(self, text: str, name: str = "", style: FileStyle | None = None) -> None:
        self.text, self.name = text, name
        if self.value is None:
            raise not_yaml(name, _read(text)[1][0])
        self.style = style or FileStyle.of(text, _layout(text))

    @property
    def value(self) -> Any:
        return _read(self.text)[0]

    def get(self, path: KeyPath) -> Any:
        return value_at(self.value, path)

    def set(self, path: KeyPath, value: Any) -> None:
        """Sets a value, and makes the mappings that lead to it. The index after a list's last adds an item."""
        value = json.loads(json.dumps(value))
        self._checked(path, value, lambda: self._set(path, value))

    def remove(self, path: KeyPath, with_comments: bool = False) -> None:
        if self.get(path) is not ABSENT:
            self._checked(path, ABSENT, lambda: self._remove(path, with_comments))

    def remove_with_empty_parents(self, path: KeyPath, keep: int = 0, with_comments: bool = False) -> None:
        """Removes a value, and each mapping or list that this leaves empty, but for the first `keep` of the path."""
        if self.get(path) is not ABSENT:
            self.remove(path, with_comments)
            while len(path := path[:-1]) > keep and not self.get(path):
                self.remove(path)

    def duplicate(self, path: KeyPath, key: str) -> None:
        """Writes a key's value again below it, with its comments, under another key."""

        def write() -> None:
            trail, text = self._trail(path), self.text
            if len(trail) < len(path) or trail[-1].parent.style == "flow":
                self._set((*path[:-1], key), self.get(path))
                return
            item = trail[-1]
            lines, at = text[start_with_comments(text, item) : item.start] + key_text(key), item.key_end
            for each in item.value.walk():
                if each.anchor and each.form != "alias":
                    start = text.index(f"&{each.anchor}", each.start)
                    lines, at = lines + text[at:start].removesuffix(" "), start + len(each.anchor) + 1
            lines += text[at : end_with_comments(text, item)]
            self.text = splicing.insert_lines(text, item.parent, item.parent.items.index(item) + 1, lines, True)

        self._checked((*path[:-1], key), self.get(path), write)

    def _checked(self, path: KeyPath, value: Any, change: Callable[[], None]) -> None:
        before, errors = self.text, _read(self.text)[1]
        expected, has_aliases = with_value(self.value, path, value), bool(self._aliases())
        try:
            change()
            self._refuse_if_unreadable()
            if has_aliases:
                is_right = value is ABSENT or same(self.get(path), value)
            else:
                is_right = same(self.value, expected, ordered=False)
            if not is_right or len(_read(self.text)[1]) > len(errors):
                raise not_yaml(self.name, errors[0]) if errors else self._cannot_write()
        except EditRefused:
            self.text = before
            raise

    def _refuse_if_unreadable(self) -> None:
        values, errors = _read(self.text)
        if values is None and errors[0].code == "too-large":
            raise EditRefused(f"This cannot be written: {errors[0].message}; {errors[0].help}.")
        if values is None:
            raise self._cannot_write()

    def _cannot_write(self) -> EditRefused:
        return EditRefused(f"This cannot be written into `{self.name}` as it is laid out. Change it in that file.")

    def _aliases(self) -> list[Item]:
        items = (item for each in _layout(self.text).walk() for item in each.items)
        return sorted((item for item in items if item.value.form == "alias"), key=lambda item: item.start)

    def _trail(self, path: KeyPath) -> list[Item]:
        """Returns the items that lead along a path, as far as it is written out."""
        self._refuse_if_unreadable()
        trail, written = [], _layout(self.text)
        for key in path:
            if (item := written.find(str(key) if written.form == "mapping" else key)) is None:
                break
            trail.append(item)
            written = item.value
        return trail

    def _set(self, path: KeyPath, value: Any) -> None:
        trail = self._trail(path)
        written, old = trail[-1].value if trail else _layout(self.text), self.get(path[: len(trail)])
        rest = path[len(trail) :]
        if rest and (written.items or not trail):
            key = rest[0] if written.form == "list" else str(rest[0])
            inner = with_value(value_at(old, rest[:1]), rest[1:], value)
            self._insert(path[: len(trail)], len(written.items), key, inner)
        elif rest:
            self._replace(path[: len(trail)], with_value(old, rest, value))
        elif same(old, value):
            return
        elif not (written.items and value and type(old) is type(value) and self._update(path, written, old, value)):
            self._replace(path, value)

    def _update(self, path: KeyPath, written: Written, old: Any, new: Any) -> bool:
        """Changes only the items of a mapping or a list that differ. Returns False if it must be written anew."""
        if isinstance(old, list):
            shorter = min(len(old), len(new))
            head = next((at for at in range(shorter) if not same(old[at], new[at])), shorter)
            tail = next((at for at in range(shorter - head) if not same(old[~at], new[~at])), shorter - head)
            for at in range(head, shorter - tail):
                self._set((*path, at), new[at])
            for at in range(shorter - tail, len(new) - tail):
                self._insert(path, at, at, new[at])
            for _ in range(len(old) - len(new)):
                self._remove((*path, shorter - tail))
            return True
        if [key for key in old if key in new] != [key for key in new if key in old] or written.find("<<"):
            return False
        if len(old) == len(new):
            for was, key in zip(old, new, strict=True):
                # A new key in the place of one that goes has been renamed, so the comments around it stay.
                if was not in new and key not in old and same(old[was], new[key]):
                    item = self._trail((*path, was))[-1]
                    self.text = self.text[: item.start] + key_text(key) + self.text[item.key_end :]
            old = self.get(path)
        keys, at = list(old), 0
        for key, value in new.items():
            if key in old:
                self._set((*path, key), value)
            else:
                self._insert(path, at, key, value)
                keys.insert(at, key)
            at = keys.index(key) + 1
        for key in (key for key in old if key not in new):
            self._remove((*path, key))
        return True

    def _open_brackets(self, path: KeyPath) -> None:
        """Rewrites each `{…}` and `[…]` that leads to a path's value, and that value, with one item a line."""
        for depth in range(len(path) + 1):
            holder = self._trail(path[:depth])[-1] if depth else None
            written = holder.value if holder else _layout(self.text)
            if written.style == "flow":
                self.text = splicing.without_brackets(self.text, written, holder, self.style)

    def _insert(self, path: KeyPath, index: int, key: Key, value: Any) -> None:
        if needs_lines(value):
            self._open_brackets(path)
        trail = self._trail(path)
        parent = trail[-1].value if trail else _layout(self.text)
        is_entry = not path or (len(path) == 1 and isinstance(value, dict) and path[0] not in ("pack", "campaign"))
        self.text = splicing.insert(self.text, parent, index, key, value, self.style, spaced=is_entry)

    def _replace(self, path: KeyPath, value: Any) -> None:
        self._write_out_aliases(path, keeps_own_anchor=True)
        if needs_lines(value):
            self._open_brackets(path[:-1])
        item, old = self._trail(path)[-1], self.get(path)
        style = "block" if item.value.items and item.value.is_block else item.value.style
        if style == "flow" and not item.value.items:
            style = ""
        elif style in ("'", '"') and inline_yaml(old, item.parent.style == "flow").startswith(style):
            # The old text needed its quotes, so they were not the author's choice.
            style = ""
        self.text = splicing.replace(self.text, item, value, self.style, style)

    def _remove(self, path: KeyPath, with_comments: bool = False) -> None:
        trail = self._trail(path)
        if len(trail) == len(path):
            self._cut(path, with_comments)
        elif len(trail) == len(path) - 1 and not (trail and trail[-1].value.form == "alias"):
            raise EditRefused(f"`{path[-1]}` comes from a `<<` in `{self.name}`. Remove it in that file.")
        else:
            self._set(path[:-1], with_value(self.get(path[:-1]), path[-1:], ABSENT))

    def _cut(self, path: KeyPath, with_comments: bool) -> None:
        self._write_out_aliases(path, keeps_own_anchor=False)
        *above, item = self._trail(path)
        text = splicing.cut(self.text, item, with_comments)
        if above and len(item.parent.items) == 1 and item.parent.style != "flow":
            at = above[-1].after_mark
            at += len(found[0]) if (found := re.match(r" +&\S+", text[at:])) else 0
            rest = text[at:].lstrip(" ")
            empty = " {}" if item.parent.form == "mapping" else " []"
            text = text[:at] + empty + (text[at:] if rest[:1] in "\n#" else f"\n{self._margin_of(rest, item)}{rest}")
        self.text = text

    def _margin_of(self, rest: str, cut: Item) -> str:
        """Returns the indent that the text after a cut had before it."""
        at = len(self.text) - len(rest)
        return self.text[max(cut.value.end, self.text.rfind("\n", 0, at) + 1) : at]

    def _write_out_aliases(self, path: KeyPath, keeps_own_anchor: bool) -> None:
        """Before a value goes, moves each anchor in it to the first alias that stands for it."""
        while True:
            going = self._trail(path)[-1].value
            inside = [each for each in going.walk() if each.anchor and each.form != "alias"]
            names = {each.anchor for each in inside if not (keeps_own_anchor and each is going)}
            later = (item for item in self._aliases() if item.start >= going.end) if names else ()
            for alias in (item for item in later if item.value.anchor in names):
                anchors = (each for each in _layout(self.text).walk() if each.form != "alias")
                named = [each for each in anchors if each.anchor == alias.value.anchor and each.start < alias.start]
                if named[-1] in inside:
                    self._move_anchor(named[-1], alias)
                    break
            else:
                return

    def _move_anchor(self, anchored: Written, alias: Item) -> None:
        paths = dict(_paths(_layout(self.text), ()))
        if "<<" in paths[anchored]:
            raise self._cannot_write()
        value, old = self.get(paths[anchored]), alias.value
        self.text = f"{self.text[: old.start]}&{old.anchor} ~{self.text[old.end :]}"
        self.text = splicing.replace(self.text, self._trail(paths[old])[-1], value, self.style, anchored.style)


def _paths(written: Written, path: KeyPath) -> list[tuple[Written, KeyPath]]:
    return [(written, path), *(each for item in written.items for each in _paths(item.value, (*path, item.key)))]

"""Changes one field of an entry: in place if the entry is the author's own, and by a patch if it is not."""

from __future__ import annotations

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from rulewright.authoring.editing.document import YamlDocument
from rulewright.authoring.editing.layout import Key, KeyPath, line_start
from rulewright.authoring.editing.own_files import Edit, OwnFiles, Place, node_at
from rulewright.authoring.editing.values import ABSENT, difference, value_at, with_value
from rulewright.packs.loader import Loader

_ANCHOR_OR_ALIAS = re.compile(r"[\s,\[{][&*]\S")
_DECLARING_SECTIONS = ("stats", "shared", "result", "questions")


def set_field(loader: Loader, target: Path, section: str, id: str, field: Sequence[Key], value: Any) -> Edit:
    """Sets a field, or removes it if `value` is ABSENT. `field` holds the keys that lead to it."""
    own = OwnFiles(loader, target)
    entry = own.entry(section, id)
    is_plain = entry and not entry.node.get("like") and not own.patches(section, id)
    if not (entry and is_plain and (lines := _lines_of(entry))):
        write_field(own, section, id, tuple(field), value)
        return own.edit(id)
    # This runs on each keystroke, so it parses the entry's lines and not the whole file.
    text, heading = entry.file.source.text, f"{section}:\n"
    document = YamlDocument(heading + text[lines], own.name_of(entry.file.path))
    _write(document, entry.path, tuple(field), value)
    new = text[: lines.start] + document.text.removeprefix(heading) + text[lines.stop :]
    return Edit({entry.file.path: new}, {entry.file.path: text}, id) if new != text else Edit(id=id)


def _lines_of(entry: Place) -> slice | None:
    """Returns the lines from an entry's id up to the next entry or section, if they mean the same on their own."""
    root, key, text = entry.file.root, entry.node.key, entry.file.source.text
    section = node_at(root, entry.path[:1])
    if not (root and section and key) or section is entry.node or entry.file.problems.errors:
        return None
    if "flow" in (root.style, section.style) or key.start < section.key_span.start:
        return None
    starts = (each.key_span.start for each in (*root.mapping.values(), *section.mapping.values()))
    following = min((line_start(text, start) for start in starts if start > key.start), default=len(text))
    lines = slice(line_start(text, key.start), following)
    return None if _ANCHOR_OR_ALIAS.search(text[lines]) else lines


def write_field(own: OwnFiles, section: str, id: str, field: KeyPath, value: Any) -> None:
    entry, patches = own.entry(section, id), own.patches(section, id)
    patch = next((each for each in patches if node_at(each.node, field[:1])), None)
    if entry is None or patch:
        _write_over(own, section, id, patch or next(iter(patches), None), field, value)
    elif entry.node.get("like") and field != ("like",):
        _write_over(own, section, id, entry, field, value)
    else:
        document = own.document(entry.file.path)
        tags_as_mapping(document, section)
        _write(document, entry.path, field, value)


def tags_as_mapping(document: YamlDocument, section: str) -> None:
    """Rewrites `tags: [fire, ice]` in the form that has room for fields."""
    if section == "tags" and isinstance(listed := document.get((section,)), list):
        document.set((section,), {str(tag): {} for tag in listed})


def _long_form(path: KeyPath, value: Any) -> Any:
    """Spells out a short form, as `{type: number}` for `number`. `path` starts with the section and the id."""
    if value is ABSENT or value is None or isinstance(value, dict):
        return value
    declares = path[-2] in ("params", "fields", "given") or path[-1] == "stat"
    if declares if len(path) > 2 else path[0] in _DECLARING_SECTIONS:
        return {"one_of" if isinstance(value, list) else "type": value}
    return {"text": value} if path[0] == "tables" and path[2:-1] == ("rows",) else value


def _write(document: YamlDocument, place: KeyPath, field: KeyPath, value: Any) -> None:
    if value is ABSENT:
        document.remove((*place, *field))
        return
    for depth in range(len(field) if len(place) > 1 else 0):
        short = document.get((*place, *field[:depth]))
        if isinstance(field[depth], str) and (long := _long_form((*place[-2:], *field[:depth]), short)) is not short:
            document.set((*place, *field[:depth]), long)
    document.set((*place, *field), value)


def _merged_value(own: OwnFiles, section: str, id: str, field: KeyPath, without: Place | None) -> Any:
    node = own.merged_entry(section, id, without)
    if node is None:
        raise own.missing(section, id)
    value = _long_form((section, id), node.plain())
    for depth in range(1, len(field)):
        short = value_at(value, field[:depth])
        if isinstance(field[depth], str) and short is not ABSENT:
            value = with_value(value, field[:depth], _long_form((section, id, *field[:depth]), short))
    return value


def _write_over(own: OwnFiles, section: str, id: str, place: Place | None, field: KeyPath, value: Any) -> None:
    """Writes how a field differs from what lies below: another pack's entry, or the one that `like` names."""
    base = _merged_value(own, section, id, field, without=place)
    file = place.file if place else own.file_with("patch", section) or own.file_with("patch") or own.main
    document, path = own.document(file.path), place.path if place else ("patch", section, id)
    index = next((at for at, key in enumerate(field) if isinstance(key, int)), None)
    if index is not None and not isinstance(value_at(base, field[:index]), dict):
        # A patch cannot reach into a list, so it gives the whole of it.
        now = value_at(_merged_value(own, section, id, field, without=None), field[:index])
        field, value = field[:index], with_value(now, field[index:], value)
    patch = difference(value_at(base, field), value)
    if patch is ABSENT:
        document.remove_with_empty_parents((*path, *field), keep=0 if path[0] == "patch" else len(path))
        return
    for depth in range(1, len(field)):
        # What the patch removed comes back with only this field in it.
        if document.get((*path, *field[:depth])) is None and isinstance(below := value_at(base, field[:depth]), dict):
            document.set((*path, *field[:depth]), dict.fromkeys(below))
    _write(document, path, field, patch)

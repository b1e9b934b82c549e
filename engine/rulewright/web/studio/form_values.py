"""Reads an entry's values for its form, and works out the smallest edit that gives a field a new value."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from rulewright.authoring.editing.layout import KeyPath
from rulewright.authoring.editing.own_files import HEADERS, entries_under
from rulewright.authoring.editing.values import ABSENT, same
from rulewright.diagnostics import Report, UsageError
from rulewright.packs.nodes import Node
from rulewright.packs.patching import Layer, apply_change, changes_in
from rulewright.packs.reading import read_yaml, source_of
from rulewright.packs.rules import Rules
from rulewright.web.studio.form_sources import FormSources
from rulewright.web.studio.request import Json

_LARGEST_EXACT = 2**53  # the largest whole number that JavaScript holds exactly
_NOT_COPIED = ("also_called", "renamed_from", "template", "unless", "like")
# The key under which the page sends what was typed in a YAML box.
_YAML = "(yaml)"
# JavaScript may change the order of keys.
_same = partial(same, ordered=False)


@dataclass
class EntryValues:
    """The values that an entry's form shows.

    `written` is what the scope's files say: the entry, or a patch. `inherited` is what holds without that.
    `pack` names the pack that the entry belongs to, if it is not the scope's own.
    """

    values: Json
    written: Node | None
    inherited: Json = field(default_factory=dict)
    pack: str | None = None
    is_removed: bool = False


def entry_values(sources: FormSources, scope: str, section: str, id: str) -> EntryValues:
    """Returns an entry's values after its `like` and its patches. Raises UsageError if there is no such entry."""
    roots = sources.roots(scope)
    if section in HEADERS:
        own = next((node for root in roots if (node := root.get(section))), None)
    else:
        own = _find(roots, section, id)
    if own and not own.get("like"):
        return EntryValues(_long_form(own), own)
    rules = sources.linked(scope).rules
    drafts = rules.drafts.get(section, {})
    if own:
        model = drafts.get(own.text_of("like").rpartition(".")[2])
        if model is None or model is drafts.get(id):
            return EntryValues(_long_form(own), own)
        skipped = (*_NOT_COPIED, "name") if section == "characters" else _NOT_COPIED
        base = model.node.with_value({key: node for key, node in _keys(model.node).items() if key not in skipped})
        return _patched(rules, section, base, own)
    if _find([node for root in roots if (node := root.get("remove"))], section, id):
        return EntryValues({}, None, is_removed=True)
    if id not in drafts or (not scope and drafts[id].layer.id == sources.pack.id):
        raise UsageError("This entry is not in the pack now. If its file has a mistake, mend that first.")
    draft, layer = drafts[id], "<campaign>" if scope else sources.pack.id
    base = draft.node
    if any(change.layer.id == layer for change in draft.changes):
        base = _without_patches_of(layer, rules, section, id)
    found = _patched(rules, section, base, _find([node for root in roots if (node := root.get("patch"))], section, id))
    found.pack = next((pack.name for pack in rules.choice.packs if pack.id == draft.layer.id), draft.layer.id)
    return found


def _find(roots: list[Node], section: str, id: str) -> Node | None:
    entries = (each for root in roots for each in entries_under(root.get(section)).items())
    return next((node for key, node in entries if key.rpartition(".")[2] == id), None)


def _without_patches_of(layer: str, rules: Rules, section: str, id: str) -> Node:
    draft = rules.drafts[section][id]
    node, changes = draft.original, [change for change in draft.changes if change.layer.id != layer]
    if (model := rules.drafts[section].get(node.text_of("like"))) and model is not draft:
        node, changes = model.node, [*changes_in(draft.layer, node), *changes]
    for change in changes:
        node = apply_change(node, change, Report())
    return node


def _patched(rules: Rules, section: str, base: Node, patch: Node | None) -> EntryValues:
    node = base
    for change in changes_in(Layer("", [], frozenset(), 0), patch) if patch else ():
        node = apply_change(node, change, Report())
    kind = rules.names.kinds.get(section)
    defaults = {key: each.node.text_of("default") for key, each in kind.scripts.items()} if kind else {}
    return EntryValues(_long_form(node, defaults), patch, _long_form(base, defaults))


def _keys(node: Node) -> dict[str, Node]:
    """Returns an entry's keys. `level: number` is short for `level: {type: number}`."""
    if node.value is None or isinstance(node.value, dict):
        return node.mapping
    return {"one_of" if isinstance(node.value, list) else "type": node}


def _long_form(node: Node, default_scripts: dict[str, str] | None = None) -> Json:
    defaults = default_scripts or {}
    return {key: _plain(child, defaults.get(key, "")) for key, child in _keys(node).items() if child.value is not None}


def _plain(node: Node, default_script: str = "") -> Any:
    """Returns a value for the page. A number that would not come back as it was typed, such as 1.10, is text."""
    value = node.value
    if node.style == "parts":
        texts = (part.text if part else default_script for part in value)
        return "".join(text.rstrip("\n") + "\n" for text in texts if text)
    if isinstance(value, dict):
        return {key: _plain(child) for key, child in value.items()}
    if isinstance(value, list):
        return [_plain(child) for child in value]
    return node.text if isinstance(value, float) or (isinstance(value, int) and abs(value) > _LARGEST_EXACT) else value


def nodes_in(node: Node, path: KeyPath = ()) -> Iterator[tuple[KeyPath, Node]]:
    """Yields a node and all that lie inside it, outer ones first."""
    yield path, node
    children = enumerate(node.value) if isinstance(node.value, list) else node.mapping.items()
    for step, child in children:
        yield from nodes_in(child, (*path, step))


def with_yaml_read(value: Any) -> Any:
    """Replaces the text of each YAML box in a value with what it says. Raises UsageError for a mistake in one."""
    if isinstance(value, list):
        return [with_yaml_read(each) for each in value]
    if not isinstance(value, dict):
        return value
    if _YAML not in value:
        return {key: with_yaml_read(each) for key, each in value.items()}
    report, lines = Report(), "".join(f"  {line}\n" for line in str(value[_YAML]).split("\n"))
    root = read_yaml(source_of("the box", f"value:\n{lines}"), report)
    for error in report.errors:
        where = f"line {max(1, error.line - 1)}, column {max(1, error.column - 2)}"
        raise UsageError(f"In this box, at {where}: {error.message}; {error.help}")
    return root.plain()["value"] if root else None


def smallest_edit(path: KeyPath, old: Any, new: Any) -> tuple[KeyPath, Any] | None:
    """Returns the path to change and its new value, which is ABSENT to remove it; or None if nothing would change.

    It goes down to the one part that differs, so that the comments around the other parts stay. None is no value.
    """
    if _same(old, new):
        return None
    if new is None:
        return path, ABSENT
    if isinstance(old, dict) and isinstance(new, dict) and new:
        differing = [key for key in old | new if (key in old) != (key in new) or not _same(old[key], new[key])]
        if len(differing) == 1 and (edit := smallest_edit((*path, key := differing[0]), old.get(key), new.get(key))):
            return edit
        if all(key[:1].isdigit() for key in new):
            # JavaScript puts keys such as `3` before those such as `1-2`.
            new = dict(sorted(new.items(), key=lambda row: [int(each) for each in re.findall(r"\d{1,15}", row[0])]))
    if isinstance(old, list) and isinstance(new, list) and old and new:
        pairs = enumerate(zip(old, new, strict=False))
        at = next((at for at, pair in pairs if not _same(*pair)), min(len(old), len(new)))
        if len(new) == len(old) and _same(old[at + 1 :], new[at + 1 :]):
            return smallest_edit((*path, at), old[at], new[at])
        if len(new) == len(old) - 1 and _same(old[at + 1 :], new[at:]):
            return (*path, at), ABSENT
        if len(new) == len(old) + 1 == at + 1:
            return (*path, at), new[at]
    return path, new

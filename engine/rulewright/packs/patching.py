"""Applies changes to one entry. Both `patch` and `like` work this way."""

from __future__ import annotations

import json
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations

from rulewright.diagnostics import Report, did_you_mean
from rulewright.packs.nodes import Node

KeyPath = tuple[str, ...]


@dataclass(eq=False)
class Layer:
    """A pack, a campaign or a scenario, as a source of sections. `below` holds the ids of those that it builds on."""

    id: str
    roots: list[Node]
    below: frozenset[str]
    rank: int
    built_in: bool = False


@dataclass(eq=False)
class Change:
    """One edit to one key of an entry.

    `verb` is `set`, `add`, `remove`, `before` or `after`. `gone` holds what others have removed there already.
    """

    layer: Layer
    path: KeyPath
    verb: str
    node: Node
    gone: frozenset[str] = frozenset()


def changes_in(layer: Layer, patch: Node, path: KeyPath = ()) -> Iterator[Change]:
    for key, node in patch.mapping.items():
        here, verbs = (*path, key), set(node.mapping)
        # A modifier has an `add` of its own, and a parameter may well be called `after`.
        names_things = key in ("params", "fields", "given", "when", "when_anyone", "sides", "answers", "scripts")
        edits = verbs <= {"before", "after"} or (verbs <= {"add", "remove"} and path != ("modifiers",))
        if verbs and edits and not names_things:
            yield from (Change(layer, here, verb, value) for verb, value in node.value.items())
        elif verbs:
            yield from changes_in(layer, node, here)
        else:
            yield Change(layer, here, "set", node)


def resolve_changes(changes: list[Change], where: KeyPath, report: Report) -> list[Change]:
    """Drops what a later pack overrides, reports what unrelated packs disagree on, and orders the rest."""

    def overridden(change: Change) -> bool:
        return any(
            other.verb == "set"
            and change.layer.id in other.layer.below
            and change.path[: len(other.path)] == other.path
            for other in changes
            if other.node.value != {}
        )

    standing = [change for change in changes if not overridden(change)]
    standing.sort(
        key=lambda each: (each.verb != "set", each.layer.rank, each.path, each.verb != "remove", each.node.text)
    )
    for one, other in combinations(standing, 2):
        if _disagree(one, other, standing):
            _report_conflict(one, other, where, report)
        elif one.verb == other.verb == "remove" and one.path == other.path:
            other.gone |= {item.text for item in one.node.items}
    return standing


def _disagree(one: Change, other: Change, standing: list[Change]) -> bool:
    if one.layer.id in other.layer.below or other.layer.id in one.layer.below:
        return False
    if one.verb == other.verb == "set":
        nested = one.path[: len(other.path)] == other.path[: len(one.path)] and {} not in (
            one.node.value,
            other.node.value,
        )
        return nested and (one.path != other.path or one.node.plain() != other.node.plain())
    if one.path != other.path or {one.verb, other.verb} != {"add", "remove"}:
        return False
    above = [c for c in standing if c.path == one.path and {one.layer.id, other.layer.id} <= c.layer.below]
    disputed = {item.text for item in one.node.items} & {item.text for item in other.node.items}
    return bool(disputed - {item.text for change in above for item in change.node.items})


def _report_conflict(one: Change, other: Change, where: KeyPath, report: Report) -> None:
    patch = json.dumps(other.node.plain(), ensure_ascii=False)
    patch = patch if len(patch) < 60 else "…"
    for key in reversed((*where, *other.path, *([] if other.verb == "set" else [other.verb]))):
        patch = f"{{{key}: {patch}}}"
    message = (
        f"`{one.layer.id}` (at {one.node.span}) and `{other.layer.id}` (at {other.node.span}) "
        f"disagree about `{'.'.join((*where, *other.path))}`"
    )
    report.error("conflict", other.node.span, message, f"settle it in the campaign, as with `patch: {patch}`")


def apply_change(node: Node, change: Change, report: Report, depth: int = 0) -> Node:
    """Returns a copy of the mapping `node` with one change made."""
    key = change.path[depth]
    children = dict(node.mapping)
    if node.value and not children:
        if depth == 0 or change.path[depth - 2] in ("params", "fields", "given") or change.path[depth - 1] == "stat":
            # `target: character` is short for `target: {type: character}`.
            children = {"type" if isinstance(node.value, str) else "one_of": node}
        elif change.path[0] != "modifiers":
            message = f"`{change.path[depth - 1]}` is no mapping, so it cannot be patched key by key"
            help = "give the new value; or `add` and `remove` for a list, `before` and `after` for a script"
            report.error("bad-patch", change.node.key_span, message, help)
            return node
    old = children.get(key)
    if depth + 1 < len(change.path):
        children[key] = apply_change(old or change.node.with_value({}), change, report, depth + 1)
    elif change.verb == "set" and change.node.value is None:
        children.pop(key, None)
    elif change.verb == "set":
        children[key] = old if old and old.mapping and change.node.value == {} else change.node
    elif new := (_patch_list if change.verb in ("add", "remove") else _patch_script)(old, change, report):
        children[key] = new
    return node.with_value(children)


def _patch_list(old: Node | None, change: Change, report: Report) -> Node | None:
    if old and old.value is not None and (not isinstance(old.value, list) or old.style == "parts"):
        message = f"`{change.verb}` changes a list, and `{change.path[-1]}` is not one"
        report.error(
            "bad-patch", change.node.key_span, message, "give the new value; for a script, `before` or `after`"
        )
        return None
    items = list(old.items) if old else []
    held = {repr(each.plain()) for each in items}
    given = {repr(item.plain()): item for item in change.node.items}
    if change.verb == "add":
        items += [item for value, item in given.items() if value not in held]
    else:
        for item in (item for value, item in given.items() if value not in held and item.text not in change.gone):
            help = did_you_mean(item.text, [each.text for each in items], "take it out of the patch")
            report.error("bad-patch", item.span, f"`{change.path[-1]}` holds no `{item.text}` to remove", help)
        items = [each for each in items if not given.pop(repr(each.plain()), None)]
    changed = change.node.with_value(items, "")
    changed.key = old.key if old else changed.key
    return changed


def _patch_script(old: Node | None, change: Change, report: Report) -> Node | None:
    if not isinstance(change.node.value, str) or (old and not isinstance(old.value, str) and old.style != "parts"):
        message = f"`{change.verb}` adds a script to a script, and one of these is not"
        report.error("bad-patch", change.node.key_span, message, "give the new value; for a list, `add` or `remove`")
        return None
    parts = old.parts if old else [None]
    return (old or change.node).with_parts([change.node, *parts] if change.verb == "before" else [*parts, change.node])

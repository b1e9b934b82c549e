"""Reads and changes plain values by their paths."""

from __future__ import annotations

import json
from typing import Any

from rulewright.authoring.editing.layout import KeyPath
from rulewright.diagnostics import UsageError

# Stands for a key or an item that is not there, since None is a value.
ABSENT: Any = object()


class EditRefused(UsageError):
    """Raised for an edit that was not made. The message says why."""


def value_at(value: Any, path: KeyPath) -> Any:
    for key in path:
        if isinstance(value, list) and isinstance(key, int) and 0 <= key < len(value):
            value = value[key]
        else:
            value = value.get(str(key), ABSENT) if isinstance(value, dict) else ABSENT
    return value


def with_value(whole: Any, path: KeyPath, value: Any) -> Any:
    """Returns a copy of `whole` with a value set, or removed if it is ABSENT."""
    if not path:
        return value
    key = path[0]
    inner = with_value(value_at(whole, path[:1]), path[1:], value)
    if isinstance(whole, dict) or (isinstance(key, str) and not isinstance(whole, list)):
        changed = (whole if isinstance(whole, dict) else {}) | {str(key): inner}
        return {name: each for name, each in changed.items() if each is not ABSENT}
    items = whole if isinstance(whole, list) else [] if whole is None or whole is ABSENT else [whole]
    if not isinstance(key, int) or not 0 <= key <= len(items):
        raise EditRefused(f"The list has no item `{key}` now. It may have been changed elsewhere.")
    return [*items[:key], *([] if inner is ABSENT else [inner]), *items[key + 1 :]]


def same(one: Any, other: Any, ordered: bool = True) -> bool:
    """Compares two values as YAML does, to which `true` is not 1."""
    if one is ABSENT or other is ABSENT or one != other:
        return one is other
    return json.dumps(one, sort_keys=not ordered) == json.dumps(other, sort_keys=not ordered)


def difference(base: Any, wanted: Any) -> Any:
    """Returns the patch that turns `base` into `wanted`, or ABSENT if they are the same."""
    if same(base, wanted, ordered=False) or (base is ABSENT and wanted is None):
        return ABSENT
    if not isinstance(base, dict) or not isinstance(wanted, dict):
        return None if wanted is ABSENT else wanted
    patches = {key: difference(base.get(key, ABSENT), wanted.get(key, ABSENT)) for key in wanted | base}
    return {key: each for key, each in patches.items() if each is not ABSENT} or ABSENT

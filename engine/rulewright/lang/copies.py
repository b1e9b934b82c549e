"""Says which kinds make copies, and lets an entry of such a kind stand for its copies in `==`, `in` and `-`."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from rulewright.lang.runtime import Runtime
from rulewright.lang.types import Type
from rulewright.lang.vocabulary import Kind, Vocabulary

Matcher = Callable[[Runtime, Any, Any], bool]


def makes_copies(kind: Kind) -> bool:
    """Says whether a stat that is given a template of this kind holds a new copy of it, under the same name.

    Characters are left out, since a stat that names one, such as whom it follows, does not own it.
    """
    declared = kind.declaration
    return bool(kind.live and declared and "templates" in declared.node.mapping and declared.setting("templates")) and (
        kind.section != "characters"
    )


def copy_matcher(names: Vocabulary, type: Type) -> Matcher | None:
    """Gives a test of whether two values are the same, or are an entry and a copy of it.

    Returns None for a type that has no copies, where plain equality is enough.
    """
    copied = [kind for kind in names.kinds_of(type) if makes_copies(kind)]

    def is_copy(run: Runtime, copy: Any, entry: Any) -> bool:
        return any(entry in kind.entries and run.entry_of(kind, copy) is kind.entries[entry] for kind in copied)

    def matches(run: Runtime, one: Any, other: Any) -> bool:
        return bool(one == other or is_copy(run, one, other) or is_copy(run, other, one))

    return matches if copied else None

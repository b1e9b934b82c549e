"""Tells the braces in a cell that fill in a value from those that are only braces, and doubles the latter."""

from __future__ import annotations

import re
from collections.abc import Collection
from typing import Any

from rulewright.authoring.cells import quoted
from rulewright.diagnostics import Span, listing
from rulewright.packs.nodes import Node

_BRACES = re.compile(r"\{\{|\}\}|(\{[^{}]*\}|\{)")


def braces_in(text: str) -> list[str]:
    """Returns each pair of braces with what it holds, and each `{` that is never closed."""
    return [found[1] for found in _BRACES.finditer(text) if found[1]]


def braces_at(node: Node, mistake: Span) -> list[str]:
    """Returns the pair of braces in which a mistake stands, or all those of the node if it stands in none."""
    every = []
    for item in node.items:
        for found in (found for found in _BRACES.finditer(item.text) if found[1]):
            span = item.span_at(*found.span())
            if span.start <= mistake.start and mistake.end <= span.end:
                return [found[1]]
            every.append(found[1])
    return every


def doubled(value: Any, bad: Collection[str]) -> Any:
    """Returns a text, or a list of texts, in which the `bad` braces are doubled."""
    if isinstance(value, list):
        return [doubled(each, bad) for each in value]
    return _BRACES.sub(
        lambda found: found[0].replace("{", "{{").replace("}", "}}") if found[1] in bad else found[0], str(value)
    )


def kept_message(bad: Collection[str]) -> str:
    return f"the braces of {listing(map(quoted, dict.fromkeys(bad)))} fill in no value, so they are kept as they stand"

"""Makes a name that the built-in packs gained in a later release give way to a user's own.

`content/added_names/` lists such names. Where a user's pack declares one too, the built-in one is renamed before
anything is merged, in its own pack and in the built-in packs above it. Both then work, each with its own meaning.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

from rulewright.packs.bundled import data_folder
from rulewright.packs.nodes import Node
from rulewright.packs.patching import Layer

_SUFFIX = "_built_in"
_PROSE = ("name", "text", "prompt", "help", "active_text", "ask_gm_first", "ruling", "gm_notes", "also_called")
# Keys that give a field its type, or a script its signature.
_DECLARING = ("type", "one_of", "default", "formula", "min", "max", "given", "returns")
_QUOTED_OR_CODE = re.compile(r""""(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|#[^\n]*|(?P<code>[^"'#]+)""", re.DOTALL)
_BRACES = re.compile(r"\{[^{}]*\}")


class AddedName(NamedTuple):
    """A name with the pack that added it. `path` holds the keys that lead to it, and ends with the name."""

    pack: str
    path: tuple[str, ...]


@cache
def added_names() -> tuple[AddedName, ...]:
    files = sorted((data_folder("content") / "added_names").glob("*.txt"))
    pairs = (line.split() for file in files for line in file.read_text(encoding="utf-8").splitlines() if line)
    return tuple(AddedName(pack, tuple(path.split("."))) for pack, path in pairs)


def give_way(layers: Sequence[Layer]) -> None:
    """Renames, in the built-in layers, each added name that another layer declares."""
    roots = [root for layer in layers if not layer.built_in for root in layer.roots]
    sections = [each for root in roots for each in (root, root.get("patch")) if each]
    stat_kinds = [
        id for layer in layers for root in layer.roots for id, kind in root.under("kinds").items() if kind.get("stat")
    ]
    # A patch of `procedures.x` uses the entry, whereas one of `kinds.x.fields.y` with a type declares the field.
    taken = [
        name
        for name in added_names()
        if any(_declares(root, path, root not in roots) for path in _rivals(name.path, stat_kinds) for root in sections)
    ]
    for layer in layers if taken else ():
        words = [name.path[-1] for name in taken if name.pack in (layer.id, *layer.below)]
        if layer.built_in and words:
            pattern = re.compile(rf"\b(?:{'|'.join(words)})\b")
            layer.roots = [_renamed(root, pattern) for root in layer.roots]


def _rivals(path: tuple[str, ...], stat_kinds: list[str]) -> Iterator[tuple[str, ...]]:
    """Yields every place at which a declaration takes the same name."""
    yield path
    section, name = path[0], path[-1]
    if len(path) == 2 and section == "stats":
        yield from (("kinds", "characters", "fields", name), *((kind, name) for kind in stat_kinds))
    elif len(path) == 2 and section in ("procedures", "records", "events"):
        yield from (("procedures", name), ("records", name), ("events", name))
    elif section == "kinds" and len(path) == 4:
        yield from ((*path[:2], "fields", name), (*path[:2], "scripts", name))


def _declares(root: Node, path: tuple[str, ...], is_patch: bool) -> bool:
    node: Node | None = root
    for key in path:
        node = node.get(key) if node else None
    if node is None or not is_patch:
        return node is not None
    return len(path) > 2 and (not node.mapping or not node.mapping.keys().isdisjoint(_DECLARING))


def _renamed(node: Node, words: re.Pattern[str], is_prose: bool = False) -> Node:
    def rename(text: str) -> str:
        return words.sub(rf"\g<0>{_SUFFIX}", text)

    if isinstance(node.value, dict):
        return node.with_value({rename(key): _renamed(each, words, key in _PROSE) for key, each in node.value.items()})
    if isinstance(node.value, list):
        return node.with_value([_renamed(each, words, is_prose) for each in node.value])
    if not isinstance(node.value, str) or not words.search(node.value):
        return node
    if is_prose:
        return node.with_value(_in_braces(node.value, rename))
    return node.with_value(
        _QUOTED_OR_CODE.sub(
            lambda found: rename(found[0]) if found["code"] else _in_braces(found[0], rename), node.value
        )
    )


def _in_braces(text: str, rename: Callable[[str], str]) -> str:
    return _BRACES.sub(lambda found: rename(found[0]), text)

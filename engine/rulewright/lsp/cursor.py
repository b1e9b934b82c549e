"""Works out where the cursor is, in the terms of a pack."""

from __future__ import annotations

import re
from dataclasses import dataclass
from pathlib import Path

from rulewright.diagnostics import Report
from rulewright.lsp.partial_loader import PartialLoader
from rulewright.lsp.positions import KeyPath
from rulewright.lsp.workspace import Workspace
from rulewright.packs.loader import File, Loader
from rulewright.packs.nodes import Node
from rulewright.packs.reading import source_of
from rulewright.packs.rules import Rules, Setup, link_despite_errors
from rulewright.packs.setups import campaign_setup
from rulewright.scenarios.discovery import Scenario

# Put in the text at the cursor, so that the YAML parser itself says where that is, even on an empty line.
MARK = "cursor0mark0"


@dataclass
class Cursor:
    """The cursor's place in a file, and the rules that apply there.

    `word` is the one at the cursor, which starts at `column`. `before` and `after` are the rest of its scalar.
    `key_path` leads from the top of the file to that scalar or, `on_key`, to its mapping. `start` is its offset.
    """

    word: str
    column: int
    key_path: KeyPath
    on_key: bool
    before: str
    after: str
    start: int
    file: File
    loader: PartialLoader
    rules: Rules | None


def cursor_at(documents: Workspace, path: Path, line: int, column: int) -> Cursor | None:
    """Describes the cursor at a line and a column, which count from 0, in code points.

    Returns None in a comment, or in YAML that cannot be read.
    """
    source = documents.file(path).source
    if line >= len(source.line_starts):
        return None
    written = source.line_text(line + 1)
    spans = (each.span() for each in re.finditer(r"\w+", written))
    first, last = next(((a, b) for a, b in spans if a <= column <= b), (min(column, len(written)),) * 2)
    word, at, text = written[first:last], source.line_starts[line] + last, source.text
    # A key that is still being typed has no colon yet.
    for mark in (MARK + ":", MARK) if not (written[:first] + written[last:]).strip() else (MARK,):
        marked = text[:at] + mark + text[at:]
        root = documents.parse(path, source_of(source.path, marked)).root
        if (found := root and _find(root, ())) and (found[1] or mark == MARK):
            break
    else:
        return None
    key_path, on_key, node = found
    before, _, after = node.text.partition(word + MARK)
    # The mark would spoil a name, so the text is linked as it is wherever it can be.
    documents.unsaved[path] = text if word and documents.file(path).root else marked
    try:
        focus = [(str(key_path[0]), str(key_path[1]) if len(key_path) > 1 else word)] if key_path else []
        loader = PartialLoader(documents, path, focus, written[first:column])
        file = loader.file(path)
        setup = _setup(loader, file, key_path)
        rules = link_despite_errors(loader, setup, Report())[0] if setup else None
    finally:
        documents.unsaved[path] = text
    return Cursor(word, first, key_path, on_key, before, after, node.start, file, loader, rules)


def _find(node: Node, key_path: KeyPath) -> tuple[KeyPath, bool, Node] | None:
    if not isinstance(node.value, dict | list):
        return (key_path, False, node) if MARK in node.text else None
    for step, child in node.value.items() if isinstance(node.value, dict) else enumerate(node.value):
        if child.key and MARK in str(step):
            return key_path, True, child.key
        if found := _find(child, (*key_path, step)):
            return found
    return None


def _setup(loader: Loader, file: File, key_path: KeyPath) -> Setup | None:
    campaign = file.section("campaign")
    pack = None if campaign else loader.pack(file.path) if file.section("pack") else loader.owner(file.path)
    scenarios = file.root.under("scenarios") if file.root else {}
    if len(key_path) > 1 and key_path[0] == "scenarios" and (id := str(key_path[1])) in scenarios:
        return Scenario(id, scenarios[id], file, loader, pack).read(Report())[1]
    return Setup((pack,)) if pack else campaign_setup(loader, file, Report())

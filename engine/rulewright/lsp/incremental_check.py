"""Checks only the entries that an edit changed. The others keep their diagnostics from the last full check."""

from __future__ import annotations

from bisect import bisect_left
from pathlib import Path

from rulewright.checking.checker import check
from rulewright.lsp.editor_diagnostics import EditorDiagnostic, editor_diagnostic
from rulewright.lsp.partial_loader import SMALL_PACK, EntryKey, PartialLoader, entries_of
from rulewright.lsp.workspace import Workspace
from rulewright.packs.loader import File

# What a full check said of each entry, by the entry's text. Lines count from the entry's first.
CachedDiagnostics = dict[tuple[EntryKey, str], list[EditorDiagnostic]]
# Warnings that may be false while entries are left out.
_OF_WHOLE_PACKS = ("unraised-event", "table-gap", "table-overlap", "similar-tags", "unreachable")


def _entry_lines(file: File) -> dict[tuple[EntryKey, str], range]:
    """Returns each entry with its text, and the lines that it stands on."""
    source, lines, found = file.source, file.source.text.split("\n"), {}
    for key, node in entries_of(file).items():
        first = node.key_span.line - 1
        last = max(first + 1, source.position(max(0, node.end - 1))[0])
        found[key, "\n".join(lines[first:last])] = range(first, last)
    return found


def cache_by_entry(file: File, findings: list[EditorDiagnostic]) -> CachedDiagnostics:
    ordered = sorted(findings)
    starts = [each.extent.line for each in ordered]
    return {
        passage: [
            each.moved(-lines.start)
            for each in ordered[bisect_left(starts, lines.start) : bisect_left(starts, lines.stop)]
        ]
        for passage, lines in _entry_lines(file).items()
    }


def check_incrementally(
    documents: Workspace, path: Path, cached: CachedDiagnostics, small_pack: int = SMALL_PACK
) -> list[EditorDiagnostic]:
    """Returns a file's diagnostics. Packs with up to `small_pack` entries are linked whole."""
    file = documents.file(path)
    passages = _entry_lines(file)
    unchanged = {passage: lines for passage, lines in passages.items() if passage in cached}
    changed = [key for key, text in passages if (key, text) not in unchanged]
    loader = PartialLoader(documents, path, changed, small_pack=small_pack)
    unsure = _OF_WHOLE_PACKS if loader.partial else ()
    found = [each for each in check([path], loader) if each.span.source is file.source and each.code not in unsure]
    fresh = map(editor_diagnostic, found)
    quiet = {line for lines in unchanged.values() for line in lines}
    kept = {each.moved(lines.start) for passage, lines in unchanged.items() for each in cached[passage]}
    return sorted({*kept, *(each for each in fresh if each.extent.line not in quiet)})

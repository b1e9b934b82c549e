"""Loads only what a few entries need, so that a large pack links as fast as a small one."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable
from dataclasses import replace
from itertools import islice
from pathlib import Path
from weakref import WeakKeyDictionary

from rulewright.lang.vocabulary import fold
from rulewright.lsp.workspace import Workspace, WorkspaceLoader
from rulewright.packs.loader import File, is_built_in_path
from rulewright.packs.nodes import Node
from rulewright.packs.schema_validation import file_schema

# A section and an id.
EntryKey = tuple[str, str]
SMALL_PACK = 300  # entries that link in a moment


def entries_of(file: File) -> dict[EntryKey, Node]:
    sections = file.root.mapping if file.root else {}
    return {(section, id): node for section, entries in sections.items() for id, node in entries.mapping.items()}


def _words(node: Node) -> set[str]:
    """Returns whatever in an entry could name another: an id, or a name with spaces in it."""
    text = node.source.text[node.key_span.start : node.end]
    return {*re.findall(r"\w+", text), *(fold(piece) for piece in re.findall(r"\w[\w -]*", text))}


class _Index:
    """The entries of a file that can be left out: those of the kinds that packs declare."""

    def __init__(self, file: File) -> None:
        self.entries: dict[EntryKey, Node] = {}
        self.called: dict[str, list[EntryKey]] = {}
        # The first entry to list each word, since a tag exists only while an entry lists it.
        self.listing: dict[str, EntryKey] = {}
        # The words of what is never left out.
        self.fixed: set[str] = set()
        for key, node in entries_of(file).items():
            if key[0] in file_schema()["properties"]:
                self.fixed |= _words(node) if key[0] != "scenarios" else set()
                continue
            self.entries[key] = node
            for word in {key[1], node.text_of("name"), *node.texts_of("also_called")}:
                self.called.setdefault(fold(word), []).append(key)
            for value in node.mapping.values():
                for item in value.value if isinstance(value.value, list) else ():
                    self.listing.setdefault(item.text, key)


_indexes: WeakKeyDictionary[File, _Index] = WeakKeyDictionary()


def _index(file: File) -> _Index:
    if file not in _indexes:
        _indexes[file] = _Index(file)
    return _indexes[file]


class PartialLoader(WorkspaceLoader):
    """Keeps the `focus` of the file at `path`, what that names, and some of what starts with `prefix`.

    Scenarios outside the focus are left out however few they are, since each one is a link of its own.
    """

    def __init__(
        self,
        documents: Workspace,
        path: Path,
        focus: Collection[EntryKey],
        prefix: str | None = None,
        small_pack: int = SMALL_PACK,
    ) -> None:
        super().__init__(documents)
        entries = entries_of(documents.file(path))
        self._kept = {path: set(focus)}
        self._indexes = {file.path: _index(file) for file in documents.files if not is_built_in_path(file.path)}
        self.partial = sum(len(index.entries) for index in self._indexes.values()) > small_pack
        if self.partial:
            self._keep_named({word for key in focus if key in entries for word in _words(entries[key])}, prefix)
        self.add_siblings(documents.siblings)

    def _keep_named(self, words: set[str], prefix: str | None) -> None:
        indexes = self._indexes.values()
        if prefix is not None:
            words |= set(
                islice((id for index in indexes for _, id in index.entries if id.startswith(prefix)), SMALL_PACK // 6)
            )
        # What the focus names is all kept. What those name in turn matters less, and may be the whole pack.
        waiting = self._keep(self._named(words)).union(*(index.fixed for index in indexes))
        room = SMALL_PACK // 6
        while room and (found := self._named(waiting - words)[:room]):
            words, room = words | waiting, room - len(found)
            waiting = self._keep(found)

    def _named(self, words: set[str]) -> list[tuple[Path, EntryKey]]:
        found, unlisted = [], set(words)
        for path, index in self._indexes.items():
            listed = index.listing.keys() & unlisted
            unlisted -= listed
            keys = {key for word in index.called.keys() & words for key in index.called[word]}
            keys |= {index.listing[word] for word in listed}
            found += [(path, key) for key in sorted(keys.difference(self._kept.get(path, ())))]
        return found

    def _keep(self, found: Iterable[tuple[Path, EntryKey]]) -> set[str]:
        """Keeps these entries, and returns the words in them."""
        words: set[str] = set()
        for path, key in found:
            self._kept.setdefault(path, set()).add(key)
            words |= _words(self._indexes[path].entries[key])
        return words

    def fetch(self, path: Path) -> File:
        file = self.documents.file(path)
        if file.root is None:
            return file
        kept, thinned = self._kept.get(path, ()), self.partial and path in self._indexes
        sections = dict(file.root.mapping)
        for name, node in sections.items():
            if node.mapping and (name == "scenarios" or (thinned and name not in file_schema()["properties"])):
                ids = {id for section, id in kept if section == name}
                sections[name] = node.with_value(
                    {id: each for id, each in node.value.items() if id in ids} if ids else {}
                )
        return replace(file, root=file.root.with_value(sections))

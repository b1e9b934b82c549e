"""Holds what the server remembers between edits: unsaved text, files already read, and the workspace's packs."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path

from rulewright.diagnostics import Report, Source, UsageError
from rulewright.lsp.incremental_parse import reparse
from rulewright.packs.discovery import HEADER, search
from rulewright.packs.loader import File, Loader, display_path, is_yaml
from rulewright.packs.reading import read_source, read_yaml, source_of


class Workspace:
    """Caches the files of an editor's workspace, saved or not.

    `siblings` are the packs of the workspace, which find one another by id as they do in `check FOLDER`.
    """

    def __init__(self, unsaved: Mapping[Path, str] | None = None, siblings: Iterable[Path] = ()) -> None:
        self.unsaved = dict(unsaved or {})
        self.siblings = list(siblings)
        self._read: dict[Path, tuple[object, File]] = {}
        # Each file as it last was with no mistake in its YAML.
        self._last_clean: dict[Path, File] = {}

    @property
    def files(self) -> list[File]:
        """Every file that has been read."""
        return [file for _, file in self._read.values()]

    def file(self, path: Path) -> File:
        """Reads a file again only if it has changed. `path` has no links in it."""
        stamp: object = self.unsaved.get(path)
        if stamp is None:
            with suppress(OSError):
                status = path.stat()
                stamp = (status.st_mtime_ns, status.st_size)
        if stamp is None or path not in self._read or self._read[path][0] != stamp:
            file = self._read_again(path) or Loader({path: stamp} if isinstance(stamp, str) else {}).fetch(path)
            self._read[path] = (stamp, file)
            if file.root and not len(file.problems):
                self._last_clean[path] = file
        return self._read[path][1]

    def _read_again(self, path: Path) -> File | None:
        if path not in self._last_clean:
            return None
        shown, text = display_path(path), self.unsaved.get(path)
        source = read_source(path, shown, Report()) if text is None else source_of(shown, text)
        return self.parse(path, source) if source else None

    def parse(self, path: Path, source: Source) -> File:
        """Parses a new text of a file, or only the part of it that has changed. The result is not kept."""
        problems, old = Report(), self._last_clean.get(path)
        return File(path, source, (old and reparse(old, source)) or read_yaml(source, problems), problems)

    def find_packs(self, folders: Iterable[Path]) -> None:
        loader = WorkspaceLoader(self)
        for folder in folders:
            with suppress(UsageError):
                search(loader, [folder])
        self.siblings = [pack.path for pack in loader.siblings.values()]

    def is_rulewright_file(self, path: Path) -> bool:
        """Returns whether a file is for us to check. An editor sends every YAML file, those of other tools too."""
        return is_yaml(path) and bool(HEADER.search(self.file(path).source.text) or WorkspaceLoader(self).owner(path))


class WorkspaceLoader(Loader):
    """Loads packs for one request, with files from the workspace's cache."""

    def __init__(self, documents: Workspace) -> None:
        super().__init__(documents.unsaved)
        self.documents = documents

    def fetch(self, path: Path) -> File:
        return self.documents.file(path)

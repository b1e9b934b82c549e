"""The pack that the studio has open, with the campaigns in its folder."""

from __future__ import annotations

import os
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from rulewright.diagnostics import Diagnostic, PackError, Report, UsageError
from rulewright.lsp.workspace import Workspace, WorkspaceLoader
from rulewright.packs.discovery import search
from rulewright.packs.loader import File, Loader, Pack, is_yaml, pack_file, real_path, yaml_files
from rulewright.packs.rules import Rules
from rulewright.packs.setups import Target, load_rules, locate
from rulewright.web.studio.request import Json


@dataclass(frozen=True)
class LinkedRules:
    """The rules of a scope. `stale` says that the files have errors now, so these are the rules as they last loaded."""

    rules: Rules
    stale: bool


def find_pack(target: Target) -> Path:
    """Returns the pack at a path, or the one that a file there is part of. Raises UsageError."""
    loader = Loader()
    path = locate(loader, target)
    if pack := loader.pack(path) or (loader.owner(path) if path.is_file() else None):
        return pack.path
    help = "name a folder with a `pack.yaml`, or a file with a `pack:` section; `rulewright new FOLDER` writes one"
    raise UsageError(f"`{os.fspath(target)}` is not a pack; {help}")


def stamp_of(path: Path) -> object:
    """Returns a value that changes when a file is saved, or when a folder gains or loses a YAML file."""
    if os.path.isdir(path):
        return pack_file(path) and tuple(yaml_files(path, [], Report()))
    try:
        status = path.stat()
    except OSError:
        return None
    # Many editors save by putting a new file in the old one's place.
    return status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino


class _StampingLoader(WorkspaceLoader):
    """Stamps each path before it is read, so that a save in the meantime counts as a change."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.stamps: dict[Path, object] = {}

    def file(self, path: Path) -> File:
        self.watch(path)
        return super().file(path)

    def pack(self, path: Path) -> Pack | None:
        self.watch(path)
        return super().pack(path)

    def watch(self, path: Path) -> None:
        if path not in self.stamps:
            self.stamps[path] = stamp_of(real_path(path))

    def has_changed(self) -> bool:
        return self.unsaved != self.documents.unsaved or any(
            stamp_of(real_path(path)) != stamp for path, stamp in self.stamps.items()
        )


class Project:
    """Reads a pack from disk, which in a browser is Pyodide's file system. `path` is its folder, or its one file.

    A scope names whose rules are meant: "" for the pack alone, or the path of a campaign in its folder.
    `state` keeps what a module of routes remembers between requests, under that module's name.
    """

    def __init__(self, path: Path) -> None:
        self.path = real_path(path)
        self.root = self.path if self.path.is_dir() else self.path.parent
        self.workspace = Workspace()
        self.state: dict[str, Any] = {}
        self._last_good: dict[str, Rules] = {}
        self._last_good_texts: dict[str, dict[str, str]] = {}
        self._attempts: dict[str, tuple[_StampingLoader, Exception | None]] = {}

    def loader(self) -> WorkspaceLoader:
        """Returns a loader for one request. It parses only the files that have changed since the last."""
        return WorkspaceLoader(self.workspace)

    def pack(self) -> Pack:
        if pack := self.loader().pack(self.path):
            return pack
        raise UsageError("There is no pack here now. It needs a `pack:` section, in `pack.yaml` for a folder.")

    @cached_property
    def is_built_in(self) -> bool:
        return bool((pack := Loader().pack(self.path)) and pack.built_in)

    def campaigns(self, loader: Loader | None = None) -> list[File]:
        """Returns the campaigns in the pack's folder, and lets `loader` find the pack by its id. Raises UsageError."""
        return search(loader or self.loader(), [self.path], campaigns_in_packs=True).campaigns

    def resolve(self, name: str) -> Path:
        """Returns the file that the page calls `name`. Raises UsageError for one outside the pack."""
        if "\0" in name or not (path := real_path(self.root / name)).is_relative_to(self.path):
            raise UsageError(f"`{name}` is not a file of this pack.")
        return path

    def name_of(self, path: str | Path) -> str | None:
        """Returns what the page calls a file, or None if it lies outside the pack."""
        path = real_path(path)
        return path.relative_to(self.root).as_posix() if path.is_relative_to(self.path) else None

    def target(self, scope: str) -> Path:
        return self.resolve(scope) if scope else self.path

    def linked(self, scope: str = "") -> LinkedRules:
        """Returns a scope's rules, or else its last good ones. Raises PackError if it has never loaded."""
        if scope not in self._attempts or self._attempts[scope][0].has_changed():
            self._attempts[scope] = self._link(scope)
        _, error = self._attempts[scope]
        if error and scope not in self._last_good:
            raise error.with_traceback(None)
        return LinkedRules(self._last_good[scope], stale=error is not None)

    def _link(self, scope: str) -> tuple[_StampingLoader, Exception | None]:
        loader, target = _StampingLoader(self.workspace), self.target(scope)
        loader.watch(self.path)
        loader.watch(target)
        try:
            self._last_good[scope] = load_rules(target, loader=loader)
        except (PackError, UsageError) as error:
            return loader, error
        own = ((self.name_of(path), path) for path in list(loader.stamps) if is_yaml(path))
        self._last_good_texts[scope] = {name: loader.file(path).source.text for name, path in own if name}
        return loader, None

    def last_good_texts(self, scope: str) -> dict[str, str]:
        """Returns the pack's files as a scope last loaded from them, by name. It is empty unless that is stale."""
        return self._last_good_texts[scope] if self.linked(scope).stale else {}

    def with_texts(self, texts: dict[str, str]) -> Project:
        """Returns this project as it would be with these files, and any other YAML file empty."""
        other = Project(self.path)
        present = yaml_files(self.path, [], Report()) if self.path.is_dir() else []
        other.workspace.unsaved = dict.fromkeys(map(real_path, present), "")
        other.workspace.unsaved |= {self.resolve(name): str(text) for name, text in texts.items()}
        return other

    def paths_required(self) -> set[Path]:
        """Returns the files and folders outside the pack that its rules were last read from."""
        # Copies, since another thread may be linking.
        paths = (real_path(path) for loader, _ in list(self._attempts.values()) for path in list(loader.stamps))
        return {path for path in paths if not path.is_relative_to(self.path)}

    def describe(self, diagnostic: Diagnostic) -> Json:
        """Returns a diagnostic for the page. `own` says that its file is one of the pack's."""
        name = self.name_of(diagnostic.file)
        return diagnostic.as_json() | {"file": name or diagnostic.file, "own": name is not None}

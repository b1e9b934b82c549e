"""The pack that the studio has open, with the campaigns in its folder."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from rulewright.diagnostics import Diagnostic, PackError, UsageError
from rulewright.lsp.workspace import Workspace, WorkspaceLoader
from rulewright.packs.loader import Pack, real_path
from rulewright.packs.rules import Rules
from rulewright.packs.setups import load_rules
from rulewright.web.studio.request import Json


@dataclass(frozen=True)
class LinkedRules:
    """`stale` says that the files have errors now, so these are the rules as they last loaded."""

    rules: Rules
    stale: bool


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

    def loader(self) -> WorkspaceLoader:
        """Returns a loader for one request. It parses only the files that have changed since the last."""
        return WorkspaceLoader(self.workspace)

    def pack(self) -> Pack:
        if pack := self.loader().pack(self.path):
            return pack
        raise UsageError("There is no pack here now. It needs a `pack:` section, in `pack.yaml` for a folder.")

    def resolve(self, name: str) -> Path:
        """Returns the file that the page calls `name`. Raises UsageError for one outside the pack."""
        path = real_path(self.root / name)
        if not path.is_relative_to(self.path):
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
        try:
            self._last_good[scope] = load_rules(self.target(scope), loader=self.loader())
        except (PackError, UsageError):
            if scope not in self._last_good:
                raise
            return LinkedRules(self._last_good[scope], stale=True)
        return LinkedRules(self._last_good[scope], stale=False)

    def describe(self, diagnostic: Diagnostic) -> Json:
        """Returns a diagnostic for the page. `own` says that its file is one of the pack's."""
        name = self.name_of(diagnostic.file)
        return diagnostic.as_json() | {"file": name or diagnostic.file, "own": name is not None}

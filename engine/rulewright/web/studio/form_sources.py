"""Finds what the outline and the forms show: the files as they stand, linked as far as their mistakes allow."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path

from rulewright.diagnostics import Report, UsageError
from rulewright.lsp.workspace import Workspace, WorkspaceLoader
from rulewright.packs.loader import File, Pack, yaml_files
from rulewright.packs.nodes import Node
from rulewright.packs.rules import Rules, Setup, link_despite_errors
from rulewright.packs.setups import campaign_setup
from rulewright.web.studio.project import LinkedRules, Project
from rulewright.web.studio.request import Json


@dataclass
class _Remembered:
    """The last version of each file that could be read, and each scope's last rules with the files behind them."""

    readable: dict[Path, File] = field(default_factory=dict)
    rules: dict[str, tuple[list[File], Rules]] = field(default_factory=dict)


class _LastReadableLoader(WorkspaceLoader):
    """Gives the last readable version of a file whose YAML is broken, so that its entries do not vanish."""

    def __init__(self, workspace: Workspace, readable: dict[Path, File]) -> None:
        super().__init__(workspace)
        self.readable = readable
        self.has_broken_file = False

    def fetch(self, path: Path) -> File:
        file = super().fetch(path)
        if file.root is None and file.problems.errors and path in self.readable:
            self.has_broken_file = True
            return self.readable[path]
        self.readable[path] = file
        return file


class FormSources:
    """The pack and its campaigns, for one request."""

    def __init__(self, project: Project) -> None:
        self.project = project
        self._remembered: _Remembered = project.state.setdefault("forms", _Remembered())
        self.loader = _LastReadableLoader(project.workspace, self._remembered.readable)
        self.pack: Pack = self.loader.pack(project.path) or project.pack()
        self._name_of = cache(project.name_of)

    def campaigns(self) -> dict[str, File]:
        """Returns the campaigns in the pack's folder, by their scopes."""
        paths = yaml_files(self.pack.path, [], Report()) if self.pack.path.is_dir() else ()
        files = (self.loader.file(path) for path in paths if not self.pack.excludes(path))
        return {self.project.name_of(file.path) or "": file for file in files if file.section("campaign")}

    def files(self, scope: str) -> list[File]:
        return [self.loader.file(self.project.resolve(scope))] if scope else self.pack.files

    def roots(self, scope: str) -> list[Node]:
        return [file.root for file in self.files(scope) if file.root]

    def linked(self, scope: str) -> LinkedRules:
        """Returns a scope's rules, mistakes and all. If nothing can be linked, older or fewer rules stand in."""
        files, earlier = self._remembered.rules.get(scope, ([], None))
        if earlier and files == self._files_behind(scope, earlier):
            return LinkedRules(earlier, self.loader.has_broken_file)
        if rules := self._link(scope):
            self._remembered.rules[scope] = (self._files_behind(scope, rules), rules)
            return LinkedRules(rules, self.loader.has_broken_file)
        if rules := earlier or (self.linked("").rules if scope else self._link_built_in()):
            return LinkedRules(rules, stale=True)
        raise UsageError("The pack cannot be read. Mend the mistakes under Problems first.")

    def place(self, node: Node) -> Json:
        """Returns where a node lies, from its key to its end, as lines and columns."""
        start, end = (node.source.position(at) for at in (min(node.key_span.start, node.start), node.end))
        return {"file": self._name_of(node.source.path), "start": start, "end": end}

    def _files_behind(self, scope: str, rules: Rules) -> list[File]:
        others = [self.loader.pack(pack.path) for pack in rules.choice.packs if not pack.built_in]
        return [*self.pack.files, *self.files(scope), *(file for pack in others if pack for file in pack.files)]

    def _link(self, scope: str) -> Rules | None:
        setup = campaign_setup(self.loader, self.files(scope)[0], Report()) if scope else Setup((self.pack,))
        rules = link_despite_errors(self.loader, setup, Report())[0] if setup else None
        if rules and not scope and self.pack in rules.choice.dormant:
            # A pack that offers a mode is linked only in that mode.
            mode = next((node.key for node in self.pack.entries("modes").values()), None)
            return link_despite_errors(self.loader, replace(rules.setup, mode=mode), Report())[0]
        return rules

    def _link_built_in(self) -> Rules | None:
        packs = tuple(pack for id, pack in self.loader.built_in.items() if id in self.pack.header.under("requires"))
        return link_despite_errors(self.loader, Setup(packs), Report())[0]

"""The files that an edit may change: those of a pack, or one campaign."""

from __future__ import annotations

import os
import re
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from rulewright.authoring.editing.document import YamlDocument, not_yaml
from rulewright.authoring.editing.layout import KeyPath
from rulewright.authoring.editing.values import EditRefused
from rulewright.diagnostics import Report
from rulewright.packs.dependencies import ResolvedPacks, resolve_packs
from rulewright.packs.file_names import file_names
from rulewright.packs.loader import File, Loader, Pack, real_path
from rulewright.packs.merging import Merger
from rulewright.packs.nodes import Node
from rulewright.packs.patching import Layer
from rulewright.packs.setups import setup_at

HEADERS = ("pack", "campaign")


@dataclass
class Edit:
    """The new and the old text of each file that changes. None stands for no file. Nothing is written yet.

    `id` is that of the entry which was added, copied or renamed. `note` tells of anything unexpected.
    """

    changes: dict[Path, str | None] = field(default_factory=dict)
    before: dict[Path, str | None] = field(default_factory=dict)
    id: str = ""
    note: str = ""


class Place(NamedTuple):
    """Where an entry, or a patch of one, is written."""

    file: File
    path: KeyPath
    node: Node


class OwnFiles:
    """Finds entries in the files of `target`, which is a pack or a campaign file, and collects edits of those files."""

    def __init__(self, loader: Loader, target: Path) -> None:
        self.loader, self.target = loader, real_path(target)
        self.pack: Pack | None = None
        if not os.path.isdir(self.target) and (file := loader.file(self.target)).section("pack") is None:
            self.files = [file]
        elif pack := loader.pack(self.target):
            self.pack, self.files = pack, pack.files
        else:
            raise EditRefused("There is no pack here now. It needs a `pack.yaml` with a `pack:` section.")
        self.main = self.files[0]
        self.folder = self.main.path.parent
        self.is_one_file = self.pack is None or self.pack.path == self.main.path
        self._documents: dict[Path, YamlDocument] = {}
        self._before: dict[Path, str | None] = {}

    def entry(self, section: str, id: str) -> Place | None:
        path = (section,) if section in HEADERS else (section, id)
        for file in self.files:
            listed = file.section(section)
            if listed and section == "tags" and isinstance(listed.value, list):
                listed = listed.with_value(entries_under(listed))
            if listed and (node := listed if section in HEADERS else listed.get(id)):
                return Place(file, path, node)
        return None

    def patches(self, section: str, id: str) -> list[Place]:
        return [
            Place(file, ("patch", section, key), node)
            for file in self.files
            if (patch := file.section("patch"))
            for key, node in patch.under(section).items()
            if key.rpartition(".")[2] == id
        ]

    def file_with(self, *path: str) -> File | None:
        """Returns the file that has the most under a key, such as the most entries of a section."""
        sizes = {file: len(node.mapping) for file in self.files if (node := node_at(file.root, path))}
        return max(sizes, key=sizes.__getitem__, default=None)

    def file_for(self, section: str) -> Path:
        """Returns the file for a new entry: the one that has its section, or else one that is named for it."""
        if found := self.file_with(section):
            return found.path
        for file in self.files:
            if file.root is None and re.search(rf"^{re.escape(section)}:", file.source.text, re.MULTILINE):
                return file.path
        if self.is_one_file or self.pack is None:
            return self.main.path
        named = [file.path for file in self.files if file.path == self.folder / f"{section}.yaml"]
        path = named[0] if named else self.new_path(section)
        return self.main.path if self.pack.excludes(path) else path

    def new_path(self, stem: str) -> Path:
        """Returns a path for a new file, which is free even where letter case is ignored."""
        taken = {name.lower() for name in os.listdir(self.folder)} | {path.name for path in self.loader.unsaved}
        names = file_names(stem, ".yaml")
        return self.folder / next(name for name in names if name not in taken and name != "pack.yaml")

    def name_of(self, path: Path) -> str:
        return path.relative_to(self.folder).as_posix() if path.is_relative_to(self.folder) else path.name

    def refuse_unreadable(self, files: list[File]) -> None:
        for file in files:
            if file.root is None:
                raise not_yaml(self.name_of(file.path), file.problems.errors[0])

    def missing(self, section: str, id: str) -> EditRefused:
        """Explains why an entry is not found. It may be in a file that cannot be read."""
        self.refuse_unreadable(self.files)
        return EditRefused(f"There is no `{id or section}` in {section.replace('_', ' ')} now.")

    def document(self, path: Path) -> YamlDocument:
        if path not in self._documents:
            file = self.loader.file(path) if os.path.exists(path) or path in self.loader.unsaved else None
            self.refuse_unreadable([file] if file else [])
            self._before[path] = file.source.text if file else None
            style = self.document(self.main.path).style if file is None and self.main.root else None
            self._documents[path] = YamlDocument(self._before[path] or "", self.name_of(path), style)
        return self._documents[path]

    def edit(self, id: str = "") -> Edit:
        """Returns all that was changed. A file that is left with nothing in it is deleted."""
        texts = {path: each.text for path, each in self._documents.items() if each.text != (self._before[path] or "")}
        changes = {path: text if text.strip() else None for path, text in texts.items()}
        return Edit(changes, {path: self._before[path] for path in changes}, id)

    @cached_property
    def packs(self) -> ResolvedPacks:
        """The packs that these files build on. Raises EditRefused if they cannot all be found."""
        self.refuse_unreadable([self.main])
        report = Report()
        setup = setup_at(self.loader, self.target, report)
        if setup and (found := resolve_packs(self.loader, list(setup.packs), setup.mode, report, setup.folder)):
            return found
        raise not_yaml(self.name_of(real_path(report.errors[0].file)), report.errors[0])

    def merged(self, without: Place | None = None) -> Merger:
        """Applies every `like` and patch, but compiles nothing. `without` is a place whose keys are left out."""
        roots = {file: file.root for file in self.files}
        if without and without.file.root:
            like = {key: node for key, node in without.node.mapping.items() if key == "like"}
            roots[without.file] = _with_node(without.file.root, without.path, without.node.with_value(like))
        layers: list[Layer] = []
        # A pack that offers a mode is not linked while another mode is in use.
        for pack in dict.fromkeys([*self.packs.packs, *filter(None, [self.pack])]):
            found = [root for file in pack.files if (root := roots.get(file, file.root))]
            below = self.packs.below.get(pack.id, frozenset(layer.id for layer in layers))
            layers.append(Layer(pack.id, found, below, len(layers), pack.built_in))
        if self.pack is None and (root := roots[self.main]):
            layers.append(Layer("<campaign>", [root], frozenset(layer.id for layer in layers), len(layers)))
        merger = Merger(self.loader, layers, self.packs.dormant, Report())
        merger.merge()
        return merger

    def merged_entry(self, section: str, id: str, without: Place | None = None) -> Node | None:
        if found := self.merged(without).drafts.get(section, {}).get(id):
            return found.node
        return next((node for pack in self.packs.dormant if (node := pack.entries(section).get(id))), None)


def entries_under(section: Node | None) -> dict[str, Node]:
    """Returns the entries of a section as written. Some sections, such as `tags`, may be a list of ids."""
    if section is None:
        return {}
    return section.mapping or {item.text: item.with_value({}) for item in section.items if item.text}


def node_at(node: Node | None, path: KeyPath) -> Node | None:
    for key in path:
        if node and isinstance(node.value, list) and isinstance(key, int):
            node = node.value[key] if 0 <= key < len(node.value) else None
        else:
            node = node.get(str(key)) if node else None
    return node


def _with_node(root: Node, path: KeyPath, node: Node) -> Node:
    return root.with_value(root.mapping | {path[0]: _with_node(root.value[path[0]], path[1:], node)}) if path else node

"""Finds packs and campaigns on disk, and reads each file once."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fnmatch import fnmatch
from functools import cache, cached_property, lru_cache
from pathlib import Path
from typing import Any

from rulewright.diagnostics import Report, Source, Span
from rulewright.packs import editor_mistakes
from rulewright.packs.bundled import data_folder
from rulewright.packs.file_names import PACK_FILE_NAMES, YAML_SUFFIXES
from rulewright.packs.installed import InstalledPacks, fetched_root
from rulewright.packs.nodes import Node
from rulewright.packs.origins import Origin
from rulewright.packs.reading import read_source, read_yaml, source_of
from rulewright.packs.schema_validation import validator_for

FORMAT = 1  # of packs and campaigns
FILES = 5_000  # in one folder's search
CORE = "core"
_CONTENT = data_folder("content")
_CONTENT_PREFIX = f"{_CONTENT}{os.sep}"
# Goes through the items of a long job, which the first argument names. A face may show its progress.
ProgressTracker = Callable[[str, Sequence[Any]], Iterable[Any]]


def no_progress(job: str, items: Sequence[Any]) -> Iterable[Any]:
    return items


@dataclass(eq=False)
class File:
    """One YAML file, parsed. `root` is None if the file cannot be read; `problems` says why."""

    path: Path
    source: Source
    root: Node | None
    problems: Report

    def section(self, name: str) -> Node | None:
        return self.root.get(name) if self.root else None


@dataclass(eq=False)
class Pack:
    """A pack on disk: its header and its files. It is not `valid` if its header cannot be used."""

    loader: Loader
    path: Path
    main: File
    header: Node
    valid: bool
    built_in: bool
    problems: Report = field(default_factory=Report)
    # The repository or zip by which it was asked for.
    origin: Origin | None = None

    @property
    def is_own(self) -> bool:
        """Whether it is the user's to mend, and so neither built in nor fetched."""
        return not self.built_in and not fetched_root(self.path)

    @property
    def id(self) -> str:
        return self.header.text_of("id", self.path.stem)

    @property
    def name(self) -> str:
        return self.header.text_of("name", self.id)

    @property
    def version(self) -> str:
        return self.header.text_of("version", "0")

    @cached_property
    def files(self) -> list[File]:
        files = [self.main]
        if self.path != self.main.path:
            if self.built_in:
                paths = _built_in_paths(self.path, *self._excluded)
            else:
                paths = list(yaml_files(self.path, self._excluded, self.problems))
            for path in self.loader.track_progress("Reading files", paths):
                file = self.loader.file(path)
                if file is not self.main and not file.section("pack") and not file.section("campaign"):
                    files.append(file)
        for file in files:
            file.source.pack = self.id
        return files

    @property
    def _excluded(self) -> list[str]:
        return [each.removeprefix("./").rstrip("/") for each in self.header.texts_of("exclude")]

    def excludes(self, path: Path) -> bool:
        inside = path.relative_to(self.path) if path.is_relative_to(self.path) else Path()
        return any(_matches(each, self._excluded) for each in (inside, *inside.parents) if each.name)

    def entries(self, section: str) -> dict[str, Node]:
        """Returns the entries that this pack defines in a section, before any patch or check."""
        return {id: node for file in self.files if file.root for id, node in file.root.under(section).items()}


def _matches(inside: Path, patterns: list[str]) -> bool:
    return any(fnmatch(inside.as_posix(), each) or fnmatch(inside.name, each) for each in patterns)


def is_yaml(path: Path) -> bool:
    return path.suffix.lower() in YAML_SUFFIXES


def pack_file(folder: Path) -> Path | None:
    """Finds a folder's `pack.yaml`. A link that leads out of the folder does not count."""
    try:
        named = (folder / name for name in sorted(os.listdir(folder)) if name.lower() in PACK_FILE_NAMES)
        return next(
            (path for path in named if path.is_file() and real_path(path).is_relative_to(real_path(folder))), None
        )
    except OSError:
        return None


def yaml_files(top: Path, excluded: list[str], problems: Report, into_packs: bool = False) -> Iterator[Path]:
    """Yields the YAML files below a folder, in a fixed order. Links that lead out of it are not followed."""
    found = 0
    for folder, folders, names in os.walk(top):

        def wanted(name: str, folder: str = folder) -> bool:
            return not name.startswith(".") and not _matches(Path(folder, name).relative_to(top), excluded)

        folders[:] = sorted(n for n in folders if wanted(n) and (into_packs or not pack_file(Path(folder, n))))
        # A pack reports its own files, since it may exclude some.
        reports = not into_packs or not _is_in_a_pack(Path(folder), top)
        for name in sorted(names):
            if reports and editor_mistakes.intended_name(name) and wanted(name):
                _report_added_ending(Path(folder, name), top, problems)
        for path in (Path(folder, name) for name in sorted(names) if wanted(name) and is_yaml(Path(name))):
            nowhere = Span(Source(display_path(path), ""), 0, 0)
            if (found := found + 1) > FILES:
                problems.error("too-large", nowhere, f"this folder holds over {FILES:,} files", "name a smaller folder")
                return
            if path.is_file() and real_path(path).is_relative_to(top):
                # A search passes over files that it cannot read, as they may belong to other tools.
                if into_packs and reports and editor_mistakes.is_rich_text(path):
                    editor_mistakes.report_rich_text(nowhere.source, problems)
                yield path
            else:
                help = "put the file itself here, or list it under `exclude`"
                problems.error("unreadable", nowhere, "this is a link that leads out of the folder, or nowhere", help)


def _is_in_a_pack(folder: Path, top: Path) -> bool:
    return any(pack_file(each) for each in (folder, *folder.parents) if each.is_relative_to(top))


def _report_added_ending(path: Path, top: Path, problems: Report) -> None:
    """Reports a file such as `spells.yaml.txt`. Inside a pack that is a warning, since the pack loads without it."""
    nowhere, (message, help) = Span(Source(display_path(path), ""), 0, 0), editor_mistakes.explain_ending(path)
    if _is_in_a_pack(path.parent, top):
        problems.warn("unreadable", nowhere, message, f"{help}. If it is no part of the pack, list it under `exclude`")
    elif editor_mistakes.is_misnamed_pack_file(path.name) or not os.path.exists(path.with_suffix("")):
        problems.error("unreadable", nowhere, message, help)


def display_path(path: Path) -> str:
    """Returns a path as the user would type it."""
    return _path_from(os.getcwd(), path)


@lru_cache(maxsize=256)
def _path_from(folder: str, path: Path) -> str:
    return path.relative_to(folder).as_posix() if path.is_relative_to(folder) else str(path)


def real_path(path: str | os.PathLike[str]) -> Path:
    """Returns a path with no links in it. Those of the built-in packs, which every loader needs, are cached."""
    return _real_built_in_path(os.fspath(path)) if is_built_in_path(path) else Path(os.path.realpath(path))


def is_built_in_path(path: str | os.PathLike[str]) -> bool:
    return os.fspath(path).startswith(_CONTENT_PREFIX)


@lru_cache(maxsize=256)
def _real_built_in_path(path: str) -> Path:
    return Path(os.path.realpath(path))


def check_format(header: Node, report: Report) -> bool:
    format = header.get("format")
    if format and format.value > FORMAT:
        message = f"this is in format {format.value}, and this rulewright reads up to format {FORMAT}"
        report.error("newer-format", format.span, message, "upgrade rulewright")
        return False
    return True


def _checked_header(written: Node, report: Report) -> Node:
    header, needs = validator_for("pack").check(written, "`pack`", report)[0], written.get("requires")
    if needs is None or needs.mapping:
        return header
    # It has been reported; the packs that it lists are still meant.
    ids = [id for each in needs.items for id in each.mapping or re.findall(r"[a-z]\w*", each.text)]
    return header.with_value(header.mapping | {"requires": needs.with_value({id: needs.with_value("") for id in ids})})


def _parsed(source: Source, problems: Report) -> tuple[Source, Node | None, Report]:
    return source, read_yaml(source, problems), problems


def _read(path: Path, name: str) -> tuple[Source, Node | None, Report]:
    problems = Report()
    source = read_source(path, name, problems)
    return _parsed(source, problems) if source else (Source(name, ""), None, problems)


@cache
def _built_in_paths(folder: Path, *excluded: str) -> list[Path]:
    return list(yaml_files(folder, list(excluded), Report()))


@lru_cache(maxsize=256)
def _read_built_in(path: Path, name: str, changed_at: int) -> tuple[Source, Node | None, Report]:
    """Reads a file of a built-in pack. Every loader needs these, so a process reads each once."""
    return _read(path, name)


class Loader:
    """Reads files and packs, and caches them by path.

    `unsaved` gives the text of files that an editor holds. `siblings` are found by id, as built-in packs are.
    """

    def __init__(self, unsaved: Mapping[Path, str] | None = None) -> None:
        self.unsaved = {real_path(path): text for path, text in (unsaved or {}).items()}
        self.siblings: dict[str, Pack] = {}
        # Set it to a dict before linking to measure coverage; see `Vocabulary.reached`.
        self.reached: dict[Span, bool] | None = None
        self.track_progress: ProgressTracker = no_progress
        self._files: dict[Path, File] = {}
        self._packs: dict[Path, Pack] = {}
        self.installed = InstalledPacks(self.watch)

    def watch(self, path: Path) -> None:
        """Notes that the rules depend on a path, such as a lock. Only a loader that looks for changes keeps it."""

    def file(self, path: Path) -> File:
        path = real_path(path)
        if path not in self._files:
            self._files[path] = self.fetch(path)
        return self._files[path]

    def fetch(self, path: Path) -> File:
        """Reads a file that this loader has not yet been asked for. `path` has no links in it."""
        if path in self.unsaved:
            return File(path, *_parsed(source_of(display_path(path), self.unsaved[path]), Report()))
        if is_built_in_path(path) and path.is_file():
            return File(path, *_read_built_in(path, display_path(path), path.stat().st_mtime_ns))
        return File(path, *_read(path, display_path(path)))

    def pack(self, path: Path) -> Pack | None:
        """Returns the pack at a folder or file, if there is one. A pack whose header cannot be read is not `valid`."""
        path = real_path(path)
        if path.name.lower() in PACK_FILE_NAMES and (path in self.unsaved or os.path.isfile(path)):
            path = path.parent
        if path not in self._packs:
            main_path = pack_file(path) if os.path.isdir(path) else path
            if main_path is None or not (
                main_path in self.unsaved or (is_yaml(main_path) and os.path.isfile(main_path))
            ):
                return None
            main = self.file(main_path)
            if main.root and not main.section("pack") and main_path == path:
                return None
            self._packs[path] = self._read_pack(path, main)
        return self._packs[path]

    def _read_pack(self, path: Path, main: File) -> Pack:
        problems, header = Report(), main.section("pack")
        if header:
            header = _checked_header(header, problems)
        elif main.root:
            help = "start it with `pack:`, and an `id`, `name` and `version` below that"
            problems.error("missing-key", Span(main.source, 0, 1), "this file needs a `pack` section", help)
        valid = header is not None and check_format(header, problems)
        # With a part of `requires` lost to a mistake, all that the pack takes from others would seem unknown.
        if header and problems.errors and (needs := main.root and main.root.value["pack"].get("requires")):
            valid &= len(header.under("requires")) >= max(1, len(needs.mapping))
        built_in = path.parent == _CONTENT
        return Pack(self, path, main, header or Node(main.source, 0, 0, {}), valid, built_in, problems)

    @cached_property
    def built_in(self) -> dict[str, Pack]:
        packs = (self.pack(folder) for folder in sorted(_CONTENT.iterdir()) if folder.is_dir())
        return {pack.id: pack for pack in packs if pack}

    def add_siblings(self, paths: Iterable[Path]) -> None:
        self.siblings |= {pack.id: pack for path in paths if (pack := self.pack(path))}

    def by_id(self, id: str) -> Pack | None:
        return self.siblings.get(id) or self.built_in.get(id)

    def owner(self, path: Path) -> Pack | None:
        """Returns the pack that a file is part of."""
        path = real_path(path)
        folder = next((folder for folder in path.parents if pack_file(folder)), None)
        pack = self.pack(folder) if folder else None
        return pack if pack and any(file.path == path for file in pack.files) else None

"""Decides which packs are linked, from those that were asked for, their `requires`, their versions and the mode."""

from __future__ import annotations

import os
import re
from dataclasses import dataclass, field
from pathlib import Path

from packaging.specifiers import InvalidSpecifier, SpecifierSet
from packaging.version import InvalidVersion, Version

from rulewright.diagnostics import Report, did_you_mean, listing, nearest
from rulewright.lang.vocabulary import fold
from rulewright.packs.editor_mistakes import misnamed_file_for
from rulewright.packs.fetched_packs import is_within_reach, origin_of, pack_from
from rulewright.packs.file_names import YAML_SUFFIXES
from rulewright.packs.installed import fetched_root
from rulewright.packs.loader import CORE, FILES, Loader, Pack, is_yaml, pack_file
from rulewright.packs.nodes import Node
from rulewright.packs.origins import OriginError

REQUIRES_DEPTH = 50


@dataclass
class ResolvedPacks:
    """The packs to link, in dependency order, and the mode in use.

    `below` gives each linked pack all that it requires. `dormant` packs belong to modes that are not in use.
    """

    packs: list[Pack] = field(default_factory=list)
    below: dict[str, frozenset[str]] = field(default_factory=dict)
    dormant: list[Pack] = field(default_factory=list)
    modes: dict[str, Pack] = field(default_factory=dict)
    mode: str | None = None

    @property
    def built_in_ids(self) -> set[str]:
        """The ids of the linked packs that are built in."""
        return {pack.id for pack in self.packs if pack.built_in}


def find_pack(loader: Loader, node: Node, folder: Path, report: Report, own: Pack | None = None) -> Pack | None:
    """Finds the pack that one item of a campaign's or a scenario's `packs` names."""
    if isinstance(node.value, dict) and not node.get("git"):
        return None  # The schema has reported it.
    try:
        if origin := origin_of(node, folder):
            return pack_from(loader, origin, node, [folder], report)
        if node.mapping:
            raise OriginError("`git` is empty", "give the address of the repository", "bad-source")
    except OriginError as error:
        report.error(error.code, node.span, str(error), error.help)
        return None
    word = node.text
    found = own if own and own.id == word else loader.by_id(word)
    if not found and "\0" not in word:
        found = loader.pack(folder / word.replace("\\", "/"))
    if not found:
        is_path, known = bool(re.search(r"[./\\]", word)), [*loader.built_in, *loader.siblings]
        help = "give the path from this file to a folder with a `pack.yaml`, or to a file with a `pack:` section"
        near = nearest(word, _similar_paths(folder, word) if is_path else known)
        if cause := misnamed_file_for(folder / word.replace("\\", "/")):
            help = cause
        elif near:
            help = f"did you mean `{near}`?"
        elif not is_path:
            help = f"the built-in packs are {listing(f'`{id}`' for id in loader.built_in)}; for your own, give its path"
        report.error("unknown-pack", node.span, f"there is no pack {'at' if is_path else 'called'} `{word}`", help)
        # A near miss is taken as meant, so that the rest can be checked.
        return loader.by_id(near) if near and not is_path else None
    return found


def _similar_paths(folder: Path, word: str) -> list[str]:
    """Lists the packs and YAML files in the folder that a mistyped path leads to."""
    start = word.replace("\\", "/").rstrip("/").rpartition("/")[0]
    try:
        names = sorted(os.listdir(folder / start))[:FILES]
    except (OSError, ValueError):
        return []
    return [f"{start or '.'}/{name}" for name in names if is_yaml(Path(name)) or pack_file(folder / start / name)]


def _places_beside(pack: Pack, id: str) -> list[Path]:
    """Returns the folder and the files next to a pack that are named for an id, where a required pack may be."""
    places = (pack.path.parent / (id + suffix) for suffix in ("", *YAML_SUFFIXES) if id.isidentifier())
    return [path for path in places if is_within_reach(pack.path, path)]


def _help_for_missing(pack: Pack, id: str, need: Node, near: str | None) -> str:
    """Says what to do about a required pack that is not found. `near` is a built-in pack with a similar id."""
    path = need.text_of("path")
    places = [pack.main.path.parent / path] if path else _places_beside(pack, id)
    if cause := next(filter(None, map(misnamed_file_for, places)), None):
        return cause
    if near:
        return f"did you mean `{near}`?"
    if fetched_root(pack.path):
        return f"the fetched pack `{pack.id}` does not say where it is, so list it in your campaign"
    version = need.text_of("version") or need.text or ">=1"
    return f'say where it is: `{id}: {{version: "{version}", path: …}}`, or list it in the campaign'


class _DependencyGraph:
    """Follows `requires` from the listed packs, and reports missing packs, cycles and wrong versions."""

    def __init__(self, loader: Loader, listed: list[Pack], report: Report, folder: Path | None) -> None:
        self.loader, self.report = loader, report
        self.lock_folders = [folder] if folder else [pack.main.path.parent for pack in listed]
        # The requirements whose repository or zip has been reported.
        self.failed: set[Node] = set()
        self.known: dict[str, Pack] = {}
        self.below: dict[str, frozenset[str]] = {}
        self.complete = True
        for pack in sorted(listed, key=lambda each: each.path):
            self._register(pack)
        # Paths come first, so that a pack which one names by path and another by id alone is found for both.
        for pack in (waiting := list(self.known.values())):
            for id, need in pack.header.under("requires").items():
                if (found := self._at_path(pack, id, need)) and found.id == id:
                    self._register(found)
                    waiting.append(found)

    def _register(self, pack: Pack) -> None:
        other = self.known.setdefault(pack.id, pack)
        if other is not pack:
            message = f"two packs are called `{pack.id}`; the other is at {other.header.key_span}"
            self._fail(
                "duplicate-pack", pack.header.get("id") or pack.header, message, "use one, or give one another id"
            )

    def _fail(self, code: str, node: Node, message: str, help: str) -> None:
        self.report.error(code, node.span, message, help)
        self.complete = False

    def _at_path(self, pack: Pack, id: str, need: Node) -> Pack | None:
        """Looks where a requirement says that its pack is, unless a pack of that id is known already."""
        folder, path = pack.main.path.parent, need.text_of("path")
        try:
            origin = origin_of(need, folder) if need.mapping else None
            if id in self.known:
                return None
            if origin:
                return pack_from(self.loader, origin, need, [*self.lock_folders, folder], self.report, id)
        except OriginError as error:
            self.failed.add(need)
            self._fail(error.code, need, str(error), error.help)
            return None
        return self.loader.pack(folder / path) if path and "\0" not in path else None

    def _required(self, pack: Pack, id: str, need: Node) -> Pack | None:
        """Finds a required pack. A fetched pack is not given those that a search of the user's folder has found."""
        placed = self._at_path(pack, id, need)
        if need in self.failed:
            return None
        if placed and placed.origin:
            return placed
        by_id = self.loader.built_in.get(id) if fetched_root(pack.path) else self.loader.by_id(id)
        found = self.known.get(id) or by_id or placed
        if found or need.get("path"):
            return found
        beside = (self.loader.pack(path) for path in _places_beside(pack, id))
        return next((each for each in beside if each and each.id == id), None)

    def visit(self, pack: Pack, trail: tuple[str, ...] = ()) -> frozenset[str]:
        """Returns the ids of all that a pack requires, directly or not. `trail` holds the packs that led to it."""
        if pack.id in self.below:
            return self.below[pack.id]
        self.known.setdefault(pack.id, pack)
        self.report.extend([*pack.main.problems, *pack.problems])
        self.complete &= pack.valid
        self._version(pack)
        below, trail = {CORE} - {pack.id}, (*trail, pack.id)
        for id, need in pack.header.under("requires").items():
            found, key = self._required(pack, id, need), need.key or need
            if need in self.failed:
                continue
            if found is None or (found.valid and found.id != id):
                near = nearest(id, self.loader.built_in.keys() - trail)
                help = f"the pack at that path is `{found.id}`" if found else _help_for_missing(pack, id, need, near)
                self.report.error("unknown-pack", key.span, f"the pack `{id}` cannot be found", help)
                if near and not found and not need.get("path"):
                    below |= {near, *self.visit(self.loader.built_in[near], trail)}
                else:
                    self.complete = False
            elif id in trail:
                self._report_cycle(trail[trail.index(id) :])
            elif len(trail) >= REQUIRES_DEPTH:
                self._fail("too-large", key, f"`requires` goes over {REQUIRES_DEPTH} packs deep", "merge some of them")
            else:
                below |= {found.id, *self.visit(found, trail)}
                self._check_version_range(found, need.get("version") if need.mapping else need)
        self.below[pack.id] = frozenset(below)
        return self.below[pack.id]

    def _report_cycle(self, ids: tuple[str, ...]) -> None:
        """Reports a cycle of `requires`, in the same words from whichever pack it was entered."""
        at = ids.index(min(ids))
        ids = (*ids[at:], *ids[:at])
        need = self.known[ids[-1]].header.under("requires").get(ids[0]) or self.known[ids[-1]].header
        message = f"these packs require one another: {' -> '.join((*ids[:12], ids[0]))}"
        self._fail("circular", need.key or need, message, "move what they share to a third pack")

    def _version(self, pack: Pack) -> Version | None:
        try:
            return Version(pack.version[:100])
        except InvalidVersion:
            message = f"`{pack.version}` is not a version"
            self.report.error("bad-version", pack.header.value["version"].span, message, "write three numbers: 1.0.0")
            return None

    def _check_version_range(self, pack: Pack, wanted: Node | None) -> None:
        if (
            wanted is None
            or wanted.value is None
            or wanted.text.strip() in ("", "*")
            or not (version := self._version(pack))
        ):
            return
        text = wanted.text.strip()[:200]
        try:
            # A bare 1.2 means any 1.2.x.
            allowed = SpecifierSet(f"=={text}.*" if re.fullmatch(r"[0-9.]+", text) else text)
        except InvalidSpecifier:
            help = 'write it as ">=1,<2", with the quotes'
            self.report.error("bad-version", wanted.span, f"`{text}` is not a range of versions", help)
            return
        if pack.valid and not allowed.contains(version, prereleases=True):
            message = f"this needs `{pack.id}` {text}, but the one here is {version}"
            self.report.error(
                "wrong-version", wanted.span, message, f'get such a version, or write ">={version.major}"'
            )

    def is_mode_pack(self, pack: Pack) -> bool:
        """Returns whether a pack offers a mode, and neither is a ruleset nor builds on one."""
        family = [pack, *(self.known[id] for id in self.visit(pack) if id in self.known)]
        return not any(each.header.get("default_mode") for each in family) and bool(pack.entries("modes"))


def resolve_packs(
    loader: Loader, listed: list[Pack], mode: Node | None, report: Report, folder: Path | None = None
) -> ResolvedPacks | None:
    """Works out the packs to link and the mode. `folder` is that of the file which lists them, for its lock.

    Returns None if a pack is missing or unreadable, since every later message would only follow from that.
    """
    graph = _DependencyGraph(loader, listed, report, folder)
    roots = [graph.known.get(CORE) or loader.built_in[CORE], *sorted(listed, key=lambda each: each.id)]
    for pack in roots:
        graph.visit(pack)
    if not graph.complete:
        return None
    own = [graph.known[id] for id in sorted(graph.below)]
    unlisted = (pack for pack in loader.built_in.values() if pack.id not in graph.known)
    # The header is tested first, so that the files of another ruleset are not read.
    offered = [pack for pack in unlisted if not pack.header.get("default_mode") and pack.entries("modes")]
    choice = ResolvedPacks(modes={id: pack for pack in (*offered, *own) for id in pack.entries("modes")})
    choice.mode = _choose_mode(choice, own, listed, mode, report)
    wanted = [pack for pack in roots if not graph.is_mode_pack(pack)]
    wanted += [choice.modes[choice.mode]] if choice.mode else []
    linked = {id for pack in wanted for id in (pack.id, *graph.visit(pack))}
    # A pack has more below it than anything that it requires, so this order is topological.
    choice.packs = [graph.known[id] for id in sorted(linked, key=lambda id: (len(graph.below[id]), id))]
    choice.below = {id: graph.below[id] for id in linked}
    choice.dormant = [pack for pack in (*offered, *own) if pack.id not in linked]
    return choice if graph.complete else None


def _choose_mode(
    choice: ResolvedPacks, packs: list[Pack], listed: list[Pack], asked: Node | None, report: Report
) -> str | None:
    defaults = [node for pack in packs if (node := pack.header.get("default_mode"))]
    if asked:
        if fold(asked.text) in choice.modes:
            return fold(asked.text)
        _report_unknown_mode(asked, choice, report)
    elif len({node.text for node in defaults}) > 1:
        message = f"these rulesets have different default modes: {listing(f'`{node.text}`' for node in defaults)}"
        report.error("conflict", defaults[-1].span, message, "pick one with `mode:` in the campaign")
    for node in defaults:
        if node.text in choice.modes:
            return node.text
        _report_unknown_mode(node, choice, report)
    return min((id for id, pack in choice.modes.items() if pack in listed), default=None)


def _report_unknown_mode(node: Node, choice: ResolvedPacks, report: Report) -> None:
    every = listing(f"`{id}`" for id in sorted(choice.modes))
    near = did_you_mean(node.text, choice.modes)
    help = (
        f"{near} The modes are {every}" if "mean" in near else f"the modes are {every}. One of your own goes in a pack"
    )
    report.error("unknown-mode", node.span, f"there is no mode called `{node.text}`", help)

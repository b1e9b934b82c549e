"""Finds what `check` and `test` are to work on."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from rulewright.diagnostics import Report, UsageError, nearest
from rulewright.packs.loader import File, Loader, Pack, pack_file, yaml_files
from rulewright.packs.setups import Target, locate

# A line that marks a file as one of ours, whether or not it can be parsed.
HEADER = re.compile(r"^\W?(pack|campaign|scenarios)\s*:", re.MULTILINE | re.IGNORECASE)


@dataclass
class SearchResult:
    """The packs, campaigns and other files that a search found.

    `packs` gives each pack the files of it that were asked for. `loose` files belong to no pack or campaign.
    """

    packs: dict[Pack, list[File]] = field(default_factory=dict)
    campaigns: list[File] = field(default_factory=list)
    loose: list[File] = field(default_factory=list)
    problems: Report = field(default_factory=Report)


def search(loader: Loader, targets: Iterable[Target], campaigns_in_packs: bool = False) -> SearchResult:
    """Finds the packs, campaigns and scenario files under some paths, and makes those packs the loader's siblings.

    A pack's folder stands for the pack alone, unless `campaigns_in_packs` asks for the campaigns in it too.
    Raises UsageError for a path with nothing to work on.
    """
    work = SearchResult()
    for target in targets:
        path = locate(loader, target)
        if not (_search_folder(loader, path, work) if path.is_dir() else _add_file(loader, path, work, named=True)):
            what = (
                "holds no pack, campaign or scenarios"
                if path.is_dir()
                else "has no `pack:`, `campaign:` or `scenarios:`"
            )
            raise UsageError(f"`{os.fspath(target)}` {what}; `rulewright new FOLDER` writes a starter")
        if campaigns_in_packs and path.is_dir() and (pack := loader.pack(path)):
            work.campaigns += [file for file in _campaigns_in(loader, pack) if file not in work.campaigns]
    ids = [pack.id for pack in work.packs]
    loader.siblings |= {pack.id: pack for pack in work.packs if ids.count(pack.id) == 1}
    return work


def _campaigns_in(loader: Loader, pack: Pack) -> list[File]:
    paths = yaml_files(pack.path, pack.header.texts_of("exclude"), Report())
    files = (loader.file(path) for path in paths if not pack.excludes(path))
    return [file for file in files if file is not pack.main and file.section("campaign")]


def _search_folder(loader: Loader, folder: Path, work: SearchResult) -> bool:
    if pack := loader.pack(folder):
        work.packs[pack] = pack.files
        return True
    problems = len(work.problems)
    paths = list(yaml_files(folder, [], work.problems, into_packs=True))
    packs = [
        pack for each in dict.fromkeys(path.parent for path in paths) if pack_file(each) and (pack := loader.pack(each))
    ]
    left_out = {path for pack in packs for path in paths if pack.excludes(path)}
    packs = [pack for pack in packs if pack.main.path not in left_out]
    work.packs |= {pack: pack.files for pack in packs}
    owned = {file.path for pack in packs for file in pack.files} | left_out
    others = [_add_file(loader, path, work, named=False) for path in paths if path not in owned]
    return bool(packs) or any(others) or len(work.problems) > problems


def _add_file(loader: Loader, path: Path, work: SearchResult, named: bool) -> bool:
    """Adds one file to `work`, and returns whether it did. A search passes over other tools' YAML files."""
    file = loader.file(path)
    if file.section("campaign"):
        work.campaigns += [file] * (file not in work.campaigns)
    elif file.section("pack") and (pack := loader.pack(path)):
        work.packs[pack] = pack.files
    elif named and (pack := loader.owner(path)):
        work.packs[pack] = list(dict.fromkeys([*work.packs.get(pack, ()), file]))
    elif file.section("scenarios") or (file.problems.errors and named) or _looks_like_rulewright_file(file):
        work.loose += [file] * (file not in work.loose)
    else:
        return False
    return True


def _looks_like_rulewright_file(file: File) -> bool:
    """Returns whether a file has one of our headers, even if it cannot be parsed or the header is misspelt."""
    sections = file.root.mapping if file.root else {}
    headers = [name for name, node in sections.items() if node.get("packs") or (node.get("id") and node.get("version"))]
    return bool(HEADER.search(file.source.text)) or any(nearest(name, ["pack", "campaign"]) for name in headers)

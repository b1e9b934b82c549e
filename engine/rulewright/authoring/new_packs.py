"""Works out a new pack's requirements, id and `pack:` section, for both `new` and `import`."""

from __future__ import annotations

import os
import unicodedata
from collections.abc import Collection, Sequence
from pathlib import Path
from typing import Any

from packaging.version import Version

from rulewright.authoring.cells import id_from
from rulewright.authoring.columns import find_kind, kind_called
from rulewright.diagnostics import PackError, Report, UsageError, did_you_mean, listing
from rulewright.diagnostics.wording import capitalized
from rulewright.lang.vocabulary import Kind, fold
from rulewright.packs.declarations import singular_of
from rulewright.packs.loader import CORE, FORMAT, Loader, Pack, real_path
from rulewright.packs.rules import Rules, Setup, link

_ID_LENGTH = 60


def required_pack(loader: Loader, word: str) -> Pack:
    """Finds the pack that `--requires` names. As in a campaign, a built-in id wins over a folder of that name."""
    pack = loader.built_in.get(fold(word)) or (loader.pack(Path(word)) if word else None)
    if pack is None:
        if os.path.exists(word):
            raise UsageError(f"`{word}` is not a pack; give a folder with a `pack.yaml`, or a file with `pack:` in it")
        help = did_you_mean(word, loader.built_in, "`rulewright packs` lists the built-in ones")
        raise UsageError(f"there is no built-in pack called `{word}`, and no pack at that path; {help}")
    return pack


def declaring_packs(loader: Loader, word: str) -> list[Pack]:
    """Returns the built-in packs that declare a kind, given as its section or its singular."""
    return [
        pack
        for pack in loader.built_in.values()
        for section, node in pack.entries("kinds").items()
        if fold(word) in (section, node.text_of("singular") or singular_of(section))
    ]


def link_packs(loader: Loader, packs: Sequence[Pack]) -> Rules:
    report = Report()
    rules = link(loader, Setup(tuple(packs)), report)
    if rules is None:
        raise PackError(report.errors)
    return rules


def kind_to_add(loader: Loader, rules: Rules, word: str) -> Kind:
    """Finds the kind that a word names. If the required packs lack it, raises UsageError saying which pack has it."""
    if not kind_called(rules, word) and (owners := declaring_packs(loader, word)):
        required = listing(f"`{pack.id}`" for pack in rules.setup.packs)
        raise UsageError(f"{required} has no kind called `{word}`; that comes with --requires {owners[0].id}")
    return find_kind(rules, word)


def pack_id(word: str, loader: Loader, taken: Collection[str]) -> str:
    """Returns an id for a pack that is named after its folder or file."""
    id = id_from(word)[:_ID_LENGTH].rstrip("_") or "homebrew"
    while not id[0].isalpha() or id in loader.built_in or id in taken:
        id = f"my_{id}"
    return id


def title_from(word: str) -> str:
    words = "".join(filter(str.isprintable, unicodedata.normalize("NFC", word))).replace("_", " ").replace("-", " ")
    return " ".join(map(capitalized, words.split())) or "Homebrew"


def path_from(folder: Path, pack: Pack) -> str:
    """Returns the path by which a file in `folder` names a pack that is not built in."""
    try:
        path = Path(os.path.relpath(pack.path, real_path(folder))).as_posix()
    except ValueError:  # on another Windows drive
        return pack.path.as_posix()
    return path if path.startswith("..") else f"./{path}"


def pack_header(id: str, name: str, required: Sequence[Pack], folder: Path) -> dict[str, Any]:
    requires = {
        pack.id: _versions(pack) if pack.built_in else {"version": _versions(pack), "path": path_from(folder, pack)}
        for pack in required
        if pack.id != CORE
    }
    return {"id": id, "name": name, "version": "0.1.0", "format": FORMAT} | ({"requires": requires} if requires else {})


def _versions(pack: Pack) -> str:
    version = Version(pack.version)
    least = version.major if version == Version(str(version.major)) else version.public
    return f">={least},<{version.major + 1}"

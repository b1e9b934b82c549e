"""Works out a new pack's requirements, id and `pack:` section, for both `new` and `import`."""

from __future__ import annotations

import os
import unicodedata
from collections.abc import Collection, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from packaging.version import Version

from rulewright.authoring.cells import id_from
from rulewright.authoring.columns import find_kind, kind_called
from rulewright.authoring.grids import UnreadableSheet
from rulewright.authoring.sheet_finder import SheetDiagnostic
from rulewright.checking.checker import check
from rulewright.diagnostics import Diagnostic, PackError, Report, UsageError, did_you_mean, listing
from rulewright.lang.vocabulary import Kind, fold
from rulewright.packs.declarations import singular_of
from rulewright.packs.loader import CORE, FORMAT, File, Loader, Pack, real_path
from rulewright.packs.reading import FILE_SIZE
from rulewright.packs.rules import Rules, Setup, link, link_despite_errors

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


def link_unfinished(loader: Loader, packs: Sequence[Pack], home: Pack | None) -> tuple[Rules, list[Diagnostic]]:
    """Links packs, of which `home` may name entries that are still to be added to it. Returns those errors too."""
    report = Report()
    rules = link_despite_errors(loader, Setup(tuple(packs)), report)[0]
    lacking = [each for each in report.errors if each.missing and each.code in ("unknown-name", "unknown-entry")]
    awaited = [each for each in lacking if home and each.span.source.pack == home.id]
    if rules is None or len(awaited) < len(report.errors):
        way_out = "; if it is in the sheet, give an --out in the folder of this pack"
        raise PackError(
            replace(each, help=each.help + way_out) if each in lacking and each not in awaited else each
            for each in report.errors
        )
    return rules, awaited


def finding_elsewhere(found: Diagnostic, awaited: Collection[Diagnostic]) -> SheetDiagnostic:
    """Restates an error that lies outside the sheet. One that the pack had before does not stop the import."""
    if any(each.span == found.span for each in awaited):
        return SheetDiagnostic("warning", f"the pack still has a mistake, at {found.span}: {found.message}", found.help)
    return SheetDiagnostic("error", f"with these rows, at {found.span}: {found.message}", found.help)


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
    return " ".join(each[0].upper() + each[1:] for each in words.split()) or "Homebrew"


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


def header_for(loader: Loader, rules: Rules, out: Path) -> dict[str, Any]:
    """Returns the `pack:` section of a one-file pack that builds on `rules`, and is named after its file."""
    out = real_path(out)
    word = out.parent.name if out.stem.lower() == "pack" else out.stem
    id = pack_id(word, loader, [pack.id for pack in (*rules.choice.packs, *rules.choice.dormant)])
    return pack_header(id, title_from(word), rules.setup.packs, out.parent)


def check_draft(loader: Loader, out: Path, text: str) -> tuple[list[Diagnostic], File]:
    """Checks a pack's text as if it stood beside `out`, and returns its mistakes and the file that they point to."""
    if len(text.encode()) > FILE_SIZE:
        raise UnreadableSheet(f"the pack would be over {FILE_SIZE:,} bytes; split the sheet into several")
    # A loader reads each path once, so each draft has a name of its own.
    draft = real_path(out).with_name(f"(draft {len(loader.unsaved)}).yaml")
    loader.unsaved[draft] = text
    return list(check([draft], loader)), loader.file(draft)


def _versions(pack: Pack) -> str:
    version = Version(pack.version)
    least = version.major if version == Version(str(version.major)) else version.public
    return f">={least},<{version.major + 1}"

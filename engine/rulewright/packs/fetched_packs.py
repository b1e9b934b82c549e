"""Finds the pack that a `git` or a zip names, and keeps a fetched pack from reaching the user's own files."""

from __future__ import annotations

from pathlib import Path

from rulewright.diagnostics import Report, listing
from rulewright.packs.installed import RUN_INSTALL, fetched_root
from rulewright.packs.loader import Loader, Pack, real_path, yaml_files
from rulewright.packs.lock import LOCK
from rulewright.packs.nodes import Node
from rulewright.packs.origins import Origin, OriginError, read_origin


def origin_of(node: Node, folder: Path) -> Origin | None:
    """Reads the origin that a file in `folder` names. Raises OriginError for a place that the file may not name."""
    origin, top = read_origin(node, folder), fetched_root(folder)
    path = node.text_of("path")
    if top and (origin.path if origin else path and not is_within_reach(folder, folder / path)):
        help = "its author must name an `https://` address, or a folder of the pack's own repository"
        raise OriginError("a fetched pack cannot require a path or a repository on this computer", help, "bad-source")
    return origin


def is_within_reach(source: Path, path: Path) -> bool:
    """Returns whether a pack at `source` may look at a path. A fetched one is kept to its own repository or zip."""
    top = fetched_root(source)
    # The first test spares the file system any look at a place outside, such as a network share.
    return top is None or ("\0" not in str(path) and path.is_relative_to(top) and real_path(path).is_relative_to(top))


def pack_from(
    loader: Loader, origin: Origin, node: Node, lock_folders: list[Path], report: Report, id: str = ""
) -> Pack:
    """Returns the pack at an origin. `id` picks one of several. Raises OriginError."""
    top = loader.installed.folder_of(origin, [each for each in lock_folders if not fetched_root(each)])
    if origin in loader.installed.changed_zips:
        message = f"{origin} no longer matches the hash in `{LOCK}`, so the copy that was installed is used"
        report.warn("not-installed", node.span, message, f"to take the new one, {RUN_INSTALL}, with `--update`")
    pack = loader.pack(top / origin.folder) or _choose(loader, origin, top, id)
    pack.origin = origin
    return pack


def _choose(loader: Loader, origin: Origin, top: Path, id: str) -> Pack:
    """Picks the pack that is meant where the named folder is not itself one."""
    files = (loader.file(path) for path in yaml_files(top, [], Report(), into_packs=True))
    every = [pack for file in files if file.section("pack") and (pack := loader.pack(file.path))]
    packs = [pack for pack in every if pack.path.is_relative_to(top / origin.folder)]
    required = {each for pack in packs for each in pack.header.under("requires")}
    meant = [pack for pack in packs if pack.id == id] or [pack for pack in packs if pack.id not in required]
    if len(meant) == 1:
        return meant[0]
    places = listing(f"`{pack.path.relative_to(top).as_posix()}`" for pack in every[:10])
    if not every:
        help = "a pack has a `pack.yaml`; links and submodules are not followed"
    elif origin.kind == "zip" and not id:
        help = f"it has {places}; unpack it, and give the path of one"
    else:
        help = f"say which with `folder:`; it has {places}"
    where = f" in `{origin.folder}`" * bool(origin.folder)
    raise OriginError(f"{origin} holds {'several packs' if packs else 'no pack'}{where}", help, "unknown-pack")

"""Answers the start screen: the files of a new pack, of an example, or of what the user opens.

The page makes a project of a reply's `name` and `files`. If there are several `packs`, it asks which, and sends the
request again with that one's path as `pack`.
"""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path, PurePosixPath

from rulewright.authoring.new_packs import title_from
from rulewright.authoring.received_packs import ReceivedPacks
from rulewright.diagnostics import UsageError
from rulewright.packs.bundled import data_folder, usual_kinds
from rulewright.packs.loader import Loader
from rulewright.packs.received_files import receive, unzip, worth_reading
from rulewright.web.studio.handler import Route
from rulewright.web.studio.project import Project
from rulewright.web.studio.request import NOT_UNDERSTOOD, Json, StudioRequest, bytes_of, content_of

_NAME_LENGTH = 80
_JOINERS = "\u200c\u200d"  # are not printable, but Persian words and many emoji need them


def choices(project: Project, request: StudioRequest) -> Json:
    """Lists the built-in rulesets, and says whether there are examples."""
    rulesets = [_summary(data_folder("content") / id) | {"kind": kind} for id, kind in usual_kinds().items()]
    return {"rulesets": rulesets, "examples": bool(_examples())}


def examples(project: Project, request: StudioRequest) -> Json:
    return {"examples": [_summary(folder) for folder in _examples().values()]}


def new(project: Project, request: StudioRequest) -> Json:
    """Gives the starter of `rulewright new` for a `ruleset`, or with none for a whole game."""
    from rulewright.authoring.starters import draft_starter

    ruleset = request.get("ruleset", str, "")
    if ruleset and ruleset not in usual_kinds():
        raise UsageError(NOT_UNDERSTOOD)
    name = _tidy(request.get("name", str, "")) or ("My Homebrew" if ruleset else "My Game")
    files = draft_starter(name, [ruleset], None) if ruleset else draft_starter(name, [], "game")
    return _opened({path: text.encode() for path, text in files.items()}, name)


def example(project: Project, request: StudioRequest) -> Json:
    folder = _examples().get(request.get("id", str))
    if folder is None:
        raise UsageError(NOT_UNDERSTOOD)
    return _opened({path.name: path.read_bytes() for path in sorted(folder.glob("*.yaml"))}, folder.name)


def wanted(project: Project, request: StudioRequest) -> Json:
    """Says which files of a folder the page is to read, given their `sizes` by path."""
    sizes = request.get("sizes", dict)
    if not all(isinstance(size, int) for size in sizes.values()):
        raise UsageError(NOT_UNDERSTOOD)
    return {"wanted": worth_reading(sizes)}


def open_files(project: Project, request: StudioRequest) -> Json:
    """Cleans a `zip`, or `files` by path. `name` is that of the zip, folder or file."""
    name, picked = PurePosixPath(request.get("name", str, "")).stem, request.get("pack", str, "")
    if "zip" in request.values:
        return _opened(unzip(bytes_of(request.values["zip"])), name, picked)
    files = request.get("files", dict)
    return _opened({path: None if each is None else bytes_of(each) for path, each in files.items()}, name, picked)


def _opened(given: Mapping[str, bytes | None], name: str, picked: str = "") -> Json:
    received = receive(given)
    found = ReceivedPacks(received.files, title_from(_tidy(name)))
    pack = next((each for each in found.choices if len(found.choices) == 1 or str(each.path) == picked), None)
    if pack is None:
        return {"packs": [{"name": _tidy(each.name), "path": str(each.path)} for each in found.choices]}
    return {
        "name": _tidy(pack.name),
        "files": {path: content_of(each) for path, each in found.folder_of(pack).items()},
        "wrapped": bool(pack.header),
        "left_out": received.left_out,
    }


def _tidy(name: str) -> str:
    letters = " ".join(name.split())[:_NAME_LENGTH]
    return "".join(each for each in letters if each.isprintable() or each in _JOINERS)


def _examples() -> dict[str, Path]:
    return {path.parent.name: path.parent for path in sorted(data_folder("examples").glob("*/pack.yaml"))}


def _summary(folder: Path) -> Json:
    header = Loader().file(folder / "pack.yaml").section("pack")
    name, text = (header.text_of(key, "") if header else "" for key in ("name", "text"))
    return {"id": folder.name, "name": name or folder.name, "text": text.partition("\n")[0]}


ROUTES: dict[str, Route] = {
    "choices": choices,
    "examples": examples,
    "new": new,
    "example": example,
    "wanted": wanted,
    "open": open_files,
}

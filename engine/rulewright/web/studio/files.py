"""Reads and writes a pack's files for the page. These are the only routes that write.

A file's content is its text with `\\n` line ends, or `{"base64": …}` for a picture. Its version is a hash of its bytes.
"""

from __future__ import annotations

import hashlib
import os
import re
import stat
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path

from rulewright.authoring.output_files import save
from rulewright.diagnostics import UsageError
from rulewright.packs.loader import FILES
from rulewright.packs.reading import FILE_SIZE, decode, source_of
from rulewright.web.studio.handler import Route
from rulewright.web.studio.project import Project, stamp_of
from rulewright.web.studio.request import NOT_UNDERSTOOD, Json, StudioRequest, bytes_of, content_of

_TEXTS = (".yaml", ".yml", ".md", ".txt", ".json", ".csv", ".tsv", ".po", ".pot", ".svg")
_BINARIES = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".xlsx")
_NAMES = ("license", "licence", "readme", ".gitignore", ".gitattributes", ".gitlab-ci.yml", ".pre-commit-config.yaml")
_HIDDEN_FOLDERS = (".github", ".vscode")
_BUILT_IN = "This pack is built in, so it cannot be changed. `rulewright new FOLDER` starts one of your own."
_LINE = re.compile(r"(?<![^\r\n])([^\r\n]*)(\r\n|\r|\n)")


def about(project: Project, request: StudioRequest) -> Json:
    """Returns the pack's name and place. `read_only` says why it cannot be changed, or is empty."""
    pack = project.loader().pack(project.path)
    return {
        "name": pack.name if pack and pack.valid else "",
        "location": str(project.path),
        "pack_path": project.name_of(project.path),
        "read_only": _BUILT_IN if project.is_built_in else "",
    }


def read(project: Project, request: StudioRequest) -> Json:
    """Returns the files whose versions are not the `known` ones, with None for one that is gone.

    `required` stamps the files of other packs that this one uses. `skipped` names the files that cannot be opened.
    """
    known, skipped = request.get("known", dict, {}), []
    changed: Json = dict.fromkeys(known)
    versions: dict[Path, tuple[object, str]] = project.state.setdefault("files", {})
    for path in islice(_pack_files(project), FILES):
        name, stamp = path.relative_to(project.root).as_posix(), stamp_of(path)
        changed.pop(name, None)
        if versions.get(path) == (stamp, known.get(name)):
            continue
        try:
            data = _read_bytes(path)
        except UsageError:
            skipped.append(name)
            continue
        if data is not None:
            versions[path] = (stamp, version := _version(data))
            if version != known.get(name):
                changed[name] = {"content": _content(path, data), "version": version}
    required = {str(path): _version(repr(stamp_of(path)).encode()) for path in project.paths_required()}
    return {"files": changed, "required": required, "skipped": skipped}


def write(project: Project, request: StudioRequest) -> Json:
    """Saves `files`, each a `content` (None deletes it) and the `version` that it replaces (None for a new file).

    If any file has another version by now, nothing is written and the reply has `conflict`.
    """
    if project.is_built_in:
        raise UsageError(_BUILT_IN)
    planned: dict[Path, bytes | None] = {}
    versions: Json = {}
    for name, change in request.get("files", dict).items():
        if not isinstance(change, dict):
            raise UsageError(NOT_UNDERSTOOD)
        path = _writable_path(project, name)
        old = _read_bytes(path)
        new = _encoded(change.get("content"), old)
        if new is not None and len(new) > FILE_SIZE:
            raise UsageError(f"`{name}` would be over {FILE_SIZE:,} bytes. Split it into several files.")
        if new != old:
            if change.get("version") != (None if old is None else _version(old)):
                return {"conflict": True}
            planned[path] = new
        versions[name] = None if new is None else _version(new)
    # Deletions come last, so a rename that fails halfway loses nothing.
    for path, data in sorted(planned.items(), key=lambda each: each[1] is None):
        _replace(path, data)
    return {"versions": versions}


def check_name(project: Project, request: StudioRequest) -> Json:
    """Refuses a `path` at which no file could be saved."""
    _writable_path(project, request.get("path", str))
    return {}


def _is_pack_folder(name: str) -> bool:
    return name in _HIDDEN_FOLDERS or not (name.startswith(".") or name in ("", "node_modules"))


def _is_pack_file(name: str) -> bool:
    return name.lower() in _NAMES or (not name.startswith(".") and name.lower().endswith(_TEXTS + _BINARIES))


def _pack_files(project: Project) -> Iterator[Path]:
    if project.path != project.root:
        yield from [project.path] if project.path.is_file() else []
    for folder, folders, names in os.walk(project.path):
        folders[:] = sorted(filter(_is_pack_folder, folders))
        paths = (Path(folder, name) for name in sorted(names) if _is_pack_file(name))
        yield from (path for path in paths if not os.path.islink(path))


def _writable_path(project: Project, name: str) -> Path:
    if project.path != project.root:
        if name == project.path.name:
            return project.resolve(name)
        help = f"To add files, move `{project.path.name}` into a folder of its own as `pack.yaml`."
        raise UsageError(f"This pack is one file, so `{name}` cannot be part of it. {help}")
    path, (*folders, last) = project.resolve(name), name.split("/")
    if path != project.root / name or not all(map(_is_pack_folder, folders)):
        raise UsageError(f"`{name}` is a link, or in a folder that is no part of the pack. Choose another name.")
    if not _is_pack_file(last):
        help = "End its name with `.yaml` for rules, or `.md` for notes."
        raise UsageError(f"`{name}` is not a kind of file that a pack holds. {help}")
    return path


def _read_bytes(path: Path) -> bytes | None:
    """Reads a file, or returns None if there is none. Raises UsageError for one that cannot be opened."""
    try:
        status = path.stat()
        if not stat.S_ISREG(status.st_mode) or status.st_size > FILE_SIZE:
            raise UsageError(f"`{path.name}` is not an ordinary file of at most {FILE_SIZE:,} bytes.")
        return path.read_bytes()
    except FileNotFoundError:
        return None
    except OSError as error:
        raise UsageError(f"`{path.name}` cannot be opened: {error.strerror}.") from None


def _version(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:32]


def _content(path: Path, data: bytes) -> object:
    text = None if path.suffix.lower() in _BINARIES else decode(data)
    return content_of(data if text is None else source_of("", text).text)


def _encoded(content: object, old: bytes | None) -> bytes | None:
    if isinstance(content, str):
        return _encoded_like(content, old or b"")
    return None if content is None else bytes_of(content)


def _encoded_like(text: str, old: bytes) -> bytes:
    """Encodes text with the encoding, byte order mark and line ends of the bytes that it replaces.

    The result is UTF-8 if the old encoding lacks one of the letters.
    """
    old_text = (decode(old) or "").removeprefix("\ufeff")
    if lines := _LINE.findall(old_text):
        ends, [(usual, _)] = dict(lines), Counter(end for _, end in lines).most_common(1)
        text = _LINE.sub(lambda line: line[1] + ends.get(line[1], usual), text)
    for encoding in ("utf-8", "utf-16-le", "utf-16-be", "cp1252"):
        for mark in ("", "\ufeff"):
            with suppress(UnicodeError):
                if (mark + old_text).encode(encoding) == old:
                    return (mark + text).encode(encoding)
    return text.encode(errors="replace")


def _replace(path: Path, data: bytes | None) -> None:
    try:
        mode = path.stat().st_mode if path.exists() else None
        if mode is not None and not mode & stat.S_IWUSR:
            raise UsageError(f"`{path.name}` is read-only. Allow changes to it, and it will be saved.")
        if data is None:
            path.unlink()
            return
        save(path, data)
        if mode is not None:
            path.chmod(stat.S_IMODE(mode))
    except OSError as error:
        raise UsageError(f"`{path.name}` cannot be changed: {error.strerror}.") from None


ROUTES: dict[str, Route] = {"about": about, "check_name": check_name, "read": read, "write": write}

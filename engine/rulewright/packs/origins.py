"""Reads where a pack from elsewhere comes from: a git repository or a zip."""

from __future__ import annotations

import hashlib
import os
import re
from dataclasses import dataclass
from pathlib import Path, PurePosixPath, PureWindowsPath
from urllib.parse import urlsplit

from rulewright.packs.nodes import Node

_SCHEME = re.compile(r"([a-z][a-z0-9+.-]+)://", re.IGNORECASE)
_SSH_SHORTHAND = re.compile(r"[^/\\]{2,}:")  # such as git@host:name, but not a Windows drive


class OriginError(Exception):
    """Raised when a pack from elsewhere cannot be had. `code` is the diagnostic's."""

    def __init__(self, message: str, help: str, code: str = "not-installed") -> None:
        super().__init__(message)
        self.help, self.code = help, code


@dataclass(frozen=True)
class Origin:
    """A repository or a zip, as a file names it.

    `kind` is "git" or "zip". `path` is set if it is on this computer. `folder` is the pack's place inside it.
    """

    kind: str
    address: str
    path: Path | None
    ref: str = ""
    folder: str = ""

    def address_from(self, folder: Path) -> str:
        """Returns the address as a file in another folder would write it."""
        if self.path is None or _is_absolute(self.address):
            return self.address
        if self.path.drive != folder.drive:
            return self.path.as_posix()
        way = Path(os.path.relpath(self.path, folder)).as_posix()
        return way if way.startswith("..") else f"./{way}"

    def public_address(self, folder: Path) -> str:
        """Returns the address for the lock in `folder`, with no password, access token or absolute path."""
        address = self.address_from(folder)
        digest = hashlib.sha256(address.encode(errors="replace")).hexdigest()[:12]
        if self.path:
            return f"local:{digest}" if _is_absolute(address) else address
        url = urlsplit(address)
        query = f"?{hashlib.sha256(url.query.encode()).hexdigest()[:12]}" if url.query else ""
        return f"{url.scheme}://{url.netloc.rpartition('@')[2]}{url.path.rstrip('/')}{query}"

    def listed_from(self, folder: Path) -> str | dict[str, str]:
        """Returns the item with which a file in `folder` names this origin under `packs`."""
        keys = {"git": self.address_from(folder), "ref": self.ref, "folder": self.folder}
        return {key: text for key, text in keys.items() if text} if self.kind == "git" else self.address_from(folder)

    def __str__(self) -> str:
        return f"`{self.address if self.path else self.public_address(Path())}`" + f" at `{self.ref}`" * bool(self.ref)


def _is_absolute(address: str) -> bool:
    return bool(_SCHEME.match(address) or PureWindowsPath(address).anchor)


def read_origin(node: Node, folder: Path) -> Origin | None:
    """Reads an item of `packs`, or a mapping under `requires`. Returns None for an id or the path of a plain pack."""
    git, ref, inside = (node.text_of(key).strip() for key in ("git", "ref", "folder"))
    path = (node.text_of("path") if node.mapping else node.text).strip()
    address = git or path
    if git and path:
        raise OriginError("this has both `git` and `path`", "for a place in the repository, use `folder`", "bad-source")
    is_zip = not git and bool(_SCHEME.match(path) or path.lower().endswith(".zip"))
    if not git and (ref or (inside and not is_zip)):
        message = f"`{'ref' if ref else 'folder'}` belongs to a repository, and none is named"
        raise OriginError(message, "add `git:` with the repository's address", "bad-source")
    if not git and (not is_zip or os.path.isdir(folder / path)):
        return None
    if not (address + ref + inside).isprintable():
        raise OriginError("this holds a character that cannot be seen", "type it again", "bad-source")
    parts = PurePosixPath(inside.replace("\\", "/").strip("/")).parts
    if any(part == ".." or ":" in part for part in parts):
        help = "give the way from the top of the repository, such as `packs/storm`"
        raise OriginError(f"the folder `{inside}` leads out of the repository", help, "bad-source")
    kind = "git" if git else "zip"
    return Origin(kind, address, _local_path(kind, address, folder), ref, "/".join(parts))


def _local_path(kind: str, address: str, folder: Path) -> Path | None:
    """Returns the place on this computer that an address names, or None for an address on the network."""
    scheme = found[1].lower() if (found := _SCHEME.match(address)) else ""
    if not scheme and not (kind == "git" and _SSH_SHORTHAND.match(address)):
        return Path(os.path.abspath(folder / address.replace("\\", "/")))
    help = "use an address that starts with `https://`"
    if scheme not in ("https", "http", "file", "git" if kind == "git" else "file"):
        raise OriginError(f"a pack cannot be fetched over `{scheme or 'ssh'}`", help, "bad-source")
    try:
        url = urlsplit(address)
        if scheme == "file":
            from urllib.request import url2pathname  # slow to import

            return Path(os.path.abspath(url2pathname(url.path)))
        if url.hostname and url.port != 0:
            return None
    except ValueError:
        pass
    raise OriginError("this is not a complete address", help, "bad-source")

"""Reads and writes `rulewright.lock`, which pins each pack from elsewhere to a commit and a hash of its files."""

from __future__ import annotations

import json
import os
import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from rulewright.packs.origins import Origin, OriginError

LOCK = "rulewright.lock"
LOCK_FORMAT = 1
# The kind, the public address and the ref.
PinKey = tuple[str, str, str]


@dataclass(frozen=True)
class Pin:
    """What was fetched: the SHA-256 of its files, and for a repository the commit."""

    digest: str
    commit: str = ""


@dataclass
class Lock:
    """The lock of one folder. `users` gives each pin the campaigns and packs that need it, as paths from the folder."""

    folder: Path
    pins: dict[PinKey, Pin] = field(default_factory=dict)
    users: dict[PinKey, set[str]] = field(default_factory=dict)

    def key(self, origin: Origin) -> PinKey:
        return origin.kind, origin.public_address(self.folder), origin.ref

    def text(self) -> str:
        rows = []
        for (kind, address, ref), pin in sorted(self.pins.items(), key=lambda item: item[0]):
            row = {kind: address, "ref": ref, "commit": pin.commit, "hash": f"sha256:{pin.digest}"}
            users = sorted(self.users[kind, address, ref])
            rows.append({key: text for key, text in row.items() if text} | {"used_by": users})
        return json.dumps({"format": LOCK_FORMAT, "packs": rows}, indent=2) + "\n"

    def write(self) -> None:
        """Replaces the file in one step, so that an interruption leaves the old lock whole."""
        draft = self.folder / f".{LOCK}.{os.urandom(4).hex()}"
        try:
            draft.write_bytes(self.text().encode())
            draft.replace(self.folder / LOCK)
        finally:
            draft.unlink(missing_ok=True)


def read_lock(folder: Path) -> Lock:
    """Reads a folder's lock, which is empty if there is no file. Raises OriginError if it cannot be used."""
    lock, path = Lock(folder), folder / LOCK
    if not os.path.isfile(path):
        return lock
    try:
        written = json.loads(path.read_bytes())
        if written["format"] > LOCK_FORMAT:
            message = f"`{path}` is in format {written['format']}, and this rulewright reads up to {LOCK_FORMAT}"
            raise OriginError(message, "upgrade rulewright", "newer-format")
        for row in written["packs"]:
            kind = "git" if "git" in row else "zip"
            key = (kind, _matching(".+", row[kind]), _matching(".*", row.get("ref", "")))
            commit = _matching("[0-9a-f]{40}", row["commit"]) if kind == "git" else ""
            lock.pins[key] = Pin(_matching("sha256:[0-9a-f]{64}", row["hash"]).removeprefix("sha256:"), commit)
            lock.users[key] = {_matching(".+", each) for each in row["used_by"]}
    except (OSError, ValueError, KeyError, TypeError, RecursionError):
        help = "put back an earlier copy, or delete it and run `rulewright install`"
        raise OriginError(f"`{path}` is damaged, perhaps by a merge", help) from None
    return lock


def _matching(pattern: str, text: Any) -> str:
    if not re.fullmatch(pattern, text):
        raise ValueError(text)
    return str(text)

"""Opens, copies and compares SQLite databases, and notices when the file at a path is no longer the same."""

from __future__ import annotations

import os
import sqlite3
from contextlib import closing, suppress
from itertools import count, zip_longest
from pathlib import Path, PurePath
from typing import NamedTuple
from urllib.parse import quote


class FileStatus(NamedTuple):
    """Which file is at a path, and its size and times, which change when anything writes to it."""

    identity: tuple[int, int]
    version: tuple[int, int, int]


def file_status(path: Path) -> FileStatus | None:
    try:
        found = os.stat(path)
    except OSError:
        return None
    return FileStatus((found.st_dev, found.st_ino), (found.st_size, found.st_mtime_ns, found.st_ctime_ns))


def sqlite_uri(path: PurePath) -> str:
    """Writes an absolute path as a URI. `as_uri` would make a host of a Windows server, which SQLite refuses."""
    text = quote(os.fsencode(path.as_posix()), safe="/:")
    return f"file://{text}" if text.startswith("/") else f"file:///{text}"


def connect(path: Path, mode: str) -> sqlite3.Connection:
    uri = f"{sqlite_uri(Path(os.path.abspath(path)))}?mode={mode}"
    return sqlite3.connect(uri, uri=True, timeout=0.2, isolation_level=None, check_same_thread=False)


def roll_back_journal(path: Path) -> None:
    """Takes back what was half written to a database, which SQLite does at the first read."""
    with suppress(sqlite3.Error), closing(connect(path, "rw")) as db:
        db.execute("PRAGMA user_version")


def copy_to_memory(db: sqlite3.Connection) -> sqlite3.Connection:
    copy = sqlite3.connect(":memory:", isolation_level=None, check_same_thread=False)
    db.backup(copy)
    return copy


def copy_beside(db: sqlite3.Connection, path: Path) -> Path | None:
    """Writes a database to a new file, such as `game-recovered.db` for `game.db`. Returns None if it cannot."""
    names = (f"{path.stem}-recovered{f'-{number}' * (number > 1)}{path.suffix}" for number in count(1))
    new = next(each for each in map(path.with_name, names) if not os.path.lexists(each))
    try:
        new.touch(exist_ok=False)
    except OSError:
        return None
    try:
        with closing(connect(new, "rw")) as copy:
            db.backup(copy)
    except sqlite3.Error:
        new.unlink(missing_ok=True)
        return None
    return new


def have_same_rows(one: sqlite3.Connection, other: sqlite3.Connection, table: str) -> bool:
    query = f"SELECT * FROM {table} ORDER BY 1, 2"
    with closing(one.execute(query)) as these, closing(other.execute(query)) as those:
        return all(this == that for this, that in zip_longest(these, those))

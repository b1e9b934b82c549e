"""A save: one SQLite file, held by one process, and written one whole step at a time.

It uses a rollback journal and not a write-ahead log, so that every acknowledged action is in the file itself.

No lock stops a sync client or git from replacing the file, and SQLite would go on writing to the old one. So a game in
play keeps a copy of its save in memory, and reads from that. Each write first checks that the file is as the last write
left it. If it is not, the game goes on in the file now at the path if that equals the copy, and refuses otherwise.
"""

from __future__ import annotations

import json
import os
import sqlite3
import stat
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any, TypeVar
from weakref import WeakSet

from rulewright.diagnostics import UsageError
from rulewright.game.history import Head, History, HistoryWrite
from rulewright.game.records import Message, PlayedAction
from rulewright.game.world.editor import WorldEditor
from rulewright.game.world.state import Change
from rulewright.game.world.world import World
from rulewright.saves import format_upgrade, serialization, sqlite_tables
from rulewright.saves.serialization import decompress, must_be
from rulewright.saves.sqlite_files import (
    FileStatus,
    connect,
    copy_beside,
    copy_to_memory,
    file_status,
    have_same_rows,
    roll_back_journal,
)

T = TypeVar("T")
FORMAT = 3
_APPLICATION = int.from_bytes(b"RWsv")
_BUSY = "is in use by another game. Close that one first, or use a copy of the file"
_READ_ONLY = "is read-only, or its folder is. Make it writable, or play on a copy"
NO_SAVE = "is not a rulewright save. Name another file"
_TROUBLES = {
    sqlite3.SQLITE_BUSY: _BUSY,
    sqlite3.SQLITE_LOCKED: _BUSY,
    sqlite3.SQLITE_READONLY: _READ_ONLY,
    sqlite3.SQLITE_NOTADB: NO_SAVE,
    sqlite3.SQLITE_CANTOPEN: "cannot be opened. See that its folder exists, and that you may write there",
    sqlite3.SQLITE_FULL: "cannot be written: the disk is full. Nothing has changed; free some space and try again",
    sqlite3.SQLITE_IOERR: "cannot be written or read: the disk may be full, or unplugged. Nothing has changed",
}


class SaveError(UsageError):
    """The save cannot be opened or written. It is left as it was."""


_IN_PLAY: WeakSet[SaveFile] = WeakSet()


def held_here(path: Path) -> SaveFile | None:
    """Gives the save at a path, if this process is playing it.

    Such a file must not be opened again: on POSIX, closing it would drop the lock that the game holds.
    """
    status = file_status(path)
    return next(
        (each for each in _IN_PLAY if status and each._status and each._status.identity == status.identity), None
    )


def is_a_save(path: Path) -> bool:
    """Says whether a file is a save, by its first bytes alone: SQLite keeps the application's id at byte 68."""
    with suppress(OSError, ValueError):
        if held_here(path):
            return True
        if path.is_file():
            with path.open("rb") as file:
                start = file.read(72)
            return start.startswith(b"SQLite") and start[68:] == _APPLICATION.to_bytes(4)
    return False


def must_be_a_file(path: Path) -> None:
    if not os.path.isfile(path):
        raise SaveError(f"`{path}` {NO_SAVE}." if os.path.exists(path) else f"there is no save at `{path}`")


def holds_a_game(path: Path) -> bool:
    """Says whether there is something at a path. An empty file, which a killed process can leave, counts as nothing."""
    if not os.path.isfile(path):
        return os.path.lexists(path)
    if os.path.exists(f"{path}-journal"):
        roll_back_journal(path)
    return os.path.getsize(path) > 0


class SaveFile(History):
    """A history that is kept on disk, with its world. `open` or `create` makes one."""

    def __init__(self, path: Path, mode: str) -> None:
        super().__init__()
        self.path = path
        self._whole_path = Path(os.path.abspath(path))
        # The sum of the checksums of the state's rows.
        self._sum = 0
        self._latest: PlayedAction | None = None
        # The file as this game last left it, and the head of a write that has begun and not ended.
        self._status: FileStatus | None = None
        self._unfinished: Head | None = None
        self._recovered: Path | None = None
        with self._explained():
            # `_reader` becomes the copy in memory once the save is open for play.
            self._db = self._reader = connect(path, mode)

    @classmethod
    def open(cls, path: Path) -> SaveFile:
        """Locks a save for play, and upgrades it if its format is an older one."""
        must_be_a_file(path)
        _must_be_writable(path)
        status = file_status(path)
        save = cls(path, "rw")
        with save._closed_on_failure(), save._explained():
            save._db.execute("PRAGMA trusted_schema = OFF")
            # Another program's database is refused before it is locked.
            save._check_format()
            save._lock()
            save._read_head()
            save._reader, save._status = copy_to_memory(save._db), status
            _IN_PLAY.add(save)
        return save

    def _read_head(self) -> None:
        """Reads where the game stands and upgrades an older format, and so ends the open transaction."""
        is_old = self._check_format() < FORMAT
        self.head, self._sum = sqlite_tables.stored_head(self._db)
        if is_old:
            self._upgrade()
        else:
            self._db.execute("ROLLBACK")

    def _upgrade(self) -> None:
        """Brings an older save up to date, and commits that whole or not at all.

        Format 3 adds only the time of each action, which the earlier ones go without.
        """
        self.world()
        standing: list[Change] = []
        lacking = self.read(0, self.head.kept) if self._check_format() == 1 else []
        for played, added in format_upgrade.additions(lacking, self.outline(), self.settings()):
            sqlite_tables.put(self._db, "actions", played.number, serialization.plain_action(played))
            standing += added if played.number < self.head.count else []
        self._db.execute(f"PRAGMA user_version = {FORMAT}")
        self._sum = sqlite_tables.commit(self._db, HistoryWrite(self.head, standing), self._sum)

    @classmethod
    def create(cls, path: Path, history: History, world: World, about: Mapping[str, Any]) -> SaveFile:
        """Writes a whole game to a new file."""
        if holds_a_game(path):
            raise SaveError(f"`{path}` exists already, and is never overwritten. Name another file.")
        existed = os.path.exists(path)
        if existed:
            _must_be_writable(path)
        save = cls(path, "rwc")
        with save._closed_on_failure(), save._explained():
            save._lock()
            if save._db.execute("SELECT 1 FROM sqlite_master").fetchone():
                raise SaveError(f"`{path}` {_BUSY}.")
            try:
                save._fill(history, world, about)
            except sqlite3.Error:
                save.close()
                if not existed:
                    path.unlink(missing_ok=True)
                raise
            save._reader, save._status = copy_to_memory(save._db), file_status(path)
            _IN_PLAY.add(save)
        return save

    def _fill(self, history: History, world: World, about: Mapping[str, Any]) -> None:
        for statement in (
            *sqlite_tables.SCHEMA,
            f"PRAGMA application_id = {_APPLICATION}",
            f"PRAGMA user_version = {FORMAT}",
        ):
            self._db.execute(statement)
        for played in history.read(0, history.head.kept):
            sqlite_tables.put(self._db, "actions", played.number, serialization.plain_action(played))
        for number, notices in enumerate(history.notices(), 1):
            sqlite_tables.put(self._db, "editions", number, serialization.plain_messages(notices))
        self._sum = sqlite_tables.commit(
            self._db, HistoryWrite(history.head, World().changes_to(world), about=about), 0
        )
        self.head = history.head

    def content(self) -> bytes:
        return self._reader.serialize()

    def close(self) -> None:
        _IN_PLAY.discard(self)
        self._db.close()
        self._reader.close()

    def _lock(self) -> None:
        """Begins a transaction, whose lock makes the file this process's until it closes or dies."""
        self._db.execute("PRAGMA locking_mode = EXCLUSIVE")
        self._db.execute("PRAGMA synchronous = FULL")
        self._db.execute("BEGIN EXCLUSIVE")

    def _check_format(self) -> int:
        """Gives the number of the save's format. Raises SaveError if this version cannot read it."""
        if self._db.execute("PRAGMA application_id").fetchone()[0] != _APPLICATION:
            raise SaveError(f"`{self.path}` {NO_SAVE}.")
        if (format := self._db.execute("PRAGMA user_version").fetchone()[0]) > FORMAT:
            raise SaveError(
                f"`{self.path}` was saved by a newer version of rulewright: it is in format {format}, and this one "
                f"reads up to format {FORMAT}. Upgrade rulewright."
            )
        # A trigger or a view would be a stranger's code.
        schema = self._db.execute("SELECT sql FROM sqlite_master WHERE sql NOT NULL ORDER BY name")
        if tuple(sql for (sql,) in schema) != sqlite_tables.SCHEMA:
            raise self._damaged()
        return int(format)

    def _damaged(self) -> SaveError:
        return SaveError(f"`{self.path}` is damaged, or was changed by another program. Go back to a copy of it.")

    @contextmanager
    def _closed_on_failure(self) -> Iterator[None]:
        try:
            yield
        except BaseException:
            self.close()
            raise

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.ProgrammingError:
            raise SaveError(f"`{self.path}` has been closed.") from None
        except sqlite3.Error as error:
            trouble = _trouble(error)
            raise (SaveError(f"`{self.path}` {trouble}.") if trouble else self._damaged()) from None
        except serialization.MALFORMED:
            raise self._damaged() from None

    def _about(self, key: str, reader: Callable[[Any], T]) -> T:
        with self._explained():
            return reader(sqlite_tables.about(self._reader, key))

    def seed(self) -> int:
        return self._about("seed", partial(must_be, int))

    def summary(self) -> dict[str, Any]:
        return self._about("rules", serialization.read_summary)

    def outline(self) -> dict[str, Any]:
        return self._about("outline", serialization.read_outline)

    def settings(self) -> dict[str, str]:
        return self._about("settings", lambda row: {key: must_be(str, text) for key, text in row.items()})

    def keep_about(self, about: Mapping[str, Any]) -> None:
        self._write(HistoryWrite(self.head, about=about))

    def world(self) -> World:
        with self._explained():
            rows = {(owner, name): text for owner, name, text in self._reader.execute("SELECT * FROM state")}
            if sum(sqlite_tables.checksum(key, text) for key, text in rows.items()) != self._sum:
                raise self._damaged()
            world = World({key: serialization.read_value(json.loads(text)) for key, text in rows.items()})
            WorldEditor(world).check()
            return world

    def read(self, start: int, stop: int) -> list[PlayedAction]:
        if self._latest and (start, stop) == (self._latest.number, self._latest.number + 1):
            return [self._latest]
        with self._explained():
            found = [serialization.read_action(row) for row in self._records("actions", start, stop)]
            if any(played.number != number for number, played in enumerate(found, start)):
                raise self._damaged()
            return found

    def notices(self) -> list[Sequence[Message]]:
        with self._explained():
            return [serialization.read_messages(row) for row in self._records("editions", 1, self.edition + 1)]

    def _records(self, table: str, start: int, stop: int) -> Iterator[Any]:
        query = f"SELECT record FROM {table} WHERE number >= ? AND number < ? ORDER BY number"
        rows = self._reader.execute(query, (start, stop)).fetchall()
        if len(rows) != stop - start:
            raise self._damaged()
        return (decompress(record) for (record,) in rows)

    def _write(self, step: HistoryWrite) -> None:
        with self._explained():
            # This fails if the save has been closed, before anything could open its file again.
            sqlite_tables.stored_head(self._reader)
            # A file that is replaced in the middle of a write has missed it.
            if not (self._write_to_file(step) or self._write_to_file(step)):
                raise SaveError(f"`{self.path}` keeps being replaced by another program. Stop that one, and try again.")
            self._reader.execute("BEGIN")
            total = sqlite_tables.commit(self._reader, step, self._sum)
        self.head, self._sum, self._latest = step.head, total, step.played or self._latest
        self._unfinished = self._recovered = None

    def _write_to_file(self, step: HistoryWrite) -> bool:
        """Commits a step on disk, and returns whether the file that took it is still the one at the path."""
        if not self._is_unchanged():
            self._reopen()
        before, self._status, self._unfinished = self._status, None, step.head
        self._db.execute("BEGIN EXCLUSIVE")
        try:
            sqlite_tables.commit(self._db, step, self._sum)
        finally:
            if self._db.in_transaction:
                self._db.execute("ROLLBACK")
        if before and (after := file_status(self._whole_path)) and after.identity == before.identity:
            self._status = after
        return self._status is not None

    def _is_unchanged(self) -> bool:
        """Says whether the file at the path is as this game last left it."""
        if self._status is None or file_status(self._whole_path) != self._status:
            return False
        # A file's times can be too coarse to show a change, so the head is read from the disk, past SQLite's cache.
        with suppress(sqlite3.Error, *serialization.MALFORMED):
            self._db.execute("PRAGMA shrink_memory")
            return sqlite_tables.stored_head(self._db) == (self.head, self._sum)
        return False

    def _reopen(self) -> None:
        """Goes on in the file that is now at the path. Raises SaveError if that does not hold this game."""
        self._status = None
        self._db.close()
        if (status := file_status(self._whole_path)) is None:
            raise self._lost("has been moved or deleted", "Put it back, and try again")
        _must_be_writable(self._whole_path)
        self._db = connect(self._whole_path, "rw")
        try:
            if not self._holds_this_game():
                raise self._lost(
                    "has been replaced or overwritten, and no longer holds this game as it stands",
                    "Put this game's file back and try again, or quit and resume the file that you want",
                )
        except BaseException:
            self._db.close()
            raise
        self._status = status

    def _holds_this_game(self) -> bool:
        """Locks the file, and says whether it equals the copy in memory."""
        try:
            self._db.execute("PRAGMA trusted_schema = OFF")
            self._lock()
            is_current, stored = self._check_format() == FORMAT, sqlite_tables.stored_head(self._db)
            is_same = is_current and all(have_same_rows(self._db, self._reader, each) for each in sqlite_tables.NAMES)
            self._db.execute("ROLLBACK")
        except (SaveError, sqlite3.Error, *serialization.MALFORMED) as error:
            if _trouble(error) in (None, NO_SAVE):
                return False
            raise
        # An interrupt can land between the disk's taking a step and the game's hearing so.
        if stored[0] == self._unfinished and (stored != (self.head, self._sum) or not is_same):
            raise SaveError(f"`{self.path}` is a step ahead of this game. Quit, and resume it: nothing is lost.")
        return is_same

    def _lost(self, what: str, help: str) -> SaveError:
        """Writes the game to a new file, since its own is gone, and returns the error that says so."""
        if self._recovered is None or not os.path.exists(self._recovered):
            self._recovered = copy_beside(self._reader, self._whole_path)
        kept = f" All that was played is in `{self.path.with_name(self._recovered.name)}`." if self._recovered else ""
        return SaveError(f"`{self.path}` {what}, so nothing was changed.{kept} {help}.")


def _trouble(error: Exception) -> str | None:
    # The low byte leaves out the detail of an extended code.
    return _TROUBLES.get(getattr(error, "sqlite_errorcode", 0) & 0xFF)


def _must_be_writable(path: Path) -> None:
    """Refuses a read-only save. An administrator could write to it anyway, but whoever made it so meant it."""
    # The journal goes beside the file.
    for each in (path, Path(os.path.realpath(path)).parent):
        if not os.access(each, os.W_OK) or not each.stat().st_mode & (stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH):
            raise SaveError(f"`{path}` {_READ_ONLY}.")

"""Reads a save into memory without locking or changing it, even while a game has it open."""

from __future__ import annotations

import os
from pathlib import Path
from tempfile import TemporaryDirectory
from time import sleep

from rulewright.game.history import HistoryWrite
from rulewright.saves.file import NO_SAVE, SaveError, SaveFile, held_here, is_a_save, must_be_a_file
from rulewright.saves.sqlite_files import roll_back_journal

_TRIES = 100
_PAUSE_SECONDS = 0.02


class SaveCopy(SaveFile):
    """A save's content in memory. What is written to it never reaches the file."""

    def __init__(self, path: Path, content: bytes) -> None:
        super().__init__(path, "memory")
        with self._closed_on_failure(), self._explained():
            self._db.deserialize(content)
            self._db.execute("PRAGMA trusted_schema = OFF")
            self._db.execute("BEGIN")
            self._read_head()

    @classmethod
    def of(cls, path: Path) -> SaveCopy:
        """Reads the save at a path, which a game may have open. Raises SaveError."""
        must_be_a_file(path)
        # One that may not be read is left to `_committed_content`, which says so.
        content = _committed_content(path) if is_a_save(path) or not os.access(path, os.R_OK) else b""
        if not content:
            raise SaveError(f"`{path}` {NO_SAVE}.")
        return cls(path, content)

    def __del__(self) -> None:
        self.close()

    def _write_to_file(self, step: HistoryWrite) -> bool:
        return True


def _committed_content(path: Path) -> bytes:
    """Gives a save's bytes as its last finished write left them.

    A running game locks SQLite's readers out, so this copies the file with its journal. SQLite then rolls back, in the
    copy, a write that is under way or that a crash cut short.
    """
    if own := held_here(path):
        return own.content()
    journal = Path(f"{os.path.realpath(path)}-journal")
    for _ in range(_TRIES):
        try:
            content, unfinished = path.read_bytes(), journal.read_bytes() if journal.exists() else b""
            if content == path.read_bytes():
                return _rolled_back(content, unfinished) if unfinished else content
        except FileNotFoundError:
            pass  # The game has just closed, and removed its journal.
        except OSError as error:
            raise SaveError(f"`{path}` cannot be read: {error.strerror}.") from None
        sleep(_PAUSE_SECONDS)
    raise SaveError(f"`{path}` keeps changing while it is read. Try again when play pauses.")


def _rolled_back(content: bytes, journal: bytes) -> bytes:
    with TemporaryDirectory() as folder:
        copy = Path(folder, "copy")
        copy.write_bytes(content)
        Path(folder, "copy-journal").write_bytes(journal)
        roll_back_journal(copy)
        return copy.read_bytes()

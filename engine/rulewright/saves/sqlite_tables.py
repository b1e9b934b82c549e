"""The SQLite tables of a save, and how one step of a game is written to them."""

from __future__ import annotations

import sqlite3
import zlib
from collections.abc import Iterable
from typing import Any

from rulewright.game.history import Head, HistoryWrite
from rulewright.game.world.state import ABSENT, Change, Key
from rulewright.saves import serialization
from rulewright.saves.serialization import compress, decompress, must_be

SCHEMA = (
    "CREATE TABLE about (key TEXT PRIMARY KEY, record BLOB NOT NULL)",
    "CREATE TABLE actions (number INTEGER PRIMARY KEY, record BLOB NOT NULL)",
    "CREATE TABLE editions (number INTEGER PRIMARY KEY, record BLOB NOT NULL)",
    "CREATE TABLE state (owner TEXT, name TEXT, value TEXT NOT NULL, PRIMARY KEY (owner, name)) WITHOUT ROWID",
)
NAMES = tuple(statement.split()[2] for statement in SCHEMA)


def checksum(key: Key, text: str) -> int:
    return zlib.crc32(serialization.to_text([*key, text]).encode())


def about(db: sqlite3.Connection, key: str) -> Any:
    return decompress(db.execute("SELECT record FROM about WHERE key = ?", (key,)).fetchone()[0])


def stored_head(db: sqlite3.Connection) -> tuple[Head, int]:
    """Reads where the game stands, and the sum of the checksums of the state's rows."""
    row = about(db, "head")
    return serialization.read_head(row), must_be(int, row["checksum"])


def put(db: sqlite3.Connection, table: str, key: str | int, record: Any) -> None:
    db.execute(f"REPLACE INTO {table} VALUES (?, ?)", (key, compress(record)))


def commit(db: sqlite3.Connection, step: HistoryWrite, total: int) -> int:
    """Writes a step and commits the open transaction. Takes the sum of the state's checksums, and gives the new one."""
    if step.played:
        db.execute("DELETE FROM actions WHERE number >= ?", (step.played.number,))
        put(db, "actions", step.played.number, serialization.plain_action(step.played))
    if step.notices is not None:
        put(db, "editions", step.head.edition, serialization.plain_messages(step.notices))
    total += _change_state(db, step.changes)
    for key, record in {
        **(step.about or {}),
        "head": serialization.plain_head(step.head) | {"checksum": total},
    }.items():
        put(db, "about", key, record)
    db.execute("COMMIT")
    return total


def _change_state(db: sqlite3.Connection, changes: Iterable[Change]) -> int:
    """Writes changes to the state, and gives what that adds to the checksum."""
    added = 0
    for key, _, value in changes:
        for (text,) in db.execute("SELECT value FROM state WHERE owner = ? AND name = ?", key).fetchall():
            added -= checksum(key, text)
        if value is ABSENT:
            db.execute("DELETE FROM state WHERE owner = ? AND name = ?", key)
        else:
            text = serialization.to_text(value)
            added += checksum(key, text)
            db.execute("REPLACE INTO state VALUES (?, ?, ?)", (*key, text))
    return added

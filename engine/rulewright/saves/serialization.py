"""Writes a game's records as JSON, and reads them back with checks, since a save may be damaged or a stranger's.

The readers raise one of MALFORMED for what is not as it should be.
"""

from __future__ import annotations

import json
import zlib
from collections.abc import Iterable
from datetime import datetime
from typing import Any, TypeVar

from rulewright.game.history import Head
from rulewright.game.records import Answer, Message, Note, PendingAction, PlayedAction, SuppliedAnswer
from rulewright.game.world.state import ABSENT, Change
from rulewright.lang.text import Reference, Series, Text, TextValue, fill

T = TypeVar("T")
MALFORMED = (ValueError, TypeError, LookupError, AttributeError, RecursionError, zlib.error)
_LARGEST_RECORD = 256 * 2**20  # bytes once unpacked; a few bytes could otherwise stand for gigabytes


def to_text(value: Any) -> str:
    return json.dumps(value, separators=(",", ":"))


def compress(value: Any) -> bytes:
    """Packs a record. zlib adds a checksum, so one that is damaged is never taken for another."""
    return zlib.compress(to_text(value).encode())


def decompress(blob: bytes) -> Any:
    reader = zlib.decompressobj()
    text = reader.decompress(blob, _LARGEST_RECORD)
    if not reader.eof:
        raise ValueError("a record is cut short")
    return json.loads(text)


def must_be(kind: type[T], value: Any) -> T:
    if type(value) is not kind:
        raise TypeError(f"{kind.__name__} was expected")
    return value


def _maybe(kind: type[T], value: Any) -> T | None:
    return None if value is None else must_be(kind, value)


def _texts(values: Any) -> list[str]:
    return [must_be(str, each) for each in must_be(list, values)]


def _seats(seats: Any) -> tuple[str, ...] | None:
    return None if seats is None else tuple(_texts(seats))


def read_value(value: Any) -> Any:
    if isinstance(value, list):
        return tuple(map(read_value, value))
    if isinstance(value, dict | float):
        raise TypeError("a value is of no type that a game has")
    return value


def _changes(changes: Iterable[Change]) -> list[Any]:
    return [[*key, *([] if each is ABSENT else [each] for each in values)] for key, *values in changes]


def _read_changes(rows: Any) -> list[Change]:
    def side(values: Any) -> Any:
        return read_value(values[0]) if must_be(list, values) else ABSENT

    return [((must_be(str, owner), must_be(str, name)), side(old), side(new)) for owner, name, old, new in rows]


def _read_items(rows: Any) -> tuple[SuppliedAnswer, ...]:
    return tuple(
        SuppliedAnswer(must_be(str, who), must_be(str, name), must_be(str, text), _maybe(int, nth), _maybe(str, seat))
        for who, name, text, nth, seat in rows
    )


def plain_messages(messages: Iterable[Message]) -> list[Any]:
    """Writes each message as its template, its seats and then its values. Format 1 had only the first two."""
    return [[each.template, each.seats, *map(_plain_text_value, each.values)] for each in messages]


def read_messages(rows: Any) -> list[Message]:
    return [
        Message(must_be(str, template), tuple(map(_read_text_value, values)), _seats(seats))
        for template, seats, *values in rows
    ]


def _plain_text_value(value: TextValue) -> Any:
    if isinstance(value, Series):
        return {"series": value.conjunction, "values": [*map(_plain_text_value, value.items)]}
    if isinstance(value, Text):
        return {"template": value.template, "values": [*map(_plain_text_value, value.values)]}
    return value


def _read_text_value(row: Any) -> TextValue:
    if isinstance(row, list):
        return Reference(*_texts(row))
    if not isinstance(row, dict):
        return row if type(row) is int else must_be(str, row)
    values = tuple(map(_read_text_value, must_be(list, row["values"])))
    if "series" in row:
        return Series(values, must_be(str, row["series"]))
    return Text.of(fill(must_be(str, row["template"]), values), row["template"], values)


def read_summary(row: Any) -> dict[str, Any]:
    campaign = row["campaign"]
    _texts([campaign["name"], *campaign["packs"], *campaign["characters"], *row["options"].values()])
    _texts([each for value, written in row["swaps"].values() for each in (value, written)])
    _maybe(str, row["mode"])
    must_be(dict, row["packs"])
    return must_be(dict, row)


def read_outline(row: Any) -> dict[str, Any]:
    _texts([row["mode"], *row["options"].values()])
    for pack in row["packs"].values():
        _texts([pack["name"], pack["version"]])
        must_be(bool, pack["for_mode"])
    for kind in (row["kinds"]["kinds"], *row["kinds"].values()):
        _texts([kind["singular"], *kind["scripts"]])
        for entry in kind["entries"].values():
            _texts([entry["name"], entry["pack"], *entry["keys"].keys()])
    return must_be(dict, row)


def plain_action(played: PlayedAction) -> dict[str, Any]:
    return vars(played) | {
        "messages": plain_messages(played.messages),
        "changes": _changes(played.changes),
        "adapted": _changes(played.adapted),
        "time": played.time and played.time.isoformat(timespec="seconds"),
    }


def read_action(row: Any) -> PlayedAction:
    return PlayedAction(
        must_be(int, row["number"]),
        must_be(str, row["line"]),
        must_be(str, row["actor"]),
        {id: read_value(value) for id, value in must_be(dict, row["result"]).items()},
        read_messages(row["messages"]),
        [
            Answer(must_be(str, who), must_be(str, name), must_be(str, text), _seats(seats))
            for who, name, text, seats in row["answers"]
        ],
        [Note(must_be(int, depth), *_texts(texts)) for depth, *texts in row["notes"]],
        _read_changes(row["changes"]),
        must_be(str, row["heading"]),
        _read_items(row["replies"]),
        must_be(int, row["edition"]),
        tuple(_read_changes(row["adapted"])),
        datetime.strptime(row["time"], "%Y-%m-%dT%H:%M:%S%z") if row.get("time") else None,
    )


def plain_head(head: Head) -> dict[str, Any]:
    return vars(head) | {"adapted": _changes(head.adapted), "pending": head.pending and vars(head.pending)}


def read_head(row: Any) -> Head:
    count, kept, edition = (must_be(int, row[key]) for key in ("count", "kept", "edition"))
    if not 0 <= count <= kept < 2**62:
        raise ValueError("the actions are miscounted")
    pending = None if row["pending"] is None else _read_pending(row["pending"])
    return Head(count, kept, edition, tuple(_read_changes(row["adapted"])), pending)


def _read_pending(row: Any) -> PendingAction:
    return PendingAction(
        must_be(str, row["line"]),
        _maybe(str, row["seat"]),
        _read_items(row["replies"]),
        tuple(must_be(int, at) for at in row["dropped"]),
        must_be(int, row["shown"]),
        must_be(bool, row["typed_chance"]),
    )

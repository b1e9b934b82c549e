"""The state of a game: one flat dict of plain, hashable values, with a journal that can take changes back.

    (id, stat)              a stat of a live entry, or a field of an active condition
    (id, "@kind")           the section of a live entry
    (id, "@conditions")     its active conditions, each as `condition#n@bearer`
    (id, "@side")           its side in the fight
    (active, "@ends")       when an active condition ends; see `clocks`
    ("@roster", section)    the sorted ids of a live kind
    ("@game", "active")     every active condition, sorted
    ("@fight", …)           see `fights`
    ("@introduced", id)     the section of an entry that the files have put in play, even if it has left since
    (id, "@aside stat"), ("@aside", …)    what the present rules cannot read; see `aside`

An empty value of an `@` key is left out, so that equal positions are equal dicts.
"""

from __future__ import annotations

from collections.abc import Iterable
from enum import Enum
from typing import Any

Key = tuple[str, str]
Data = dict[Key, Any]
# A key, its value before and its value after.
Change = tuple[Key, Any, Any]


class _Absent(Enum):
    ABSENT = "absent"


ABSENT: Any = _Absent.ABSENT
ACTIVE: Key = ("@game", "active")


class Journal:
    def __init__(self, data: Data) -> None:
        self.data = data
        self.entries: list[tuple[Key, Any]] = []

    def put(self, key: Key, value: Any) -> None:
        data = self.data
        self.entries.append((key, data.get(key, ABSENT)))
        if value is ABSENT:
            data.pop(key, None)
        else:
            data[key] = value

    def keep(self, key: Key, value: Any) -> None:
        """Puts one of the engine's own values, leaving an empty one out."""
        self.put(key, value or ABSENT)

    def roll_back(self, mark: int = 0) -> None:
        data, entries = self.data, self.entries
        while len(entries) > mark:
            key, old = entries.pop()
            if old is ABSENT:
                data.pop(key, None)
            else:
                data[key] = old

    def changes(self) -> list[Change]:
        before = dict(reversed(self.entries))
        return [(key, old, new) for key, old in before.items() if (new := self.data.get(key, ABSENT)) != old]


def apply(data: Data, changes: Iterable[Change], backwards: bool = False) -> None:
    for key, old, new in changes:
        value = old if backwards else new
        if value is ABSENT:
            data.pop(key, None)
        else:
            data[key] = value

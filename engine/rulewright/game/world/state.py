"""Stored values and changes to them. Outside this package a key is opaque: it may be kept, but not taken apart."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from enum import Enum
from typing import Any

from rulewright.game.world import keys

Key = tuple[str, str]
Data = dict[Key, Any]
# A key, its value before and its value after.
Change = tuple[Key, Any, Any]


class _Absent(Enum):
    ABSENT = "absent"


ABSENT: Any = _Absent.ABSENT


class GuardedState(Data):
    """A copy of a state that tells `on_read` whose field is about to be read, so that it can object."""

    def __init__(self, data: Mapping[Key, Any], on_read: Callable[[str, str], None]) -> None:
        super().__init__(data)
        self._on_read = on_read

    def __getitem__(self, key: Key) -> Any:
        self._on_read(*key)
        return super().__getitem__(key)

    def get(self, key: Key, default: Any = None) -> Any:
        self._on_read(*key)
        return super().get(key, default)


class Journal:
    """Records every write, so that an attempt can be rolled back."""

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

    def changes(self, mark: int = 0) -> list[Change]:
        """Gives what the writes since a mark come to, leaving out those that were written back."""
        before, data = dict(reversed(self.entries[mark:])), self.data
        # `dict.get`, because this is no read by a script, and a state may track those.
        return [(key, old, new) for key, old in before.items() if (new := dict.get(data, key, ABSENT)) != old]


def field_changes(changes: Iterable[Change]) -> Iterator[tuple[str, str, Any, Any]]:
    """Yields the changes to instances' stats, each as the instance, the stat, and its values before and after."""
    for (owner, name), old, new in changes:
        if keys.is_instance(owner) and keys.is_field(name):
            yield owner, name, old, new


def conditions_gained(changes: Iterable[Change]) -> list[tuple[str, str]]:
    """Lists who gained a condition, with the condition's id."""
    gained = (
        (who, active.partition("#")[0])
        for (who, key), old, new in changes
        if key == keys.CONDITIONS and isinstance(new, tuple)
        for active in new
        if not (isinstance(old, tuple) and active in old)
    )
    return list(dict.fromkeys(gained))


def number_stats(values: Iterable[tuple[Key, Any]]) -> frozenset[tuple[Key, Any]]:
    """Picks out the instances' stats that are numbers."""
    return frozenset((key, value) for key, value in values if type(value) is int and keys.is_instance(key[0]))


def scratch_key(name: str) -> Key:
    """Gives a key under which an analysis may keep a note in a position."""
    return keys.SCRATCH, name


ROUND_KEY: Key = (keys.FIGHT, "round")

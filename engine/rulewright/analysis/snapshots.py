"""Captures an action part-way through as a value: two paths with equal snapshots go on in the same way."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import repeat
from operator import itemgetter
from typing import Any, NamedTuple

from rulewright.analysis.deferred_fields import Deferred, DeferringRecord
from rulewright.analysis.sandbox import AnalysisRun
from rulewright.game.attempt import Observations, Progress
from rulewright.game.world.state import ABSENT, Data, Key, scratch_key

Record = dict[str, Any]
EVERYTHING = scratch_key("everything")
FORGOTTEN: Any = object()  # the value of a stat that is taken to be dead; see `dead_piles`
PLAIN_TYPES = frozenset((int, str, bool, type(None), Deferred))
_value = itemgetter(1)
_item, _get, _contains = dict.__getitem__, dict.get, dict.__contains__


class ReadTrackingState(Data):
    """A state that notes which keys are read. What a script did then holds wherever those have the same values."""

    __slots__ = ("on_forgotten", "read")
    on_forgotten: Callable[[Key], Any]

    def __init__(self, data: Mapping[Key, Any]) -> None:
        super().__init__(data)
        self.read: set[Key] = set()

    def __getitem__(self, key: Key) -> Any:
        self.read.add(key)
        return self.on_forgotten(key) if (value := _item(self, key)) is FORGOTTEN else value

    def get(self, key: Key, default: Any = None) -> Any:
        self.read.add(key)
        return self.on_forgotten(key) if (value := _get(self, key, default)) is FORGOTTEN else value

    def __contains__(self, key: Any) -> bool:
        self.read.add(key)
        return _contains(self, key)

    def __iter__(self) -> Iterator[Key]:
        self.read.add(EVERYTHING)
        return super().__iter__()

    def values_of(self, keys: tuple[Key, ...]) -> tuple[Any, ...]:
        found = tuple(map(super().get, keys, repeat(ABSENT)))
        return (*found, frozenset(self.items())) if EVERYTHING in keys else found


class _RecordIndex(int):
    """Stands for a record. Scripts change records in place and share them, so each is kept once, under its number."""


def holds_records(value: Any) -> bool:
    return isinstance(value[0] if type(value) is tuple and value else value, dict)


class ScriptSnapshot(NamedTuple):
    """An attempt and a running script at one point.

    `values` are the result and what the script holds. `changes` are those made to the state since some start.
    """

    values: tuple[Any, ...]
    records: tuple[tuple[tuple[str, Any], ...], ...]
    progress: Progress
    observations: Observations
    changes: frozenset[tuple[Key, Any]]


def capture(run: AnalysisRun, values: Sequence[Any], records: list[Record], mark: int) -> ScriptSnapshot:
    """Takes a snapshot. `records` are those at the start, when the journal was `mark` long; new ones are added."""

    def frozen(value: Any) -> Any:
        if isinstance(value, dict):
            for number, record in enumerate(records):
                if record is value:
                    return _RecordIndex(number)
            records.append(value)
            return _RecordIndex(len(records) - 1)
        return tuple(map(frozen, value)) if holds_records(value) else value

    held = tuple([value if type(value) in PLAIN_TYPES else frozen(value) for value in (run.attempt.result, *values)])
    contents = []
    for record in records:
        plain = PLAIN_TYPES.issuperset(map(type, dict.values(record)))
        fields = dict.items(record)
        contents.append(tuple(fields if plain else [(name, frozen(each)) for name, each in fields]))
    changes = frozenset([(key, new) for key, _, new in run.world.journal.changes(mark)])
    return ScriptSnapshot(held, tuple(contents), run.attempt.snapshot(), run.attempt.observations, changes)


def resume(run: AnalysisRun, snapshot: ScriptSnapshot, records: list[Record], mark: int) -> list[Any]:
    """Puts the run at a snapshot, and gives what the script then holds."""
    records = records + [
        DeferringRecord() if Deferred in map(type, map(_value, fields)) else {}
        for fields in snapshot.records[len(records) :]
    ]

    def thawed(value: Any) -> Any:
        if type(value) is _RecordIndex:
            return records[value]
        return tuple(map(thawed, value)) if type(value) is tuple and value and type(value[0]) is _RecordIndex else value

    for record, fields in zip(records, snapshot.records, strict=True):
        record.update(fields)
        if not PLAIN_TYPES.issuperset(map(type, dict.values(record))):
            record.update([(name, thawed(value)) for name, value in fields])
    run.attempt.result, *values = [value if type(value) in PLAIN_TYPES else thawed(value) for value in snapshot.values]
    run.attempt.restore(snapshot.progress)
    run.attempt.observations = snapshot.observations
    run.world.journal.roll_back(mark)
    for key, value in snapshot.changes:
        run.world.journal.put(key, value)
    return values

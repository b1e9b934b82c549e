"""What has been played. This one lives in memory; a save keeps the same on disk.

A change of rules is no action. It starts a new *edition*, and what it does to the state is kept apart, as `adapted`,
until the next action takes that along. So undo can always get back to the state as an action left it, and adapt that
to the present rules afresh; and an action's number, on which its chance depends, is the same after a reload.
"""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from rulewright.game.records import Message, PendingAction, PlayedAction
from rulewright.game.world.editor import instance_changes
from rulewright.game.world.state import Change

_BATCH = 200  # actions that are read at a time


@dataclass(frozen=True)
class Head:
    """Where the game stands. Of the `kept` actions, the first `count` stand and the rest can be redone."""

    count: int = 0
    kept: int = 0
    edition: int = 0
    adapted: tuple[Change, ...] = ()
    pending: PendingAction | None = None


@dataclass(frozen=True)
class HistoryWrite:
    """One write, whole or not at all. `notices` and `about` come with a new edition."""

    head: Head
    changes: Sequence[Change] = ()
    played: PlayedAction | None = None
    notices: Sequence[Message] | None = None
    about: Mapping[str, Any] | None = None


class History:
    """The actions of a game. It writes each here before acknowledging it, and stays as it was if that raises."""

    def __init__(self) -> None:
        self.head = Head()
        self._actions: list[PlayedAction] = []
        self._notices: list[Sequence[Message]] = []

    def read(self, start: int, stop: int) -> list[PlayedAction]:
        return self._actions[start:stop]

    def notices(self) -> list[Sequence[Message]]:
        """Gives what was said each time the rules changed. The first led to edition 1."""
        return self._notices

    def _write(self, step: HistoryWrite) -> None:
        if step.played:
            self._actions[step.played.number :] = [step.played]
        if step.notices is not None:
            self._notices.append(step.notices)
        self.head = step.head

    def __len__(self) -> int:
        """Gives the number of the next action. The set-up is action 0."""
        return self.head.count

    @property
    def pending(self) -> PendingAction | None:
        return self.head.pending

    @property
    def edition(self) -> int:
        return self.head.edition

    @property
    def adapted(self) -> tuple[Change, ...]:
        return self.head.adapted

    def last(self, count: int | None = None) -> list[PlayedAction]:
        """Gives the last actions that stand, oldest first; all of them with no count."""
        return self.read(0 if count is None else max(0, len(self) - count), len(self))

    def undone(self) -> PlayedAction | None:
        """Gives the action that a redo would put back."""
        return self.read(len(self), len(self) + 1)[0] if len(self) < self.head.kept else None

    def arrivals(self, ids: Collection[str]) -> dict[str, int]:
        """Gives the number of the action that brought each instance into play, or 0 if the campaign's files did."""
        found: dict[str, int] = {}
        for stop in range(len(self), 1, -_BATCH):
            if len(found) == len(ids):
                break
            for played in reversed(self.read(max(1, stop - _BATCH), stop)):
                for id, _, arrived in instance_changes(played.changes):
                    if id in ids:
                        found.setdefault(id, played.number if arrived else 0)
        return dict.fromkeys(ids, 0) | found

    def commit(self, played: PlayedAction) -> None:
        """Adds an action. Nothing is pending after it, and nothing can be redone."""
        self._write(HistoryWrite(Head(played.number + 1, played.number + 1, self.edition), played.changes, played))

    def hold(self, pending: PendingAction | None) -> None:
        if pending != self.pending:
            self._write(HistoryWrite(replace(self.head, pending=pending)))

    def move(self, count: int, adapted: tuple[Change, ...], changes: Sequence[Change]) -> None:
        """Records an undo or a redo, after which `count` actions stand."""
        self._write(HistoryWrite(replace(self.head, count=count, adapted=adapted), changes))

    def amend(
        self,
        adapted: tuple[Change, ...],
        changes: Sequence[Change],
        notices: Sequence[Message],
        about: Mapping[str, Any],
        pending: PendingAction | None,
    ) -> None:
        """Starts a new edition."""
        head = replace(self.head, edition=self.edition + 1, adapted=adapted, pending=pending)
        self._write(HistoryWrite(head, changes, notices=notices, about=about))

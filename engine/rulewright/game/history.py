"""What has been played. This one lives in memory; a save keeps the same on disk."""

from __future__ import annotations

from rulewright.game.records import Pending, Played


class History:
    """A game calls each of these before it acknowledges the step. If one raises, the game stays as it was."""

    def __init__(self) -> None:
        self._done: list[Played] = []
        self._undone: list[Played] = []
        self.pending: Pending | None = None

    def __len__(self) -> int:
        """The number of the next action. The set-up is action 0."""
        return len(self._done)

    def last(self, count: int | None = None) -> list[Played]:
        """The last actions that stand, oldest first; all of them with no count."""
        return self._done[0 if count is None else max(0, len(self._done) - count) :]

    def commit(self, played: Played) -> None:
        """Adds an action. Nothing is pending after it, and nothing can be redone."""
        self._done.append(played)
        self._undone.clear()
        self.pending = None

    def hold(self, pending: Pending | None) -> None:
        self.pending = pending

    def undo(self) -> Played | None:
        if len(self._done) < 2:
            return None
        self._undone.append(self._done.pop())
        return self._undone[-1]

    def redo(self) -> Played | None:
        if not self._undone:
            return None
        self._done.append(self._undone.pop())
        return self._done[-1]

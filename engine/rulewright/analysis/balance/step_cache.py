"""Remembers how the steps of fights and checks went, so that the rules are run only for what is new.

Most steps, such as a foe's turn, go the same way whichever spell the hero has learned. So heroes who differ only in the
entries that they can use share every step that reads neither those entries nor the stats that hold them.
What is remembered changes the speed and never the result.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from typing import Any

from rulewright.analysis.entry_overrides import ReadTrackingValues, overridden
from rulewright.analysis.snapshots import EVERYTHING
from rulewright.game.answers.chance import SeededChance
from rulewright.game.world.state import Key
from rulewright.game.world.world import World
from rulewright.lang.vocabulary import Entry, Field

# A step's key gives how the step went, or else the number of ways in which its next roll can fall. In that case the key
# and the way in which it fell are the next key.
Steps = dict[Hashable, Any]
_MOST_KEYS = 50_000  # in one table, which is then emptied
_MOST_ROLLS = 8  # in a step that is remembered, since one with more hardly ever recurs


class LoggedChance(SeededChance):
    """Seeded chance that keeps each of its `rolls`: the number of ways in which it could fall, and the one it did."""

    def __init__(self, seed: int, stream: int) -> None:
        super().__init__(seed, stream)
        self.rolls: list[tuple[int, int]] = []

    def index(self, count: int) -> int:
        self.rolls.append((count, chosen := super().index(count)))
        return chosen


class SharedSteps:
    """The steps that heroes share. `entries` are all that a line can use, and `stats` are those that hold them."""

    def __init__(self, entries: Sequence[Entry], stats: Sequence[Field]) -> None:
        self.entries, self.stats = entries, stats
        self.fields_read: set[str] = set()
        self.steps: Steps = {}
        # A number for each sort of hero, which is quicker to compare in a key.
        self.groups: dict[Hashable, int] = {}

    @contextmanager
    def tracking(self) -> Iterator[None]:
        """Notes meanwhile in `fields_read` what is read of the entries. Steps may be shared only inside this."""
        with ExitStack() as overrides:
            for entry in self.entries:
                overrides.enter_context(overridden(entry, "values", ReadTrackingValues(entry.values, self.fields_read)))
            yield


class StepCache:
    """The steps that one hero can go by: their own, and those `shared` by heroes of the same world and `manner`."""

    def __init__(self, shared: SharedSteps, hero: str, world: World, manner: Hashable) -> None:
        self._shared, self._own = shared, Steps()
        self._own_keys: set[Key] = {EVERYTHING, *((hero, stat.id) for stat in shared.stats)}
        alike = frozenset(pair for pair in world.stored.items() if pair[0] not in self._own_keys)
        self._group = shared.groups.setdefault((hero, alike, manner), len(shared.groups))

    def recall(self, key: Hashable, seed: int, stream: int) -> Any:
        """Gives how a step goes with a stream of chance, or None if that is not known."""
        key, chance = (self._group, key), None
        while type(known := self._own.get(key) or self._shared.steps.get(key)) is int:
            chance = chance or SeededChance(seed, stream)
            key = key, chance.index(known)
        return known

    def remember(self, key: Hashable, chance: LoggedChance, step: object, read: set[Key] | None) -> None:
        """Keeps how a step went. It is shared only if the keys that it `read` are given, and allow that."""
        if len(chance.rolls) > _MOST_ROLLS:
            return
        is_shared = read is not None and read.isdisjoint(self._own_keys) and not self._shared.fields_read
        steps = self._shared.steps if is_shared else self._own
        key = self._group, key
        if len(steps) > _MOST_KEYS:
            steps.clear()
        for count, chosen in chance.rolls:
            steps[key] = count
            key = key, chosen
        steps[key] = step

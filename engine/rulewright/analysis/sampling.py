"""Runs an experiment at random, many times.

The rules are run only for what has not happened before. Each position keeps a tree of the chance that followed it, and
a run walks the tree as far as it has grown. A walk takes the same random numbers as the rules would, so what is
remembered changes the speed and never the result.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from random import Random
from typing import Any

from rulewright.analysis.budget import RestartCount
from rulewright.analysis.sandbox import Position
from rulewright.analysis.trials import Ending, Experiment
from rulewright.game.answers.chance import SeededChance, mix
from rulewright.game.mechanics.fights import DRAW
from rulewright.game.world.state import number_stats

BLOCK = 20  # runs that share a stream of random numbers, since seeding one costs as much as several runs
_ROOM = 200_000  # slots in the trees, at about 100 bytes each with what they hold
_POSITION = 10  # the slots that a position counts for
# A fight is looked at after each stretch of so many rounds. It goes on if a search finds a way to end it, or, for the
# first few stretches, if some number has changed.
STRETCH = 100
_MOVING_STRETCHES = 10
_MOST_STRETCHES = 10_000
_SEARCH_TURNS = 2_000
_SEARCH_POSITIONS = 50
STOPPED = Ending(DRAW, stopped=True)

# A tree is a list: a slot for each outcome of a roll, and last its place in the tree above. A slot holds another tree,
# a _PositionNode, an Ending, or None until it is first come to.
Tree = list[Any]


class _PositionNode:
    """A position between two steps, with the tree of the next."""

    __slots__ = ("can_end", "next", "position")

    def __init__(self, position: Position | None) -> None:
        self.position = position
        self.next: Any = None
        self.can_end: bool | None = None


class RecordingChance(SeededChance):
    """Chance as one even choice after another: first those in `choices`, then at random."""

    def __init__(self, random: Callable[[], float], choices: Sequence[int] = ()) -> None:
        self.random = random
        self.choices = list(choices)
        self.counts: list[int] = []

    def index(self, count: int) -> int:
        at = len(self.counts)
        self.counts.append(count)
        if at == len(self.choices):
            self.choices.append(int(self.random() * count))
        return self.choices[at]


class Sampler:
    """Plays runs of an experiment, and remembers the trees of their chance as far as there is room."""

    def __init__(self, experiment: Experiment) -> None:
        self.experiment = experiment
        self.forget()

    def forget(self) -> None:
        self._nodes: dict[Position | None, _PositionNode] = {}
        self._room = _ROOM

    def block(self, seed: int, number: int, runs: int) -> Counter[Ending]:
        """Gives the endings of some runs, which depend on nothing but the arguments."""
        while True:
            try:
                return Counter(self._runs(Random(mix(mix(seed % 2**64) ^ number)).random, runs))
            except RestartCount:
                self.forget()

    def _runs(self, random: Callable[[], float], runs: int) -> list[Ending]:
        endings, first, patience = [], self._node_at(None), STRETCH * max(2, self.experiment.fighters)
        for _ in range(runs):
            place, left, stretches, earlier = first, patience, 0, first
            while True:
                node, tree = place.next, None
                while type(node) is list:
                    tree, at = node, int(random() * (len(node) - 1))
                    node = node[at]
                if node is None:
                    node = self._play(place, _choices_to(tree, at) if tree else [], random)
                if type(node) is Ending:
                    break
                place, left = node, left - 1
                if not left:
                    left, stretches = patience, stretches + 1
                    if not self._goes_on(place, earlier, stretches):
                        node = STOPPED
                        break
                    earlier = place
            endings.append(node)
        return endings

    def _node_at(self, position: Position | None) -> _PositionNode:
        place = self._nodes.get(position)
        if place is None:
            place = _PositionNode(position)
            if self._room > 0:
                self._nodes[position] = place
                self._room -= _POSITION + sum(len(value) for _, value in position or () if type(value) is tuple) // 8
        return place

    def _play(self, place: _PositionNode, choices: list[int], random: Callable[[], float]) -> Any:
        recorder = RecordingChance(random, choices)
        over, thing = self.experiment.step(place.position, recorder)
        reached = thing if over else self._node_at(thing)
        if self._room > 0:
            self._room -= sum(recorder.counts[len(choices) :]) + 1
        if self._room > 0:
            _grow(place, recorder, reached)
        return reached

    def _goes_on(self, place: _PositionNode, earlier: _PositionNode, stretches: int) -> bool:
        if stretches < _MOVING_STRETCHES and number_stats(place.position or ()) != number_stats(earlier.position or ()):
            return True
        return stretches < _MOST_STRETCHES and self._can_end(place)

    def _can_end(self, place: _PositionNode) -> bool:
        """Says whether a short search finds an end. A fight that merely waits for a rare roll then goes on."""
        if place.can_end is None:
            place.can_end = any(self._search(place.position))
        return place.can_end

    def _search(self, start: Position | None) -> Iterator[bool]:
        """Yields whether it is over, for each way that a turn can go from the start and from wherever that leads."""
        waiting: list[tuple[Position | None, list[int]]] = [(start, [])]
        seen, random = {start}, Random(0).random
        for position, choices in waiting:
            recorder = RecordingChance(random, choices)
            over, thing = self.experiment.step(position, recorder)
            yield over
            if thing not in seen:
                seen.add(thing)
                waiting.append((thing, []))
            if len(seen) > _SEARCH_POSITIONS:
                return
            for at in range(len(choices), len(recorder.counts)):
                others = (other for other in range(recorder.counts[at]) if other != recorder.choices[at])
                room = max(0, _SEARCH_TURNS - len(waiting))
                waiting += [(position, [*recorder.choices[:at], other]) for other in islice(others, room)]


def _choices_to(tree: Tree | None, at: int) -> list[int]:
    choices = []
    while tree:
        choices.append(at)
        tree, at = tree[-1]
    return choices[::-1]


def _grow(place: _PositionNode, recorder: RecordingChance, reached: Any) -> None:
    if not recorder.counts:
        place.next = reached
        return
    place.next = tree = place.next or [*[None] * recorder.counts[0], (None, 0)]
    for at, count in zip(recorder.choices, recorder.counts[1:], strict=False):
        tree[at] = tree[at] or [*[None] * count, (tree, at)]
        tree = tree[at]
    tree[recorder.choices[-1]] = reached

"""Steps that repeat, as the turns of a loop or of a fight do, solved as a Markov chain.

Equal positions are one node, so a chain that comes back on itself is finite, and is solved exactly. One that never
runs out of new positions is followed until what is left of it no longer matters.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from fractions import Fraction
from typing import Any, TypeVar

from rulewright.analysis.budget import Budget

# Whether it is over, and then how it ended, or else the next position.
Step = tuple[bool, Any]
N = TypeVar("N", Fraction, float)

FOR_EVER: Any = object()  # the ending of whatever goes round and round
# A chain that is still growing at either size, with next to no chance left in it, is taken to be endless.
_LONG = 250
_WIDE = 20_000
_NEGLIGIBLE = 0.01  # of the tolerance; once cutting is allowed, so unlikely a node is not followed


class MarkovChain:
    """The chain of positions that `step` leads to from a start.

    Nodes are numbered as they are found. `rows[n]` holds where node n leads: to a node, or to ending -1, -2…
    """

    def __init__(self, start: Hashable, step: Callable[[Any], Mapping[Step, Fraction]], budget: Budget) -> None:
        self.step = step
        self.budget = budget
        self.positions = [start]
        self.endings: list[Any] = [FOR_EVER]
        self.rows: list[dict[int, Fraction]] = []
        self.numbers: dict[Step, int] = {(False, start): 0}
        self._depths = [0]
        # The chance to get to each node, by the ways found before its own row was worked out.
        self._reach = [1.0]

    def _grow(self, size: int) -> None:
        """Works out more rows, nearest the start first."""
        numbers, rows, budget = self.numbers, self.rows, self.budget
        while len(rows) < min(size, len(self.positions)):
            budget.spend()
            row, reach = {}, self._reach[len(rows)]
            negligible = budget.endless and reach < budget.tolerance * _NEGLIGIBLE
            for target, chance in () if negligible else self.step(self.positions[len(rows)]).items():
                if (number := numbers.get(target)) is None:
                    number = numbers[target] = self._add(*target)
                row[number] = chance
                if number >= 0:
                    self._reach[number] += reach * (chance.numerator / chance.denominator)
            budget.spend(2 * len(row))
            rows.append(row)

    def _add(self, over: bool, thing: Any) -> int:
        if over:
            self.endings.append(thing)
            return -len(self.endings)
        self.positions.append(thing)
        self._reach.append(0)
        self._depths.append(self._depths[len(self.rows)] + 1)
        return len(self.positions) - 1

    def explore(self, finite: bool = False) -> None:
        """Works out every row that matters."""
        budget, size = self.budget, 8
        while True:
            self._grow(size)
            if len(self.rows) == len(self.positions):
                return
            size += size // 2 if budget.endless else size
            far = not finite and (self._depths[-1] > _LONG or len(self.rows) > _WIDE)
            if (budget.endless or far) and self._beyond(len(self.rows)) <= budget.tolerance:
                break
        if not budget.endless:
            budget.endless, size = True, 8
            while self._beyond(size) > budget.tolerance:
                size += size // 2
            del self.rows[size:]

    def _beyond(self, size: int) -> float:
        """Gives the chance to get past the first rows."""
        rows = [{target: float(chance) for target, chance in row.items()} for row in self.rows[:size]]
        return sum(chance for target, chance in _absorption(rows, 1.0, self.budget).items() if target >= 0)

    def ends(self, rows: Sequence[Mapping[int, Fraction]]) -> dict[Any, Fraction]:
        """Gives the chance of each ending under some rows, which may be other than the chain's own."""
        found = _absorption(rows, Fraction(1), self.budget)
        return {self.endings[-1 - target]: chance for target, chance in found.items() if target < 0}

    def solve(self, finite: bool = False) -> dict[Any, Fraction]:
        """Gives the chance of each ending.

        They may add up to less than 1; the rest belongs to paths that were cut off.
        """
        self.explore(finite)
        return self.ends(self.rows)


def _absorption(rows: Sequence[Mapping[int, N]], one: N, budget: Budget) -> dict[int, N]:
    """Gives the chance to get from node 0 to each ending, and to each node that has no row. `one` is 1, as an N."""
    held = {0: one}
    for component in reversed(list(_components(rows))):
        if len(component) == 1 and component[0] not in rows[component[0]]:
            _add_scaled(held, held.pop(component[0]), rows[component[0]], budget)
        else:
            _solve_component(component, rows, held, budget)
    return held


def _add_scaled(into: dict[int, N], amount: N, row: Mapping[int, N], budget: Budget) -> None:
    last = amount
    for target, chance in row.items():
        last = into[target] = into[target] + amount * chance if target in into else amount * chance
    budget.spend_on_sums(len(row), last)


def _solve_component(component: list[int], rows: Sequence[Mapping[int, N]], held: dict[int, N], budget: Budget) -> None:
    """Finds how often each node of a component is visited, by eliminating the nodes one by one."""
    members = set(component)
    inner = {node: {to: chance for to, chance in rows[node].items() if to in members} for node in component}
    entering = {node: held.pop(node) for node in component if node in held}
    if all(len(inner[node]) == len(rows[node]) for node in component):
        for amount in entering.values():
            held[-1] = held[-1] + amount if -1 in held else amount
        return
    sources: dict[int, set[int]] = {node: set() for node in component}
    for node, row in inner.items():
        for to in row:
            sources[to].add(node)
    taken = []
    for node in component:
        row = inner.pop(node)
        # Rounding can make a float's way out vanish.
        leaves: Any = (1 - row.pop(node, 0)) or 1e-300
        row = {to: chance / leaves for to, chance in row.items()} if leaves != 1 else row
        feeds = {source: inner[source].pop(node) for source in sources[node] if source in inner}
        for source, chance in feeds.items():
            _add_scaled(inner[source], chance, row, budget)
        for to in row:
            sources[to].update(feeds)
        if node in entering:
            _add_scaled(entering, entering[node], row, budget)
        taken.append((node, leaves, feeds))
    visits: dict[int, N] = {}
    for node, leaves, feeds in reversed(taken):
        visits[node] = (
            sum((visits[source] * chance for source, chance in feeds.items()), entering.get(node, 0)) / leaves
        )
        budget.spend_on_sums(len(feeds), visits[node])
        _add_scaled(held, visits[node], {to: chance for to, chance in rows[node].items() if to not in members}, budget)


def _components(rows: Sequence[Mapping[int, Any]]) -> Iterator[list[int]]:
    """Yields the strongly connected components, each before any that leads to it (Tarjan's algorithm)."""
    size = len(rows)
    order, low, open = {0: 0}, {0: 0}, [0]
    trail = [(0, iter(rows[0]))]
    while trail:
        node, targets = trail[-1]
        for to in targets:
            if 0 <= to < size and to not in order:
                order[to] = low[to] = len(order)
                open.append(to)
                trail.append((to, iter(rows[to])))
                break
            if to in low:
                low[node] = min(low[node], order[to])
        else:
            trail.pop()
            if low[node] < order[node]:
                low[trail[-1][0]] = min(low[trail[-1][0]], low[node])
                continue
            component: list[int] = []
            while not component or component[-1] != node:
                component.append(open.pop())
                del low[component[-1]]
            yield component

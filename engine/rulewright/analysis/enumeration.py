"""Exact chance for a run, counted part by part.

Closures cannot be paused and copied, so each path is a run from the start (see `paths`). Paths multiply, but most of
them meet again. So a part of a script in which chance has turned up (a procedure, a loop, a sum of dice) is counted
on its own, its paths that end in equal snapshots are merged, and to the script around it the whole part is one roll.
What a part does is remembered with the keys of the state that it read, and serves wherever those are the same:
an attack is counted once for each state of its target, and not again for each state of the attacker.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Sequence
from fractions import Fraction
from math import lcm, prod
from typing import Any, NamedTuple, NoReturn

from rulewright.analysis.budget import CALL_COST, DRAW_COST, LOOK_UP_COST, Budget, RestartCount
from rulewright.analysis.dead_piles import DeadPiles
from rulewright.analysis.deferred_rolls import DeferredRolls
from rulewright.analysis.distributions import Distribution, distribution_of, evenly, face_sets, totals
from rulewright.analysis.markov_chains import FOR_EVER, MarkovChain, Step
from rulewright.analysis.paths import PathExplorer, RerunPath
from rulewright.analysis.sandbox import AnalysisRun
from rulewright.analysis.snapshots import (
    ReadTrackingState,
    Record,
    ScriptSnapshot,
    capture,
    holds_records,
    resume,
)
from rulewright.analysis.symmetry import PileSymmetry
from rulewright.game.mechanics.tactics import LineChosen
from rulewright.game.world.state import Key, scratch_key
from rulewright.lang.dice import Dice
from rulewright.lang.dice_formulas import FormulaClosure, Unrolled
from rulewright.lang.errors import Invalid, Refused
from rulewright.lang.runtime import Closure, Env, RollingBlock, Statement
from rulewright.lang.script import Script, out_of_steps
from rulewright.lang.syntax_tree import Tree
from rulewright.lang.vocabulary import Field

# Runs one turn of a part, given the turn's number and the values that the part holds, which it may change.
# Gives the number of the next turn, or None and what the part gives back.
Turn = Callable[[int, list[Any]], tuple[int | None, Any]]
_DRAWN = scratch_key("drawn")
_SHORT_LOOP = 5  # turns
_FEW_PATHS = 1_000  # up to so many go on to a block's last roll unmerged, since merging makes each path slower
_GOES_ON = object()  # what a block gives back if it does not leave its script


class PartOutcomes(NamedTuple):
    """How a part can end: each value is a snapshot, with the fault that was raised there or None."""

    distribution: Distribution
    chances: dict[tuple[ScriptSnapshot, Hashable], Fraction]
    keys: tuple[Key, ...]


class Enumerator:
    """Enumerates chance, as both the `chance` and the `counter` of a run, whose state must be `ReadTrackingState`."""

    def __init__(self, run: AnalysisRun, symmetry: PileSymmetry, dead_piles: DeadPiles, budget: Budget) -> None:
        assert isinstance(run.world.stored, ReadTrackingState)
        self.run, self.data = run, run.world.stored
        self.symmetry, self.dead_piles = symmetry, dead_piles
        self.budget = budget
        self.paths = PathExplorer(budget, run)
        run.counter, run.on_words = self, symmetry.put_in_words
        # The parts in which chance has turned up, and which are therefore counted on their own.
        self._apart: set[Hashable] = set()
        # The parts that are running straight through, with whether each is a long loop.
        self._open: list[tuple[Hashable, bool]] = []
        # The parts that some path has made a choice in, and how deep the stack is where the innermost count began.
        self._branched: set[Hashable] = set()
        self._depth = 0
        self._known: dict[Hashable, dict[tuple[Key, ...], dict[tuple[Any, ...], PartOutcomes]]] = {}
        self._faults: dict[Any, Exception] = {}
        self.rolled: set[Dice] = set()
        self.deferred = DeferredRolls(run, budget, self._choose)
        # For each counted call, by its id, the number that it gives if that is all in which its ends differ.
        self._numbers: dict[int, Unrolled | None] = {}
        # Is told each kind and field that a script reads of an entry.
        self.on_read: Callable[[str, str], None] | None = None

    def forget(self) -> None:
        self._open = []
        self._known.clear()
        self._numbers.clear()
        self._branched.clear()
        self._apart -= self.dead_piles.discard_disproved()

    def total(self, dice: Dice) -> int:
        self.rolled.add(dice)
        return int(self._choose(self.deferred.one_roll(totals, dice)))

    def faces(self, dice: Dice) -> Sequence[int]:
        return tuple(self._choose(self.deferred.one_roll(face_sets, dice)))

    def index(self, count: int) -> int:
        return int(self._choose(evenly(count)))

    def draw(self, pile: Field, items: tuple[Any, ...]) -> Any:
        self.data.read.add(_DRAWN)
        self.budget.spend(DRAW_COST * len(items))
        drawers, at = self.dead_piles.last_drawers, self.dead_piles.last_drawer(pile)
        if at is not None and (script := self.run.stack[at]) not in drawers:
            drawers.add(script)
            self._count_apart([script], at < self._depth)
        item, differences = self._choose(self.symmetry.draws(pile, items), drawn=True)
        self.symmetry.drew(pile.type.item.name, differences)
        return item

    def draw_from(self, distribution: Distribution) -> Any:
        """Draws an item, from groups that the caller has made."""
        self.data.read.add(_DRAWN)
        return self._choose(distribution, drawn=True)

    def reads(self, singular: str, field: str) -> None:
        if self.on_read:
            self.on_read(singular, field)
        self.symmetry.reads(singular, field)

    def skips(self, assignment: Tree, who: str, stat: Field) -> bool:
        return self.dead_piles.skips(assignment, who, stat)

    def settle(self, who: str, written: Field) -> bool:
        return self.dead_piles.settle(who, written)

    def _choose(self, distribution: Distribution, drawn: bool = False) -> Any:
        if distribution.weights[0] == distribution.total:
            return distribution.values[0]
        # Different draws leave different piles, so their paths meet again only in a long loop.
        if self._open and (found := [part for part, long in self._open if long or not drawn]):
            self._count_apart(found)
        self._branched.update(self.run.stack[self._depth :], [part for part, _ in self._open])
        return self.paths.choose(distribution)

    def _count_apart(self, parts: Sequence[Hashable], under_way: bool = False) -> NoReturn:
        """Has some parts counted on their own from now on, and starts the path, or else the whole count, again."""
        self._apart.update(parts)
        # The choices of the paths so far must keep their meaning, so none may have been made in these parts.
        raise RestartCount if under_way or not self._branched.isdisjoint(parts) else RerunPath

    def call(self, script: Script, given: list[Any]) -> Any:
        run = self.run
        if script not in self._apart:
            # A procedure runs none of the engine's mechanics by itself, so it is charged less than other scripts.
            run.light_steps += 1
            self.budget.spend(CALL_COST)
            # What writes its findings into the records that it is given forgets too little for paths to meet.
            if any(map(holds_records, given)):
                return script(run, *given)
            self._open.append((script, False))
            try:
                return script(run, *given)
            finally:
                self._open.pop()
        if script in run.stack:
            return script(run, *given)
        return self._roll(script, given, self._calling(script))[0]

    def _calling(self, script: Script) -> Turn:
        return lambda _, values: (None, self.dead_piles.call(script, values))

    def call_unrolled(self, script: Script, given: list[Any]) -> Any:
        """Calls a procedure that gives a number. If chance decides nothing else in it, the number is left unrolled."""
        run, records, mark = self.run, list[Record](), len(self.run.world.journal.entries)
        if script not in self._apart or script in run.stack:
            return self.call(script, given)
        counted = self.count(script, given, self._calling(script), records, finite=True)
        if id(counted) not in self._numbers:
            self._numbers[id(counted)] = self._number_given(counted)
        number = self._numbers[id(counted)]
        snapshot, fault = counted.distribution.values[0] if number else self.pick(counted)
        value = self.resumed(snapshot, fault, records, mark)[0]
        return number or value

    def _number_given(self, counted: PartOutcomes) -> Unrolled | None:
        ends = counted.distribution.values
        if len(ends) < 2 or _DRAWN in counted.keys or any(fault for _, fault in ends):
            return None
        # A snapshot's values are the result, what the part gives back, and what it was given.
        if len({end._replace(values=(end.values[0], *end.values[2:])) for end, _ in ends}) > 1:
            return None
        return self.deferred.unrolled(counted.distribution._replace(values=tuple(end.values[1] for end, _ in ends)))

    def block(self, statements: Sequence[Statement], env: Env, given: int) -> Any:
        for statement in statements:
            if left := statement.run(env):
                return left
        return None

    def value(self, get: Closure, env: Env, live: int) -> Any:
        if isinstance(get, FormulaClosure) and self.deferred.is_on:
            return self.deferred.roll(get.formula(env))
        return self._within(get, env, live, lambda _: (None, get(env)))

    def rolling_block(self, block: RollingBlock, env: Env) -> Any:
        """Runs a block. Once its rolls prove to have many paths, those that meet after a statement are merged."""
        stack = self.run.stack
        if stack[-1] in stack[:-1]:
            return block.run(env)
        if block.run not in self._apart:
            before = len(self.paths.made)
            left = block.run(env)
            widths = [len(each.values) for each in self.paths.made[before:-1]]
            if len(widths) > 1 and prod(widths) > _FEW_PATHS and _DRAWN not in self.data.read:
                self._count_apart([block.run], under_way=True)
            return left

        def turn(at: int) -> tuple[int | None, Any]:
            left = block.statements[at](env)
            for slot in block.dead[-1 if left else at]:
                env[slot] = None
            return None if left or at + 1 == len(block.statements) else at + 1, left[0] if left else _GOES_ON

        given = self._within(block.run, env, block.end, turn, ())
        return None if given is _GOES_ON else (given,)

    def each(self, body: Closure, env: Env, live: int, items: Sequence[Any]) -> Any:
        def turn(at: int) -> tuple[int | None, Any]:
            env[live] = items[at]
            left = body(env)
            return None if left or at + 1 == len(items) else at + 1, left

        if len(items) <= 2:
            for env[live] in items:
                self.run.spend(1)
                if left := body(env):
                    return left
            return None
        return self._loop(body, env, live, turn, items)

    def repeat(self, body: Closure, env: Env, live: int, test: Closure) -> Any:
        def turn(at: int) -> tuple[int | None, Any]:
            left = body(env) if at else None
            return None if left or not test(env) else 1, left

        return self._loop(body, env, live, turn, None)

    def _loop(
        self, body: Closure, env: Env, live: int, turn: Callable[[int], tuple[int | None, Any]], items: Any
    ) -> Any:
        # An empty body is one function for all loops.
        part = body, self.run.stack[-1], live
        if part in self._apart:
            return self._within(part, env, live, turn, items)
        self._open.append((part, items is not None))
        try:
            at: int | None = 0
            turns = 0
            while at is not None:
                self.run.spend(1)
                if (turns := turns + 1) > _SHORT_LOOP:
                    self._open[-1] = part, True
                    self.budget.spend()
                at, left = turn(at)
            return left
        finally:
            self._open.pop()

    def _within(
        self, part: Hashable, env: Env, live: int, turn: Callable[[int], tuple[int | None, Any]], items: Any = None
    ) -> Any:
        """Counts a part of a script, which shares the script's names."""
        blank = [None] * (len(env) - live)

        def sharing(at: int, values: list[Any]) -> tuple[int | None, Any]:
            env[1:] = values[:-1] + blank
            step = turn(at)
            values[:-1] = env[1:live]
            return step

        given, *values, _ = self._roll(part, [*env[1:live], items], sharing, finite=items is not None)
        env[1:] = values + blank
        return given

    def _roll(self, part: Hashable, values: list[Any], turn: Turn, finite: bool = True) -> list[Any]:
        """Takes one of the ways in which a part can end. Gives what it gave back, and then its values."""
        records, mark = list[Record](), len(self.run.world.journal.entries)
        return self.resumed(*self.pick(self.count(part, values, turn, records, finite)), records, mark)

    def pick(self, counted: PartOutcomes) -> tuple[ScriptSnapshot, Hashable]:
        """Gives the way in which a part ends on this path."""
        end: tuple[ScriptSnapshot, Hashable] = self._choose(counted.distribution, _DRAWN in counted.keys)
        return end

    def resumed(self, snapshot: ScriptSnapshot, fault: Hashable, records: list[Record], mark: int) -> list[Any]:
        """Puts the run at the end of a part, and raises the fault that ended it, if any."""
        values = resume(self.run, snapshot, records, mark)
        if fault:
            raise self._faults[fault].with_traceback(None)
        return values

    def count(self, part: Hashable, values: list[Any], turn: Turn, records: list[Record], finite: bool) -> PartOutcomes:
        """Counts how a part can end, and leaves the run as it was. `records` gets those that the part can reach."""
        start = capture(self.run, [None, *values], records, len(self.run.world.journal.entries))
        return self._remembered(part, start, lambda: self._ends(start, turn, records, finite), records)

    def _remembered(
        self, part: Hashable, start: ScriptSnapshot, ends: Callable[[], dict[Any, Fraction]], records: list[Record]
    ) -> PartOutcomes:
        """Gives how a part can end, calling `ends` unless it has been counted from the same start and keys."""
        run, data, mark = self.run, self.data, len(self.run.world.journal.entries)
        known = self._known.setdefault((part, start), {})
        self.budget.spend(LOOK_UP_COST + len(known))
        for keys, by_values in known.items():
            if counted := by_values.get(data.values_of(keys)):
                data.read.update(keys)
                return counted
        outer = self._open, data.read, run.steps, self._depth
        self._open, data.read, self._depth = [], set(), len(run.stack)
        try:
            chances = ends()
            if settled := _DRAWN in data.read and all(self.dead_piles.leaves_no_pile(end) for end, _ in chances):
                data.read.remove(_DRAWN)
            keys = tuple(sorted(data.read, key=str))
        finally:
            resume(run, start, records, mark)
            outer[1].update(data.read)
            self._open, data.read, run.steps, self._depth = outer
        if settled:
            chances = self.symmetry.without_idle_marks(chances, {key: data.values_of((key,)) for key in keys})
        total = lcm(*{chance.denominator for chance in chances.values()})
        weights = {end: chance.numerator * (total // chance.denominator) for end, chance in chances.items()}
        counted = PartOutcomes(distribution_of(weights, total), chances, keys)
        known.setdefault(keys, {})[data.values_of(keys)] = counted
        return counted

    def _ends(
        self, start: ScriptSnapshot, turn: Turn, records: list[Record] | None, finite: bool
    ) -> dict[Any, Fraction]:
        """Follows every path of a part. With no `records`, each path has copies, and keeps only those it can reach."""
        run, mark, steps = self.run, len(self.run.world.journal.entries), self.run.steps

        def take(at: int, snapshot: ScriptSnapshot) -> Step:
            run.steps = steps
            values, fault = resume(run, snapshot, records or [], mark)[1:], None
            try:
                following, given = turn(at, values)
            except (Refused, Invalid, LineChosen) as raised:
                chosen = (raised.action, tuple(raised.answers)) if isinstance(raised, LineChosen) else None
                following, given, fault = None, None, (type(raised), str(raised), chosen)
                self._faults[fault] = raised
            snapshot = capture(run, [given, *values], list(records or ()), mark)
            return (True, (snapshot, fault)) if following is None else (False, (following, snapshot))

        chain = MarkovChain((0, start), lambda node: self.paths.outcomes(lambda: take(*node)), self.budget)
        ends = chain.solve(finite)
        if FOR_EVER in ends:
            raise out_of_steps()
        return ends

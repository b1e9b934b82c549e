"""Counts the actions of a fight statement by statement, since a fight repeats them in many positions.

An attack is typically a check with a hundred outcomes, and then a few statements that act on one or two facts about it.
So a statement that holds chance is a part of its own, and what comes after it is another. No path then runs the
statements before again. Three things let such a part be reused, and its paths meet:

- A local that no later statement names is dropped, with the records that only it held.
- The records that a statement is given are read through the state, so it is reused wherever the fields that it reads
  are equal.
- The fields of `result` are forgotten. If one is read after all, it is kept from then on, and the count starts again.

Only an action's own effect is counted so. Nothing outside it holds its records, so they can be replaced by copies.
"""

from __future__ import annotations

import re
from collections.abc import Collection, Hashable, Mapping, Sequence
from fractions import Fraction
from functools import cache, partial
from typing import Any, NamedTuple

from rulewright.analysis.budget import LOOK_UP_COST, MOST_UNRESOLVED, Budget, RestartCount
from rulewright.analysis.dead_piles import DeadPiles
from rulewright.analysis.deferred_fields import Deferred, DeferringRecord
from rulewright.analysis.enumeration import Enumerator, PartOutcomes
from rulewright.analysis.sandbox import AnalysisRun
from rulewright.analysis.snapshots import PLAIN_TYPES, Record, ScriptSnapshot, capture
from rulewright.analysis.symmetry import PileSymmetry
from rulewright.game.world.state import ABSENT, Key, scratch_key
from rulewright.lang.errors import ScriptError
from rulewright.lang.runtime import Env, Statement

_NAME = re.compile(r"[^\W\d][\w\u0300-\u1fff\ua800-\uabff]*")  # as in the grammar


class _Later(NamedTuple):
    """What may be needed after a statement: the words in the rest of its text, and the slots of the locals so named."""

    words: frozenset[str]
    slots: frozenset[int]


def _filled_in(snapshot: ScriptSnapshot, actual: Mapping[Deferred, Any]) -> ScriptSnapshot:
    if not actual:
        return snapshot
    records = [tuple([(name, actual.get(each, each)) for name, each in fields]) for fields in snapshot.records]
    return snapshot._replace(records=tuple(records))


class FightEnumerator(Enumerator):
    """An enumerator that also takes over the outermost statements of actions' effects."""

    def __init__(self, run: AnalysisRun, symmetry: PileSymmetry, dead_piles: DeadPiles, budget: Budget) -> None:
        super().__init__(run, symmetry, dead_piles, budget)
        self._effects = {action.scripts.get("effect") for action in run.names.entries("actions").values()}
        # The fields of `result` that were read after they had been forgotten.
        self.kept_fields: set[str] = set()
        self._forgotten = cache(lambda name: Deferred(partial(self._keep, name)))
        self._stored = cache(self._stored_field)
        self._later: dict[Statement, _Later] = {}

    def forgetting(self, result: Record, but: Collection[str] = ()) -> Record:
        """Gives a copy of a result that has only the fields which are known to be read later."""
        kept, forgotten = self.kept_fields, self._forgotten
        fields = dict.items(result)
        return DeferringRecord(
            {name: each if name in kept or name in but else forgotten(name) for name, each in fields}
        )

    def _keep(self, name: str) -> None:
        self.kept_fields.add(name)
        raise RestartCount

    def _stored_field(self, number: int, name: str) -> tuple[Key, Deferred]:
        key = scratch_key(f"record {number} {name}")
        return key, Deferred(partial(self.data.__getitem__, key))

    def block(self, statements: Sequence[Statement], env: Env, given: int) -> Any:
        if self.run.stack[0] not in self._effects:
            return super().block(statements, env, given)
        for at, statement in enumerate(statements):
            if (onwards := ("onwards", statement)) in self._apart:
                mark = len(self.run.world.journal.entries)
                start = capture(self.run, [None, *env[1:]], [], mark)
                counted = self._remembered(
                    onwards, start, partial(self._composed, start, statements[at:], env, given), []
                )
                left, *values = self.resumed(*self.pick(counted), [], mark)
                env[1:given] = values[: given - 1]
                return left
            # Paths so far may have made choices in the statements after this one.
            self._branched.add(onwards)
            if left := self._run_through(statement, env, onwards):
                return left
        return None

    def _run_through(self, statement: Statement, env: Env, *parts: Hashable) -> Any:
        """Runs a statement straight through. If chance turns up, it and the `parts` are counted apart from then on."""
        outer = self._open
        self._open = [*outer, *[(part, False) for part in (statement, *parts)]]
        try:
            return statement.run(env)
        finally:
            self._open = outer

    def _composed(
        self, start: ScriptSnapshot, statements: Sequence[Statement], env: Env, given: int
    ) -> dict[Any, Fraction]:
        """Counts the first of some statements, and then the others from each way in which it can end."""
        journal, found = self.run.world.journal, dict[Any, Fraction]()
        mark, (first, *others) = len(journal.entries), statements
        counted, actual = self._count_statement(first, start, env, given)
        for (halfway, fault), chance in counted.chances.items():
            self.budget.spend(LOOK_UP_COST)
            halfway, changes = _filled_in(halfway, actual), halfway.changes
            if fault or halfway.values[1]:
                found[halfway, fault] = found.get((halfway, fault), 0) + chance
                continue
            for key, value in changes:
                journal.put(key, value)
            try:
                rest = self._count_rest(("after", first), halfway._replace(changes=frozenset()), others, env, given)
            except ScriptError:
                # As on any path, a fault that is next to impossible is cut off.
                if chance > MOST_UNRESOLVED:
                    raise
                self.budget.endless = True
                continue
            finally:
                journal.roll_back(mark)
            for (end, fault), further in rest.chances.items():
                if changes:
                    merged = (dict(changes) | dict(end.changes)).items()
                    end = end._replace(
                        changes=frozenset([pair for pair in merged if self.data.get(pair[0], ABSENT) != pair[1]])
                    )
                both, before = chance if further == 1 else chance * further, found.get((end, fault))
                found[end, fault] = both if before is None else before + both
        return found

    def _count_rest(
        self, part: Hashable, start: ScriptSnapshot, statements: Sequence[Statement], env: Env, given: int
    ) -> PartOutcomes:
        """Counts the last statements of an effect. Only the slots below `given` outlive them."""
        run = self.run

        def turn(_: int, values: list[Any]) -> tuple[None, Any]:
            env[1:], left = values, None
            for statement in statements:
                is_apart = statement in self._apart
                if left := self._take(statement, env, given) if is_apart else self._run_through(statement, env):
                    break
            values[:] = env[1:given]
            run.attempt.result = self.forgetting(run.attempt.result)
            return None, left

        return self._remembered(part, start, lambda: self._ends(start, turn, None, True), [])

    def _take(self, statement: Statement, env: Env, given: int) -> Any:
        """Goes on from one of the ways in which a statement can end."""
        mark = len(self.run.world.journal.entries)
        counted, actual = self._count_statement(statement, capture(self.run, [None, *env[1:]], [], mark), env, given)
        end, fault = self.pick(counted)
        left, *env[1:] = self.resumed(_filled_in(end, actual), fault, [], mark)
        return left

    def _count_statement(
        self, statement: Statement, start: ScriptSnapshot, env: Env, given: int
    ) -> tuple[PartOutcomes, dict[Deferred, Any]]:
        """Gives how a statement can end, and the value for which each `Deferred` in its records stands."""
        run, later, actual = self.run, self._needed_after(statement, given), dict[Deferred, Any]()

        def turn(_: int, values: list[Any]) -> tuple[None, Any]:
            env[1:] = values
            left = statement.run(env)
            values[:] = [env[slot] if slot in later.slots else None for slot in range(1, len(env))]
            # In place, since a local may be another name for the result.
            run.attempt.result.update(dict.items(self.forgetting(run.attempt.result, later.words)))
            return None, left

        def deferred(number: int, name: str, value: Any) -> Any:
            if type(value) not in PLAIN_TYPES or type(value) is Deferred:
                return value
            key, standing_in = self._stored(number, name)
            run.world.journal.put(key, value)
            actual[standing_in] = value
            return standing_in

        mark, (result, *others) = len(run.world.journal.entries), start.records
        records = [
            tuple([(name, deferred(at, name, each)) for name, each in fields]) for at, fields in enumerate(others)
        ]
        start = start._replace(records=(result, *records))
        try:
            return self._remembered(statement, start, lambda: self._ends(start, turn, None, True), []), actual
        finally:
            run.world.journal.roll_back(mark)

    def _needed_after(self, statement: Statement, given: int) -> _Later:
        if (later := self._later.get(statement)) is None:
            words = frozenset(_NAME.findall(statement.text, statement.end))
            named = [local.slot for name, local in statement.locals.items() if name in words]
            later = self._later[statement] = _Later(words, frozenset([*range(given), *named]))
        return later

"""Describes a block in which several statements may roll dice, so that the exact odds can merge paths between them."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from rulewright.lang.runtime import Closure, Env, RollingBlock
from rulewright.lang.scope import CompiledStatement, Scope


def mergeable(scope: Scope, run: Closure, statements: Sequence[CompiledStatement], first_slot: int) -> Closure:
    """Wraps `run`, the block that was just compiled. Its own locals start at `first_slot`."""
    if sum(each.may_roll for each in statements) < 2:
        return run
    unread, dead = set(range(first_slot, scope.slots)), []
    for statement in reversed(statements):
        dead.append(tuple(unread))
        unread.difference_update(statement.reads)
    block = RollingBlock(run, tuple(each.run for each in statements), tuple(reversed(dead)), scope.slots)

    def counted(env: Env) -> Any:
        return env[0].counter.rolling_block(block, env) if env[0].counter else run(env)

    return counted

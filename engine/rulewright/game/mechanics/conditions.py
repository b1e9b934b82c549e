"""Gives and ends conditions. An active condition has a bearer, a source, fields and its ends."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from rulewright.game.context import Context
from rulewright.game.mechanics.bounds import require_allowed
from rulewright.game.mechanics.events import Events
from rulewright.game.mechanics.grants import expire, note_unlinked, with_grant
from rulewright.game.mechanics.references import drop_references
from rulewright.game.mechanics.stats import Stats
from rulewright.lang import limits
from rulewright.lang.errors import ScriptError
from rulewright.lang.operators import TOO_LARGE
from rulewright.lang.runtime import End
from rulewright.lang.types import Form
from rulewright.lang.vocabulary import Entry, Field


def _real_ends(ends: Iterable[End | None]) -> tuple[End, ...]:
    """Leaves out each end that is `none`, or that waits for an event or a condition which is."""
    given = (end for end in ends if end and (end[1] is not None or end[0] not in ("with", "event")))
    return tuple([(clock, whose or "", left) for clock, whose, left in given])


class Conditions:
    def __init__(self, run: Context, stats: Stats, events: Events) -> None:
        self.run, self.world, self.stats, self.events = run, run.world, stats, events
        self.entries = run.names.entries("conditions")

    def entry_of(self, active: str) -> Entry:
        return self.entries[self.world.condition_of(active)]

    def on(self, who: Any, condition: Any) -> tuple[str, ...]:
        """Gives someone's active conditions of one sort."""
        if not (borne := self.world.conditions_on(who)):
            return ()
        self.run.steps -= len(borne) >> 3
        return self.world.actives_of(who, condition)

    def give(
        self, who: Any, condition: Any, ends: tuple[End, ...], values: dict[str, Any], forced: bool = False
    ) -> str | None:
        """Gives or renews a condition, and gives back its id.

        That is None if a trigger cancels it, if what it would end with has ended, or if the bearer is leaving play.
        """
        run, world, entry = self.run, self.world, self.entries.get(condition)
        if entry is None or not run.is_a(who, entry.fields["bearer"].type):
            raise ScriptError(f"{who or 'none'} cannot be given `{condition or 'none'}`")
        ends = _real_ends(ends)
        if who in run.attempt.vanished or any(
            clock == "with" and not world.is_active(other) for clock, other, _ in ends
        ):
            return None
        immune = world.section_of(who) == "characters" and self.events.happens("gaining", who=who, condition=condition)
        if immune and not forced:
            return None
        held = () if entry.setting("stacks") else self.on(who, condition)
        id, searched = (held[0], 0) if held else world.free_active_id(condition, who)
        run.spend(searched >> 2)
        fixed = {"bearer": who, "condition": condition, "source": run.attempt.actor}
        for name, field in entry.fields.items():
            if name in values:
                require_allowed(run, field, values[name], id)
            self._put(
                id, field, values[name] if name in values else fixed[name] if name in fixed else run.default(field)
            )
        if held:
            run.spend(len(world.ends_of(id)) * (1 + len(ends)) >> 1)
            world.set_grants(id, with_grant(world.grants_of(id), ends))
        else:
            world.set_grants(id, [ends])
            self._start(who, id, entry)
        return id

    def fill(self, id: str) -> None:
        """Sets each field that an active condition lacks to its default, as when the rules have gained that field."""
        for name, field in self.entry_of(id).fields.items():
            if not self.world.has(id, name):
                self.world.set(id, name, self.run.default(field))

    def reschedule(self, id: Any, ends: tuple[End, ...]) -> None:
        """Replaces all the grants of an active condition with one. If what that ends with has ended, it ends now."""
        world, ends = self.world, _real_ends(ends)
        if any(clock == "with" and not world.is_active(other) for clock, other, _ in ends):
            self.end([id])
        elif world.is_active(id):
            note_unlinked(self.run, world.ends_of(id))
            world.set_grants(id, [ends])

    def _start(self, who: str, id: str, entry: Entry) -> None:
        run, count = self.run, len(self.world.active_conditions)
        if count >= limits.LIST_LENGTH:
            raise ScriptError(f"more than {limits.LIST_LENGTH:,} conditions are active")
        run.spend(count >> 4)
        self.world.activate(id, who)
        if run.noting:
            run.note(f"{run.name_of(who, start=True)} gains {entry.name}")
        self.stats.settle(who)
        if "on_start" in entry.scripts:
            entry.scripts["on_start"](run, id, who)

    def _put(self, id: str, field: Field, value: Any) -> None:
        if type(value) is int:
            if "max" in field.scripts:
                value = min(value, field.scripts["max"](self.run))
            if "min" in field.scripts:
                value = max(value, field.scripts["min"](self.run))
            if abs(value) > limits.NUMBER:
                raise ScriptError(TOO_LARGE)
        self.world.set(id, field.id, value)

    def write(self, id: Any, field: Field, value: Any) -> None:
        """Changes a field of an active condition."""
        if not self.world.has(id, "bearer"):
            raise ScriptError(f"there is no active condition here whose `{field.id}` could change")
        require_allowed(self.run, field, value, id)
        self._put(id, field, value)
        self.stats.settle(self.world.bearer_of(id))

    def end(self, ids: Iterable[Any]) -> None:
        """Ends active conditions, and those that end with them. Their fields can be read until the action is over."""
        run, world, waiting = self.run, self.world, list(ids)
        for id in waiting:
            if not world.is_active(id):
                continue
            who, entry = world.bearer_of(id), self.entry_of(id)
            run.spend(1 + (len(world.active_conditions) >> 3) + (len(run.attempt.ended) >> 8))
            world.deactivate(id)
            run.attempt.ended += (id,)
            note_unlinked(run, world.ends_of(id))
            if run.noting:
                run.note(f"{run.name_of(who, start=True)} loses {entry.name}")
            self.stats.settle(who)
            if "on_end" in entry.scripts:
                entry.scripts["on_end"](run, id, who)
            waiting += expire(run, ("with", id, 0).__eq__, world.active_conditions)

    def end_unused(self) -> None:
        """Ends each condition that says `ends_when_unused`, if the last one that it kept going has ended."""
        run, world = self.run, self.world
        while unlinked := run.attempt.unlinked:
            id, run.attempt.unlinked = unlinked[0], unlinked[1:]
            if world.is_active(id) and self.entry_of(id).setting("ends_when_unused"):
                run.spend(1 + (len(world.active_conditions) >> 3))
                if not any(("with", id, 0) in world.ends_of(other) for other in world.active_conditions):
                    self.end([id])

    def sweep(self) -> None:
        """Deletes the conditions that ended in this action."""
        run, world = self.run, self.world
        gone = {id for id in run.attempt.ended if world.has(id, "bearer") and not world.is_active(id)}
        for id in gone:
            world.delete_active(id, self.entry_of(id).fields)
        if gone and run.rules.keeps_conditions:
            drop_references(run.rules, world, gone, Form.ACTIVE)
        run.attempt.ended = ()

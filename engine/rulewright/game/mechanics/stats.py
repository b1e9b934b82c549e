"""Reads and writes stats, with their formulas, bounds and modifiers. Nothing is cached, so nothing is stale."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property
from typing import Any

from rulewright.game.answers.values import require_within
from rulewright.game.context import Context
from rulewright.game.mechanics.bounds import bound_of, require_allowed
from rulewright.game.mechanics.copies import copied_kinds, with_copies
from rulewright.game.mechanics.modifiers import amount_in_words, counted, modify, rank
from rulewright.game.world.state import ABSENT
from rulewright.lang import limits
from rulewright.lang.copies import makes_copies
from rulewright.lang.errors import ScriptError
from rulewright.lang.maps import map_of
from rulewright.lang.operators import TOO_LARGE
from rulewright.lang.piles import pile_of
from rulewright.lang.text import compose
from rulewright.lang.types import Form, ids_in
from rulewright.lang.vocabulary import GM, Entry, Field, Modifier

_MAP = Form.MAP
# The flag by which a kind says whether one of its copies lends its triggers and modifiers.
IN_EFFECT = "in_effect"


class Stats:
    def __init__(self, run: Context) -> None:
        self.run = run
        self.world, self._stored = run.world, run.stored
        # Set while a world is fitted to changed rules, so that a mistyped bound loses nothing.
        self.keeps_all_excess = False
        self._dynamic_bounds = run.rules.dynamic_bounds
        self._hold_instances = run.rules.instance_stats
        self._conditions = run.names.entries("conditions")
        held = [entry for kind in run.names.kinds.values() if kind.held for entry in kind.entries.values()]
        self._lent = {id for entry in held for id in entry.modifiers}

    def base(self, who: Any, field: Field) -> Any:
        """Gives a stored stat without its modifiers. Of a template, or of someone half made, it may be the default."""
        value = self._stored.get((who, field.id), ABSENT)
        if value is not ABSENT:
            return value
        template = self._template(who)
        if template and field.id in template.values:
            return template.values[field.id]
        if "default" in field.scripts and template:
            return field.scripts["default"](self.run, who)
        if "default" in field.scripts and self.world.exists(who):
            return self._store_default(who, field)
        return "the GM" if (who, field.id) == (GM, "name") else field.type.empty

    def _store_default(self, who: str, field: Field) -> Any:
        """Works a default out and keeps it, so that its dice are rolled once however many others read it."""
        value = field.scripts["default"](self.run, who)
        if type(value) is int:
            # A bound that is an expression may itself read this stat, so it waits until all have their values.
            low, high = (bound if type(bound := field.setting(key)) is int else value for key in ("min", "max"))
            value = high if value > high else max(value, low)
        self.world.set(who, field.id, pile_of(value) if field.type.name == "pile" and value else value)
        return self.world.get(who, field.id)

    def unmodified(self, who: Any, field: Field) -> Any:
        """Gives a stat without its modifiers: what is stored, or what its formula gives."""
        if not field.derived:
            return self.base(who, field)
        known = self.world.exists(who) or self._template(who)
        return self.bounded(who, field, field.scripts["formula"](self.run, who)) if known else field.type.empty

    def _template(self, who: Any) -> Entry | None:
        if self.world.exists(who):
            return None
        entries = (kind.entries[who] for kind in self.run.rules.live_kinds if who in kind.entries)
        return next((entry for entry in entries if entry.setting("template")), None)

    def read(self, who: Any, field: Field) -> Any:
        """Gives a stat as the rules see it: with its formula, its modifiers and its bounds."""
        formula = field.scripts.get("formula")
        if formula is None:
            if (value := self._stored.get((who, field.id), ABSENT)) is ABSENT:
                value = self.base(who, field)
        elif self.world.exists(who) or self._template(who):
            value = formula(self.run, who)
        else:
            return field.type.empty
        if self.run.recording and field.id in self._scores:
            self._note_score(who, field, value)
        if field.modified and (modifiers := self.modifiers(who, field)):
            if self.run.noting and _gm_sees(field):
                self._note(who, field, modifiers)
            return self.bounded(who, field, modify(value, modifiers, field.type))
        return value if formula is None or type(value) is not int else self.bounded(who, field, value)

    @cached_property
    def _scores(self) -> frozenset[str]:
        """The ids of the stats that a kind makes, such as attributes and skills. A rating is made of these."""
        return frozenset(id for kind in self.run.names.kinds.values() if kind.makes_stats for id in kind.entries)

    def _note_score(self, who: str, field: Field, value: Any) -> None:
        """Notes a score that a rule reads, once. What a formula or a bound reads is explained with that stat."""
        run = self.run
        if run.stack and not run.stack[-1].label.startswith("stats.") and run.noting and _gm_sees(field):
            text = f"{run.name_of(who, start=True)}'s {field.name} of {run.words(value, field.type)} is used"
            if all(note.text != text for note in run.attempt.notes):
                run.note(text)

    def _note(self, who: str, field: Field, modifiers: list[tuple[Modifier, Any]]) -> None:
        run = self.run
        for modifier, amount in counted(modifiers):
            change = f"{modifier.stage.replace('_', ' ')} {amount_in_words(run, amount, field.type)}"
            run.note(f"{modifier.entry.name} changes {run.name_of(who)}'s {field.name}: {change}", modifier.amount)

    def held(self, who: str) -> Iterator[tuple[Entry, str]]:
        """Yields the entries that lend `who` their triggers and modifiers, each with the id that `who` holds.

        Each copy of an entry counts, but an instance is one thing wherever it is listed. Only conditions can change
        which entries are held.
        """
        instances = set()
        for stat, kind in self.run.rules.held_entry_stats.get(self.world.section_of(who) or "", ()):
            value = self.base(who, stat)
            if stat.derived:
                value = stat.scripts["formula"](self.run, who)
            if stat.modified:
                value = modify(value, self.modifiers(who, stat, lent=False), stat.type)
            ids = ids_in(value)
            self.run.steps -= len(ids) >> 2
            for id in ids:
                if not kind.live:
                    if id in kind.entries:
                        yield kind.entries[id], id
                elif id not in instances and (entry := self.run.entry_of(kind, id)):
                    instances.add(id)
                    switch = kind.fields.get(IN_EFFECT)
                    if switch is None or not makes_copies(kind) or self.read(id, switch):
                        yield entry, id

    def modifiers(self, who: str, field: Field, lent: bool = True) -> list[tuple[Modifier, Any]]:
        """Gives the modifiers that apply now, with their amounts, in an order that their arrival does not change."""
        run, world, conditions = self.run, self.world, self._conditions
        borne = world.conditions_on(who)
        holders = [(conditions[world.condition_of(id)], id) for id in borne] if borne else []
        if lent and field.id in self._lent:
            holders += self.held(who)
        if not holders:
            return []
        run.steps -= len(holders) >> 2
        found = [
            (modifier, modifier.amount(run, own, who))
            for entry, own in holders
            for modifier in entry.modifiers.get(field.id, ())
            if modifier.test is None or modifier.test(run, own, who)
        ]
        if len(found) > 1:
            found.sort(key=lambda pair: (pair[0].entry.setting("priority", 0), pair[0].entry.label, rank(pair[1])))
        return found

    def bounded(self, who: str, field: Field, value: Any) -> Any:
        if type(value) is int:
            # Most bounds are plain numbers, and running their scripts would be most of the cost of a write.
            if high := field.spec.get("max"):
                value = min(value, high.value if type(high.value) is int else field.scripts["max"](self.run, who))
            if low := field.spec.get("min"):
                value = max(value, low.value if type(low.value) is int else field.scripts["min"](self.run, who))
            if abs(value) > limits.NUMBER:
                raise ScriptError(TOO_LARGE)
        elif field.type.form is _MAP and value and field.type.members[1].form == Form.NUMBER:
            self.run.spend(len(value) >> 2)
            return map_of([(key, self.bounded(who, field, each)) for key, each in value], field.type)
        return value

    def require_room(self, who: str, field: Field, items: tuple[Any, ...]) -> None:
        """Refuses a list that is outside its bounds, since it cannot be brought within them as a number can."""
        if ("min" in field.scripts or "max" in field.scripts) and field.type.form is not _MAP:
            low, high = (bound_of(self.run, who, field, key) for key in ("min", "max"))
            whose = compose("{who}'s {stat}", who=self.run.reference(who, start=True), stat=field.name)
            require_within(whose, items, low, high)

    def write(self, who: Any, field: Field, value: Any) -> None:
        run = self.run
        if (section := self.world.section_of(who)) is None or field.derived:
            raise ScriptError(f"{who or 'none'} has no `{field.id}` to change")
        value = pile_of(value) if field.type.name == "pile" and value else self.bounded(who, field, value)
        if type(value) is tuple:
            run.steps -= len(value) >> 6
            self.require_room(who, field, value)
        if value and field in self._hold_instances:
            value = self._without_the_departed(value)
            if kinds := copied_kinds(run, field):
                value = with_copies(run, kinds, value)
                value = pile_of(value) if field.type.name == "pile" else value
        before = self._stored.get((who, field.id), ABSENT)
        if value == before:
            return
        if "one_of" in field.scripts:
            require_allowed(run, field, value, who)
        if before is ABSENT:
            before = self.base(who, field)
        self.world.set(who, field.id, value)
        if run.noting and field.type.name != "pile" and _gm_sees(field):
            change = f"{run.words(before, field.type)} to {run.words(value, field.type)}"
            run.note(f"{run.name_of(who, start=True)}'s {field.name} goes from {change}")
        if "on_change" in field.scripts:
            field.scripts["on_change"](run, who, before)
        if self._dynamic_bounds.get(section):
            (run.counter or self).settle(who, field)

    def _without_the_departed(self, value: Any) -> Any:
        """Drops the ids of instances that have left play, which a script can still name if a file wrote them."""

        def is_gone(id: str) -> bool:
            return not self.world.exists(id) and self.world.introduced_as(id) is not None

        if isinstance(value, tuple):
            self.run.steps -= len(value) >> 4
            return tuple([id for id in value if not is_gone(id)])
        return None if is_gone(value) else value

    def settle(self, who: str, but: Field | None = None) -> None:
        """Brings stats back within bounds that have moved."""
        for field in self._dynamic_bounds.get(self.world.section_of(who) or "", ()):
            if field is not but:
                self.fit(
                    who,
                    field,
                    self.keeps_all_excess or ("keeps_excess" in field.spec and field.setting("keeps_excess")),
                )

    def fit(self, who: str, field: Field, keeps_excess: bool) -> None:
        """Brings a stat within its bounds, and gives back what they cut earlier. `keeps_excess` remembers a new cut."""
        value = wanted = self.world.get(who, field.id)
        if type(value) is not int:
            if field.type.form is _MAP and value and not keeps_excess:
                self.write(who, field, value)
            return
        excess, bound = before = self.world.excess(who, field.id)
        if excess:
            now = bound_of(self.run, who, field, "max" if excess > 0 else "min")
            room = excess if now is None else now - bound
            back = max(0, min(excess, room)) if excess > 0 else min(0, max(excess, room))
            wanted, excess, bound = value + back, excess - back, bound + back
        if (kept := self.bounded(who, field, wanted)) != wanted and keeps_excess:
            excess, bound = excess + wanted - kept, kept
        if (excess, bound if excess else 0) != before:
            self.world.set_excess(who, field.id, excess, bound)
        if kept != value:
            self.write(who, field, kept)


def _gm_sees(field: Field) -> bool:
    return field.setting("seen_by") not in ("player", "nobody")

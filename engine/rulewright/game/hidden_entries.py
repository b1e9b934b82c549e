"""Which entries are kept from the players. That is part of the state, so it is saved and undone with the rest."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from rulewright.game.world.world import World
from rulewright.lang.errors import LineError, ScriptError
from rulewright.lang.text import translatable
from rulewright.lang.types import Form, Type
from rulewright.lang.vocabulary import GM, Field
from rulewright.packs.rules import Rules

_NONE = frozenset[str]()
SHOWN_TO = " to "  # between a label and the one seat that it was shown to
NOT_NOW = translatable("That cannot be done now. The GM may know why.")


def labels_of_active(world: World, active: str) -> tuple[str, str]:
    """Gives the labels that an active condition gives away: its own, and its bearer's."""
    bearer = world.bearer_of(active)
    return f"conditions.{world.condition_of(active)}", f"{world.section_of(bearer)}.{bearer}"


class HiddenEntries:
    """Keeps each `gm_only` entry hidden until a rule names it to the whole table, or the GM shows it.

    An entry or an instance goes by its label, such as `characters.goblin`.
    """

    def __init__(self, rules: Rules, world: World, read_stat: Callable[[str, Field], Any]) -> None:
        self._rules, self._world, self._read_stat = rules, world, read_stat
        # What the action that waits for an answer has revealed. It is not yet in the state, but the table has heard it.
        self.revealed_so_far = _NONE

    def labels(self) -> frozenset[str]:
        """Gives what is hidden now."""
        written, concealed = self._rules.gm_only, self._world.concealed
        if not (written or concealed):
            return _NONE
        shown, so_far = self._world.shown, self.revealed_so_far
        return written.difference(shown).union(concealed) - so_far if shown or concealed or so_far else written

    def kept_from(self, seat: str) -> frozenset[str]:
        """Gives what is hidden from one seat. The GM knows everything, and a player what is on their own sheet.

        A player also knows what a rule has named to them alone.
        """
        hidden = _NONE if seat == GM else self.labels()
        if not (hidden and self._world.exists(seat)):
            return hidden
        told = (
            each.partition(SHOWN_TO)[0]
            for each in (*self._world.shown, *self.revealed_so_far)
            if each.endswith(SHOWN_TO + seat)
        )
        return hidden.difference(self._on_sheet(seat), told)

    def labels_of(self, value: Any, type: Type) -> Iterator[str]:
        """Yields the labels of the entries that a value names."""
        for pair in value or () if type.form == Form.MAP else ():
            for part, member in zip(pair, type.members, strict=True):
                yield from self.labels_of(part, member)
        for item in value or () if type.form == Form.LIST else (value,):
            for each in (type.item if type.form == Form.LIST else type).alternatives:
                if each.form == Form.ENTRY and item is not None:
                    yield f"{self._rules.names.singulars[each.name].section}.{item}"
                elif each.form == Form.ACTIVE and self._world.has(item, "bearer"):
                    yield from labels_of_active(self._world, item)

    def named_in(self, fault: LineError | ScriptError) -> frozenset[str]:
        """Gives the hidden entries that an error names. That of a broken script has its entry's label, and bare ids."""
        if isinstance(fault, LineError):
            return fault.mentions & self.labels()
        scripts = fault.script, fault.called_by[0] if fault.called_by else ""
        owners, words = {".".join(each.split(".")[:2]) for each in scripts}, re.findall(r"\w+", fault.message)
        return frozenset(label for label in self.labels() if label in owners or label.partition(".")[2] in words)

    def reason_for(self, seat: str, fault: LineError) -> str:
        """Gives why a line failed, unless that would name something which is kept from the seat."""
        return NOT_NOW if seat != GM and self.labels() and fault.mentions & self.kept_from(seat) else fault.text

    def show(self, labels: Iterable[str]) -> None:
        world = self._world
        if hidden := self.labels().intersection(labels):
            world.shown = tuple(sorted({*world.shown, *(hidden & self._rules.gm_only)}))
            world.concealed = tuple(label for label in world.concealed if label not in hidden)

    def show_to(self, seats: Iterable[str], labels: Iterable[str]) -> None:
        """Lets some players know of hidden entries, which stay hidden from the rest."""
        hidden, world = self.labels().intersection(labels), self._world
        if known := {f"{label}{SHOWN_TO}{seat}" for label in hidden for seat in seats if seat != GM}:
            world.shown = tuple(sorted(known.union(world.shown)))

    def hide(self, label: str) -> None:
        world = self._world
        world.shown = tuple(each for each in world.shown if each.partition(SHOWN_TO)[0] != label)
        if label not in self._rules.gm_only:
            world.concealed = tuple(sorted({*world.concealed, label}))

    def _on_sheet(self, who: str) -> Iterator[str]:
        yield f"characters.{who}"
        for stat in self._rules.entry_stats_for_owner:
            try:
                yield from self.labels_of(self._read_stat(who, stat), stat.type)
            except (LineError, ScriptError):
                continue  # The sheet shows no value for this stat either.

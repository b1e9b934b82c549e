"""Runs the rules on only what one seat knows, so that nothing which comes of it can depend on a secret.

What the seat does not know to exist is left out: hidden instances, conditions and rules, and what another's stats lend.
What it knows to exist but cannot read stops the run: another's stat, or a script that its book would not print.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from typing import Any

from rulewright.game.attempt import Firing
from rulewright.game.game import Game
from rulewright.game.mechanics.events import Events
from rulewright.game.mechanics.stats import Stats
from rulewright.game.run import Run
from rulewright.game.stat_declarations import is_seen
from rulewright.game.view.visibility import Visibility, audiences, condition_field_seen_by, is_carried
from rulewright.game.world.redaction import keep_model, model_key, redacted
from rulewright.game.world.state import Key
from rulewright.game.world.world import World
from rulewright.lang.copies import makes_copies
from rulewright.lang.script import Script
from rulewright.lang.vocabulary import Entry, Field, Kind


class UnknownToSeat(Exception):
    """The run cannot go on without something that the seat may not read."""


class _CheckedStack(list[Script]):
    """A call stack that has each script checked before it starts."""

    def __init__(self, check: Callable[[Script], None]) -> None:
        super().__init__()
        self._check = check

    def append(self, script: Script) -> None:
        self._check(script)
        super().append(script)


class _KnownStats(Stats):
    run: KnownRun

    def held(self, who: str) -> Iterator[tuple[Entry, str]]:
        # Unguarded, an unknown stat reads as empty, and so lends nothing.
        guarded, self.run.guarded = self.run.guarded, False
        try:
            return iter([pair for pair in super().held(who) if self.run.knows_of(pair[0])])
        finally:
            self.run.guarded = guarded

    def settle(self, who: str, but: Field | None = None) -> None:
        if self.run.seen.sees_sheet_of(who):
            super().settle(who, but)


class _KnownEvents(Events):
    run: KnownRun

    def happens(self, id: str, **values: Any) -> bool:
        self.run.has_acted |= id == "acted"
        return super().happens(id, **values)

    def _listeners(self, id: str, subjects: list[Any]) -> list[Firing]:
        return [each for each in super()._listeners(id, subjects) if self.run.knows_of(each[0].entry)]


class KnownRun(Run):
    """A run on a copy of the world that holds only what a seat knows. It raises UnknownToSeat for anything more."""

    stats_class = _KnownStats
    events_class = _KnownEvents

    def __init__(self, game: Game, seen: Visibility) -> None:
        self.seen, self.guarded = seen, False
        # Whether the action's own effect has run to its end.
        self.has_acted = False
        self._unknown: set[Key] = set()
        # These start empty whoever looks, so they can be read, though they are never shown.
        self._transient: set[Key] = set()
        self._readable = seen.cached("readable scripts", dict[Script, bool])
        self._secret_names = seen.cached("secret names", lambda: _secret_names(seen))
        super().__init__(game.rules, self._known_world(game.world), recording=False)
        # Nothing in this world is hidden, and finding out what is would read the seat's sheet.
        self.hidden.revealed_so_far = game.rules.gm_only
        self.stack = _CheckedStack(self._check_script)
        self.guarded = True

    def knows_of(self, entry: Entry) -> bool:
        """Tells whether the seat knows that an entry has rules at work."""
        return self.seen.shows_entry(entry) and self.seen.shows_text(entry) and is_seen(entry)

    def sees_stat(self, who: str, stat: str) -> bool:
        return (who, stat) not in self._unknown

    def sees_condition(self, world: World, active: str) -> bool:
        entry, bearer = self.seen.rules.entries("conditions")[world.condition_of(active)], world.bearer_of(active)
        return self.seen.shows_condition(entry, audiences(world, self.seen.seat, bearer))

    def _check_read(self, owner: str, name: str) -> None:
        if self.guarded and (owner, name) in self._unknown and (owner, name) not in self._transient:
            raise UnknownToSeat

    def _check_script(self, script: Script) -> None:
        if script not in self._readable:
            self._readable[script] = all(
                self.seen.shows_script(part)
                and self.seen.shows_all_named(part.text)
                and self._secret_names.isdisjoint(re.findall(r"\w+", part.text))
                for part in (script.passage, *(passage for passage, _ in script.typed))
            )
        if not self._readable[script]:
            raise UnknownToSeat

    def _known_world(self, world: World) -> World:
        seen, in_play = self.seen, set(self.seen.in_play())
        fields: dict[str, dict[str, Any]] = {}
        for kind in seen.rules.live_kinds:
            for id in {*world.roster(kind.section), *kind.entries}:
                if id in in_play:
                    fields[id] = self._known_stats(world, kind, id)
                elif not (is_carried(kind) and id in kind.entries and kind.entries[id].setting("template")):
                    self._unknown |= {(id, name) for name in kind.fields if name not in ("name", "npc")}
        actives = [id for id in world.active_conditions if world.bearer_of(id) in in_play]
        actives = [id for id in actives if self.sees_condition(world, id)]
        fields |= {id: self._known_fields(world, id) for id in actives}
        known = redacted(world, fields, self._check_read)
        for id in in_play:
            self._copy_model(known, world, id)
        own = {id for id in actives if seen.sees_sheet_of(world.bearer_of(id))}
        for id in actives:
            # Of when another's condition ends, a seat knows only that one of its own keeps it going.
            kept = [
                tuple(end for end in grant if (end[1] in own if end[0] == "with" else id in own))
                for grant in world.grants_of(id)
            ]
            known.set_grants(id, kept)
        return known

    def _known_stats(self, world: World, kind: Kind, id: str) -> dict[str, Any]:
        seat = self.seen.seat
        # The only copies that a player knows of are those on their own sheet.
        seen_by, values = audiences(world, seat, seat if is_carried(kind) else id), {}
        for name, field in kind.fields.items():
            if field.derived:
                continue
            if name != "name" and field.setting("seen_by", "owner") not in seen_by:
                self._unknown.add((id, name))
                if field.setting("transient"):
                    self._transient.add((id, name))
                values[name] = field.type.empty
            elif world.has(id, name):
                values[name] = self.seen.without_hidden(world.get(id, name), field.type)
        return values

    def _known_fields(self, world: World, active: str) -> dict[str, Any]:
        names, values = self.seen.rules.names, {}
        seen_by = audiences(world, self.seen.seat, world.bearer_of(active))
        for name, field in names.entries("conditions")[world.condition_of(active)].fields.items():
            if name in ("bearer", "condition") or condition_field_seen_by(names, field) in seen_by:
                values[name] = self.seen.without_hidden(world.get(active, name), field.type)
            else:
                self._unknown.add((active, name))
                values[name] = field.type.empty
        return values

    def _copy_model(self, known: World, world: World, id: str) -> None:
        """Keeps the entry of a copy, unless the copy goes by another name, which may be a disguise."""
        kind = self.seen.rules.names.kinds[world.section_of(id) or ""]
        entry = kind.entries.get(world.model_of(id) or id)
        if self.seen.is_gm or (entry and is_carried(kind) and entry.name == world.name(id) and self.knows_of(entry)):
            keep_model(known, world, id)
        elif makes_copies(kind):
            self._unknown.add(model_key(id))


def _secret_names(seen: Visibility) -> set[str]:
    """Returns the secret fields that are read from the rules and not from the world, where no read can be guarded."""
    secret = ("player",) if seen.is_gm else ("gm",)
    return {
        id
        for kind in seen.rules.names.kinds.values()
        for id, field in kind.fields.items()
        if (field.derived or not kind.live or is_carried(kind)) and field.setting("seen_by") in secret
    }

"""Brings instances of live kinds into play, and takes them out of it."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from itertools import count
from typing import Any

from rulewright.game.context import Context
from rulewright.game.ids import id_from, id_in_own_script, is_taken
from rulewright.game.mechanics.bounds import require_allowed
from rulewright.game.mechanics.copies import copied_kinds, copies_held_by, holders_of, map_ids, with_copies
from rulewright.game.mechanics.events import Events
from rulewright.game.mechanics.fights import Fights
from rulewright.game.mechanics.references import drop_references
from rulewright.game.mechanics.stats import Stats
from rulewright.lang import limits
from rulewright.lang.copies import makes_copies
from rulewright.lang.errors import Refused, ScriptError
from rulewright.lang.piles import pile_of
from rulewright.lang.text import compose, translatable
from rulewright.lang.types import Form
from rulewright.lang.vocabulary import GM, Entry, Field, Kind, name_from

_DEEPEST = 20  # copies within copies


class Entities:
    def __init__(self, run: Context, stats: Stats, events: Events, fight: Fights) -> None:
        self.run, self.world, self.stats, self.events, self.fight = run, run.world, stats, events, fight
        # What is being copied now. One of these that holds itself, however indirectly, is not copied again.
        self._models: list[str] = []

    def enter(self, kind: Kind, id: str, values: dict[str, Any], model: str | None = None) -> None:
        """Puts an entry in play with just these stats. `fill` and `start` finish it."""
        run = self.run
        if len(self.world.roster(kind.section)) >= limits.LIVE_ENTRIES:
            raise ScriptError(f"more than {limits.LIVE_ENTRIES:,} {kind.section} would be in play")
        run.spend((len(kind.fields) >> 2) + (len(self.world.roster(kind.section)) >> 5))
        self.world.add_instance(kind.section, id, model)
        for name, value in values.items():
            self.world.set(id, name, value)

    def lacking(self, kind: Kind, id: str) -> list[Field]:
        """Gives the stored stats for which an instance has no value yet."""
        return [field for field in kind.fields.values() if not field.derived and not self.world.has(id, field.id)]

    def fill(self, kind: Kind, id: str) -> None:
        """Sets each stat that an instance lacks to its default. Templates in its stats become copies."""
        self._copy_templates(kind, id)
        lacking = self.lacking(kind, id)
        for field in lacking:
            value = self.stats.base(id, field)
            self.world.set(id, field.id, pile_of(value) if field.type.name == "pile" else value)
        for field in lacking:
            self.world.set(id, field.id, self.stats.bounded(id, field, self.world.get(id, field.id)))
        self._copy_templates(kind, id)

    def _copy_templates(self, kind: Kind, id: str) -> None:
        for field in kind.fields.values():
            holds = field in self.run.rules.instance_stats and (value := self.world.get(id, field.id))
            if holds and (kinds := copied_kinds(self.run, field)):
                with self._copying(self.world.model_of(id) or id):
                    value = with_copies(self.run, kinds, value, self._models)
                self.world.set(id, field.id, pile_of(value) if field.type.name == "pile" else value)

    @contextmanager
    def _copying(self, model: str) -> Iterator[None]:
        if len(self._models) >= _DEEPEST:
            raise ScriptError(f"copies would hold one another more than {_DEEPEST} deep")
        self._models.append(model)
        try:
            yield
        finally:
            self._models.pop()

    def bound_defaults(self, entry: Entry) -> None:
        """Brings within their bounds the stats that an entry left to their defaults, whoever read them first."""
        for field in self.run.rules.dynamic_bounds[entry.section]:
            if field.id not in entry.values:
                self.world.set(
                    entry.id, field.id, self.stats.bounded(entry.id, field, self.world.get(entry.id, field.id))
                )

    def start(self, id: str, fields: Collection[Field]) -> None:
        """Runs the scripts of stats that `id` has just been given."""
        for field in fields:
            if "on_start" in field.scripts:
                field.scripts["on_start"](self.run, id)
        for field in fields:
            if "on_change" in field.scripts and self.world.has(id, field.id):
                field.scripts["on_change"](self.run, id, self.world.get(id, field.id))

    def verify(self, id: str, field: Field) -> None:
        """Raises Refused if a new entry may not have this stat as it is."""
        run, value = self.run, self.world.get(id, field.id)
        for number in [each for _, each in value or ()] if field.type.form == Form.MAP else [value]:
            if type(number) is not int or (bound := self.stats.bounded(id, field, number)) == number:
                continue
            limit = compose("at most {high}", high=bound) if bound < number else compose("at least {low}", low=bound)
            raise Refused(
                compose(
                    "{who}'s {field} must be {limit}, not {value}.",
                    who=run.name_of(id, start=True),
                    field=field.name,
                    limit=limit,
                    value=number,
                )
            )
        if type(value) is tuple:
            self.stats.require_room(id, field, value)
        if "check" in field.scripts:
            field.scripts["check"](run, id)

    def make(
        self,
        kind: Kind,
        name: str | None,
        model: str | None,
        stats: dict[str, Any],
        numbered: bool = False,
        creation_script: Callable[[str], None] | None = None,
    ) -> str:
        """Makes an instance by the rules for a new one, as a copy of `model` if that is given, and gives its id.

        A `name` that is taken is refused, or with `numbered` gets a number. A `creation_script` runs before the
        defaults are filled in, so that they follow from it.
        """
        run = self.run
        if kind.single:
            raise Refused(translatable("There is only one state of the whole table."))
        values = self._copy(kind, model, stats) if model else {}
        written, is_copy = run.entry_of(kind, model), model and makes_copies(kind)
        if name is None:
            stem = written.id if written and is_copy else model or kind.singular
            number = next(n for n in count(1) if not self._taken(f"{stem}_{n}"))
            id, shown = f"{stem}_{number}", values.get("name") or name_from(stem)
            values["name"] = shown if is_copy else f"{shown} {number}"
        else:
            id = id_from(name)
            if self._taken(id) and not name.isascii() and not run.directory().find(kind, name):
                # The Latin letters of "Ярослав II" and "Борис II" are the same.
                id = id_in_own_script(name)
            shown = name_from(id) if name == id else name
            if id in run.attempt.vanished:
                self._delete([id])
            if id and numbered and self._taken(id):
                number = next(n for n in count(2) if not self._taken(f"{id}_{n}"))
                id, shown = f"{id}_{number}", f"{shown} {number}"
            if not id or self._taken(id):
                raise Refused(
                    compose("The name `{name}` is taken.", name=name)
                    if id
                    else compose("`{name}` cannot be a name: start with a letter.", name=name)
                )
            values["name"] = shown
        self.enter(kind, id, values | stats, written.id if written else None)
        if creation_script:
            creation_script(id)
        self.fill(kind, id)
        for field in kind.fields.values():
            require_allowed(run, field, stats.get(field.id), id)
            if field.id in stats or not model:
                self.verify(id, field)
        if kind.declaration and (check := kind.declaration.scripts.get("check")):
            check(run, id)
        self.start(id, kind.fields.values())
        if kind.section == "characters":
            self.fight.join(id)
            self.events.happens("arriving", who=id)
        run.note(f"{run.name_of(id, start=True)} comes into play")
        return id

    def _taken(self, id: str) -> bool:
        self.run.spend(1)
        return is_taken(self.run.rules, self.world, id)

    def _copy(self, kind: Kind, model: str, given: Collection[str]) -> dict[str, Any]:
        """Gives the stats that a copy starts with, in which it has copies of the model's own copies.

        A pile is not among them: a newcomer gets a whole one.
        """
        if not self.world.exists(model):
            return dict(kind.entries[model].values) if model in kind.entries else {}
        stored = [field for field in kind.fields.values() if not field.derived and field.type.name != "pile"]
        values = {field.id: self.stats.base(model, field) for field in stored if field.id not in given}
        held, twins = set(copies_held_by(self.run, model)), dict[str, str]()

        def twin(id: Any) -> Any:
            if id in held and id not in twins and id not in self._models:
                twins[id] = self.make(self.run.names.kinds[self.world.section_of(id) or ""], None, id, {})
            return twins.get(id, id)

        with self._copying(model):
            for field in stored if held else ():
                if field.id in values and copied_kinds(self.run, field):
                    values[field.id] = map_ids(values[field.id], twin)
        return values

    def vanish(self, id: Any) -> None:
        """Takes an instance out of play. Scripts that hold it can still read it until the action is over."""
        run, world = self.run, self.world
        if id in run.attempt.vanished or not world.exists(id):
            return
        if run.names.kinds[world.section_of(id) or ""].single:
            raise Refused(translatable("The state of the whole table cannot be removed."))
        run.attempt.vanished += (id,)
        run.spend((len(run.attempt.vanished) + len(world.roster(world.section_of(id) or ""))) >> 5)
        run.note(f"{run.name_of(id, start=True)} leaves play")
        run.conditions.end(world.conditions_on(id))
        self.fight.leave(id)
        world.take_off_roster(id)
        for copy in list(copies_held_by(run, id)):
            self.discard(copy)

    def hide(self, id: Any) -> None:
        """Hides an instance from the players, until a rule names it to them or the GM shows it."""
        run, section = self.run, self.world.section_of(id)
        if section == "characters" and run.seat_of(id) != GM:
            raise Refused(compose("{who} has a player, and so cannot be hidden.", who=run.reference(id, start=True)))
        if section:
            run.hidden.hide(f"{section}.{id}")

    def discard(self, copy: str) -> None:
        """Takes a copy of a template out of play if nothing holds it. What was made up in play stays, being unique."""
        if self.world.model_of(copy) and not holders_of(self.run, copy):
            self.vanish(copy)

    def sweep(self) -> None:
        """Deletes the instances that left play in this action."""
        self._delete(self.run.attempt.vanished)

    def _delete(self, ids: Collection[str]) -> None:
        """Deletes those of some instances that are off their rosters, which frees their ids."""
        run, world = self.run, self.world
        gone = {id for id in ids if (section := world.section_of(id)) and id not in world.roster(section)}
        run.steps -= len(world.stored) >> 3
        world.delete_instances(gone)
        drop_references(run.rules, world, gone, Form.ENTRY)
        run.attempt.vanished = tuple([id for id in run.attempt.vanished if id not in gone])

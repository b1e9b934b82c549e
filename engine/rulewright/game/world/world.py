"""The state of a game, behind typed methods. Every write goes through the journal, and so can be rolled back."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import pairwise
from typing import Any, Generic, TypeVar

from rulewright.game.world.keys import (
    ACTIVE,
    CONCEALED,
    CONDITIONS,
    ENDS,
    EXCESS,
    FIGHT,
    INTRODUCED,
    KIND,
    MODEL,
    NEXT_GRANT,
    ROSTER,
    SHOWN,
    SIDE,
)
from rulewright.game.world.state import ABSENT, Change, Data, Journal, Key
from rulewright.lang.runtime import End
from rulewright.lang.text import plain
from rulewright.lang.vocabulary import GM

T = TypeVar("T")
# One giving of a condition, by its ends. The first of them to come ends the grant; with none, it lasts.
Grant = tuple[End, ...]
_ORDER: Key = (FIGHT, "order")


class _Stored(Generic[T]):
    """An attribute of a world that is kept under one key."""

    def __init__(self, key: Key, empty: T) -> None:
        self.key, self.empty = key, empty

    def __get__(self, world: World, owner: object = None) -> T:
        value: T = world._data.get(self.key, self.empty)
        return value

    def __set__(self, world: World, value: T) -> None:
        world.journal.put(self.key, value or ABSENT)


class World:
    """Who and what is in play, with their stats and conditions, and the fight.

    An *instance* is a live entry in play, whether a file wrote it or play made it. An *active condition* has an id and
    fields as an instance has. A world knows no rules: it neither checks a value nor runs a script.
    """

    __slots__ = ("_data", "journal")

    # Every active condition, sorted.
    active_conditions = _Stored[tuple[str, ...]](ACTIVE, ())
    # The labels of `gm_only` entries that have been revealed, and of other entries that the GM has hidden.
    shown = _Stored[tuple[str, ...]](SHOWN, ())
    concealed = _Stored[tuple[str, ...]](CONCEALED, ())

    # Everyone in the fight, in turn order and in the order of the sides; and those whose turn is to come this round.
    fight_order = _Stored[tuple[str, ...]](_ORDER, ())
    lineup = _Stored[tuple[str, ...]]((FIGHT, "lineup"), ())
    waiting = _Stored[tuple[str, ...]]((FIGHT, "waiting"), ())
    turn = _Stored[str | None]((FIGHT, "turn"), None)
    # Counted from 1, and 0 outside a fight.
    round = _Stored[int]((FIGHT, "round"), 0)
    encounter = _Stored[str | None]((FIGHT, "encounter"), None)
    # What rounds have added to the clock beyond whole minutes.
    seconds = _Stored[int]((FIGHT, "seconds"), 0)
    # The side that won the last fight, or "draw".
    winner = _Stored[str | None]((FIGHT, "winner"), None)

    def __init__(self, data: Data | None = None) -> None:
        self._data: Data = {} if data is None else data
        self.journal = Journal(self._data)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, World) and self._data == other._data

    def __repr__(self) -> str:
        return f"World({self._data!r})"

    def copy(self) -> World:
        return World(dict(self._data.items()))

    @property
    def stored(self) -> Mapping[Key, Any]:
        """Every stored value, for a save or an analysis to keep, and for scripts to read stats from."""
        return self._data

    def apply(self, changes: Iterable[Change], backwards: bool = False) -> None:
        """Makes or takes back changes that a history holds. These bypass the journal."""
        for key, old, new in changes:
            if (value := old if backwards else new) is ABSENT:
                self._data.pop(key, None)
            else:
                self._data[key] = value

    def changes_to(self, other: World) -> tuple[Change, ...]:
        old, new = self._data, other._data
        pairs = ((key, old.get(key, ABSENT), new.get(key, ABSENT)) for key in old | new)
        # In Python 1 equals True, but a stat that has become a flag has changed.
        return tuple(pair for pair in pairs if pair[1] is not pair[2] and repr(pair[1]) != repr(pair[2]))

    # Fields, of instances and of active conditions.

    def get(self, id: Any, field: str, default: Any = None) -> Any:
        return self._data.get((id, field), default)

    def has(self, id: Any, field: str) -> bool:
        return (id, field) in self._data

    def set(self, id: str, field: str, value: Any) -> None:
        """Stores a field's value. Text loses its template, so that a game goes on alike whether or not it was saved."""
        self.journal.put((id, field), value if value.__class__ is int else plain(value))

    def excess(self, id: str, stat: str) -> tuple[int, int]:
        """Gives what a bound has cut from a stat, negative for a minimum, and where the bound stood; or (0, 0)."""
        found: tuple[int, int] = self._data.get((id, f"{EXCESS} {stat}"), (0, 0))
        return found

    def set_excess(self, id: str, stat: str, amount: int, bound: int) -> None:
        self.journal.put((id, f"{EXCESS} {stat}"), (amount, bound) if amount else ABSENT)

    # Instances.

    def roster(self, section: str) -> tuple[str, ...]:
        """Gives the sorted ids of a live kind's instances."""
        found: tuple[str, ...] = self._data.get((ROSTER, section), ())
        return found

    def exists(self, id: Any) -> bool:
        """Says whether an instance can be read. One that has left play can be, until the action is over."""
        return (id, KIND) in self._data

    def section_of(self, id: Any) -> str | None:
        return self._data.get((id, KIND))

    def model_of(self, id: Any) -> str | None:
        """Gives the written entry that an instance was copied from, if it was."""
        return self._data.get((id, MODEL))

    def name(self, id: Any) -> str | None:
        return self._data.get((id, "name"))

    def seat_of(self, who: Any) -> str:
        """Gives the seat that speaks for an instance: a PC has its own, and the GM speaks for everything else."""
        return str(who) if self._data.get((who, "npc")) is False else GM

    def add_instance(self, section: str, id: str, model: str | None = None) -> None:
        put = self.journal.put
        put((ROSTER, section), tuple(sorted((*self.roster(section), id))))
        put((id, KIND), section)
        if model:
            put((id, MODEL), model)

    def take_off_roster(self, id: str) -> None:
        section = self._data[id, KIND]
        self.journal.keep((ROSTER, section), tuple(other for other in self.roster(section) if other != id))

    def delete_instances(self, ids: Collection[str]) -> None:
        """Deletes all that is stored of some instances, so that their ids can be used again."""
        labels = {f"{self.section_of(id)}.{id}" for id in ids}
        if not labels.isdisjoint(self.concealed):
            self.concealed = tuple(label for label in self.concealed if label not in labels)
        for key in [key for key in self._data if key[0] in ids]:
            self.journal.put(key, ABSENT)

    def introduced_as(self, id: str) -> str | None:
        """Gives the section of an entry that the files have put in play, even if it has left since."""
        return self._data.get((INTRODUCED, id))

    def mark_introduced(self, id: str, section: str) -> None:
        self.journal.put((INTRODUCED, id), section)

    # Active conditions.

    def conditions_on(self, who: Any) -> tuple[str, ...]:
        found: tuple[str, ...] = self._data.get((who, CONDITIONS), ())
        return found

    def actives_of(self, who: Any, condition: Any) -> tuple[str, ...]:
        """Gives someone's active conditions of one sort."""
        data = self._data
        found = data.get((who, CONDITIONS))
        return tuple([id for id in found if data[id, "condition"] == condition]) if found else ()

    def condition_of(self, active: str) -> str:
        condition: str = self._data[active, "condition"]
        return condition

    def bearer_of(self, active: str) -> str:
        bearer: str = self._data[active, "bearer"]
        return bearer

    def is_active(self, id: Any) -> bool:
        data = self._data
        return id in data.get((data.get((id, "bearer"), ""), CONDITIONS), ())

    def ends_of(self, active: str) -> tuple[End, ...]:
        """Gives all that any grant of an active condition waits for."""
        found: tuple[End, ...] = self._data.get((active, ENDS), ())
        return tuple([end for end in found if end != NEXT_GRANT]) if NEXT_GRANT in found else found

    def grants_of(self, active: str) -> tuple[Grant, ...]:
        found: tuple[End, ...] = self._data.get((active, ENDS), ())
        if NEXT_GRANT not in found:
            return (found,)
        cuts = [-1, *(at for at, end in enumerate(found) if end == NEXT_GRANT), len(found)]
        return tuple([found[start + 1 : stop] for start, stop in pairwise(cuts)])

    def set_grants(self, active: str, grants: Sequence[Grant]) -> None:
        self.journal.keep((active, ENDS), tuple([end for grant in grants for end in (NEXT_GRANT, *grant)][1:]))

    def free_active_id(self, condition: str, bearer: str, taken: Collection[str] = ()) -> tuple[str, int]:
        """Gives an unused id, and its number. That is the lowest free one, so that equal positions are equal."""
        number = 1
        while (id := f"{condition}#{number}@{bearer}", "bearer") in self._data or id in taken:
            number += 1
        return id, number

    @staticmethod
    def is_active_id(id: str, condition: str, bearer: str) -> bool:
        return id.removeprefix(f"{condition}#").removesuffix(f"@{bearer}").isdecimal() and "@" in id and "#" in id

    def activate(self, active: str, bearer: str) -> None:
        for key in ((bearer, CONDITIONS), ACTIVE):
            self.journal.put(key, tuple(sorted((*self._data.get(key, ()), active))))

    def deactivate(self, active: str) -> None:
        """Takes a condition off its bearer. Its fields stay until `delete_active`."""
        data = self._data
        for key in ((data[active, "bearer"], CONDITIONS), ACTIVE):
            self.journal.keep(key, tuple([other for other in data[key] if other != active]))

    def delete_active(self, active: str, fields: Iterable[str]) -> None:
        for name in (*fields, ENDS):
            self.journal.put((active, name), ABSENT)

    # The fight.

    @property
    def fight_on(self) -> bool:
        return _ORDER in self._data

    def side_of(self, who: Any) -> str | None:
        return self._data.get((who, SIDE))

    def set_side(self, who: str, side: str | None) -> None:
        self.journal.put((who, SIDE), ABSENT if side is None else side)

"""Copies a world without what one reader does not know."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping
from typing import Any

from rulewright.game.world import keys
from rulewright.game.world.state import GuardedState, Key
from rulewright.game.world.world import World


def redacted(world: World, fields: Mapping[str, Mapping[str, Any]], on_read: Callable[[str, str], None]) -> World:
    """Returns a world with only the instances and active conditions in `fields`, which have the values given there.

    It keeps their kinds and their places in the fight. `on_read` is told of each read, as by a `GuardedState`.
    """
    data: dict[Key, Any] = {(id, name): value for id, own in fields.items() for name, value in own.items()}
    for key, value in world.stored.items():
        owner, name = key
        if owner in fields and name in (keys.KIND, keys.SIDE):
            data[key] = value
        elif (owner in fields and name == keys.CONDITIONS) or owner == keys.ROSTER or key == keys.ACTIVE:
            data[key] = _among(value, fields)
    copy = World(data)
    if order := _among(world.fight_order, fields):
        copy.fight_order, copy.round, copy.seconds = order, world.round, world.seconds
        copy.lineup, copy.waiting = _among(world.lineup, fields), _among(world.waiting, fields)
        copy.turn = world.turn if world.turn in fields else None
    return World(GuardedState(data, on_read))


def keep_model(copy: World, world: World, id: str) -> None:
    """Lets a redacted world know the entry that an instance was copied from."""
    copy.journal.keep((id, keys.MODEL), world.model_of(id))


def model_key(id: str) -> Key:
    """Gives the key that is read to find the entry that an instance was copied from."""
    return id, keys.MODEL


def _among(ids: tuple[str, ...], known: Collection[str]) -> tuple[str, ...]:
    return tuple(id for id in ids if id in known)

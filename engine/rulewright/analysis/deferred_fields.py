"""Records in which a field's value is fetched only when it is read, so that a count learns which fields matter."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Any

_item = dict.__getitem__


class Deferred:
    """Stands in a record for a field's value. `fetch` gives the value, or raises RestartCount if it was not kept."""

    __slots__ = ("fetch",)

    def __init__(self, fetch: Callable[[], Any]) -> None:
        self.fetch = fetch


class DeferringRecord(dict[str, Any]):
    """A record that may hold `Deferred` values, and never gives one out. To use it as a whole reads every field."""

    __slots__ = ()

    def __getitem__(self, name: str) -> Any:
        value = _item(self, name)
        return value.fetch() if type(value) is Deferred else value

    def get(self, name: str, default: Any = None) -> Any:
        return self[name] if name in self else default  # noqa: SIM401

    def copy(self) -> dict[str, Any]:
        return {name: self[name] for name in self}

    def items(self) -> Any:
        return self.copy().items()

    def values(self) -> Any:
        return self.copy().values()

    def __iter__(self) -> Iterator[str]:
        # Without this, `dict(record)` would copy the values directly.
        return super().__iter__()

    def __eq__(self, other: object) -> bool:
        return isinstance(other, dict) and self.copy() == other.copy()

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __repr__(self) -> str:
        return repr(self.copy())

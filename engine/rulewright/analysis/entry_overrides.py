"""Changes a linked entry for a while, to try other values or to see which of its fields scripts read."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Literal

from rulewright.lang.vocabulary import Entry


@contextmanager
def overridden(entry: Entry, part: Literal["values", "scripts"], value: dict[str, Any]) -> Iterator[None]:
    """Gives an entry other values or scripts, and afterwards its own again."""
    before = getattr(entry, part)
    setattr(entry, part, value)
    try:
        yield
    finally:
        setattr(entry, part, before)


class ReadTrackingValues(dict[str, Any]):
    """An entry's values, which add to `read` each field that is read."""

    def __init__(self, values: dict[str, Any], read: set[str]) -> None:
        super().__init__(values)
        self.read = read

    def __getitem__(self, name: str) -> Any:
        self.read.add(name)
        return super().__getitem__(name)

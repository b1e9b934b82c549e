"""One request from the studio's page, with typed access to its values."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar

from rulewright.diagnostics import UsageError

Json = dict[str, Any]
_Value = TypeVar("_Value")
NOT_UNDERSTOOD = "The studio did not understand that. Reload the page."


@dataclass(frozen=True)
class StudioRequest:
    """`report_progress` sends the page a part of a long job's answer. It does nothing for an ordinary request."""

    values: Json
    report_progress: Callable[[Json], None] = lambda progress: None

    def get(self, name: str, expected: type[_Value], default: _Value | None = None) -> _Value:
        """Returns a value of the request. Raises UsageError if it has another type, or is missing with no default."""
        value = self.values.get(name)
        value = default if value is None else value
        if not isinstance(value, expected):
            raise UsageError(NOT_UNDERSTOOD)
        return value

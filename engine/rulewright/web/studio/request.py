"""One request from the studio's page, with typed access to its values."""

from __future__ import annotations

import base64
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeVar

from rulewright.diagnostics import UsageError

Json = dict[str, Any]
_Value = TypeVar("_Value")
NOT_UNDERSTOOD = "The studio did not understand that. Reload the page."


@dataclass(frozen=True)
class StudioRequest:
    """The values that the page sent.

    `report_progress` sends the page a part of a long job's answer. It does nothing for an ordinary request.
    """

    values: Json
    report_progress: Callable[[Json], None] = lambda progress: None

    def get(self, name: str, expected: type[_Value], default: _Value | None = None) -> _Value:
        """Returns a value of the request. Raises UsageError if it has another type, or is missing with no default."""
        value = self.values.get(name)
        value = default if value is None else value
        if not isinstance(value, expected):
            raise UsageError(NOT_UNDERSTOOD)
        return value

    def field(self) -> list[str | int]:
        """Returns the keys that lead from an entry to the `field` that is meant."""
        field: list[str | int] = self.get("field", list)
        if not field or not all(type(key) in (str, int) for key in field):
            raise UsageError(NOT_UNDERSTOOD)
        return field


class SelectedEntry(NamedTuple):
    """The entry that a request's `selection` names. A header, such as `pack`, has no id."""

    scope: str
    section: str
    id: str

    @classmethod
    def of(cls, request: StudioRequest) -> SelectedEntry:
        selection = StudioRequest(request.get("selection", dict))
        return cls(selection.get("scope", str, ""), selection.get("section", str), selection.get("id", str, ""))


def bytes_of(content: object) -> bytes:
    """Returns the bytes of a file as the page sends it: a string, or `{"base64": …}`."""
    with suppress(ValueError):
        if isinstance(content, str):
            return content.encode()
        if isinstance(content, dict) and isinstance(content.get("base64"), str):
            return base64.b64decode(content["base64"], validate=True)
    raise UsageError("One of those files is damaged. Ask for another copy.")


def content_of(data: str | bytes) -> str | dict[str, str]:
    """Returns a file as the page takes it: text as it is, and bytes as `{"base64": …}`."""
    return data if isinstance(data, str) else {"base64": base64.b64encode(data).decode()}

"""Picks names for new files that every system can hold, since a pack written on one is opened on another."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import count

_DEVICE = re.compile(r"(con|conin\$|conout\$|prn|aux|nul|(com|lpt)[0-9¹²³]) *(\.|$)", re.IGNORECASE)


def is_reserved_on_windows(name: str) -> bool:
    """Returns whether Windows takes a file's or folder's name for a device, as it does `con` and `con.yaml`."""
    return bool(_DEVICE.match(name))


def file_names(stem: str, suffix: str) -> Iterator[str]:
    """Yields `stem.yaml`, `stem_2.yaml` and so on, without the names that Windows reserves."""
    names = (f"{stem}_{number}{suffix}" if number > 1 else stem + suffix for number in count(1))
    return (name for name in names if not is_reserved_on_windows(name))

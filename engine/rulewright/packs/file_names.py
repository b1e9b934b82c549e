"""Says what a pack's files may be called. A pack that is written on one system is opened on another."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import count

YAML_SUFFIXES = (".yaml", ".yml")
PACK_FILE_NAMES = ("pack.yaml", "pack.yml")
_DEVICE = re.compile(r"(con|conin\$|conout\$|prn|aux|nul|(com|lpt)[0-9¹²³]) *(\.|$)", re.IGNORECASE)


def is_reserved_on_windows(name: str) -> bool:
    """Returns whether Windows takes a file's or folder's name for a device, as it does `con` and `con.yaml`."""
    return bool(_DEVICE.match(name))


def file_names(stem: str, suffix: str) -> Iterator[str]:
    """Yields `stem.yaml`, `stem_2.yaml` and so on, without the names that Windows reserves."""
    names = (f"{stem}_{number}{suffix}" if number > 1 else stem + suffix for number in count(1))
    return (name for name in names if not is_reserved_on_windows(name))

"""A rules engine for tabletop role-playing games, in which the whole game is data.

The names here and `rulewright.testing` are the supported interface. Every other module is private.
"""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from rulewright.api import *  # noqa: F403


def __getattr__(name: str) -> Any:
    # Loaded on first use, so that a command pays only for what it needs.
    from importlib import import_module
    from importlib.util import find_spec

    if name == "__all__" or not (name.startswith("_") or find_spec(f"{__name__}.{name}")):
        api = import_module(f"{__name__}.api")
        if name == "__all__" or name in api.__all__:
            return getattr(api, name)
    raise AttributeError(f"module 'rulewright' has no attribute '{name}'")

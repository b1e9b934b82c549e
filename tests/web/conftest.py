import json

import pytest

from rulewright.saves import session
from support import GAMES

_LOADED = {}


@pytest.fixture(autouse=True)
def link_bundled_games_once(monkeypatch):
    """Their files never change, and linking them is most of the work of starting a table."""
    load = session.load

    def load_once(target, swaps, mode, options, world):
        if target not in GAMES.values():
            return load(target, swaps, mode, options, world)
        if (key := json.dumps([target, swaps, mode, options])) not in _LOADED:
            _LOADED[key] = load(target, swaps, mode, options, world)
        return _LOADED[key]

    monkeypatch.setattr(session, "load", load_once)

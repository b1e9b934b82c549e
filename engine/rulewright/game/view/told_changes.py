"""Finds what the action that waits has changed so far, as far as a seat has been told of it.

An action changes nothing until it ends, but its messages go out as they come. A change that no message has stated
may rest on a sealed answer, so a sheet shows only those that one has.
"""

from __future__ import annotations

import re

from rulewright.game.game import Game
from rulewright.game.view.visibility import SHARED_SCREEN, Visibility
from rulewright.game.world.state import field_changes
from rulewright.lang.text import Series, mentions


def told_numbers(game: Game, seen: Visibility, who: str) -> dict[str, tuple[int, int]]:
    """Returns the number stats of `who` whose change the seat has read of, each with its values before and after.

    A message states a change if it names `who` and the stat, and gives the new value or the difference.
    """
    if not game.changes_so_far:
        return {}
    section = game.world.section_of(who) or ""
    fields = game.rules.names.kinds[section].fields
    texts = [
        each.text.casefold()
        for each in game.so_far
        if (seen.private_audience(each) is None if seen.seat == SHARED_SCREEN else each.seen_by(seen.seat))
        if f"{section}.{who}" in mentions(Series(each.values))
    ]
    return {
        id: (old, new)
        for owner, id, old, new in field_changes(game.changes_so_far)
        if owner == who and id in fields and type(old) is int and type(new) is int
        if any(_states(text, fields[id].name.casefold(), old, new) for text in texts)
    }


def _states(text: str, stat: str, old: int, new: int) -> bool:
    names_stat = re.search(rf"(?<!\w){re.escape(stat)}(?!\w)", text)
    return bool(names_stat) and not {str(new), str(abs(new - old))}.isdisjoint(re.findall(r"-?\d+", text))

"""Finds a name for something that is made at the prompt."""

from __future__ import annotations

from rulewright.cli.prompt.screen import Screen
from rulewright.diagnostics import nearest
from rulewright.game.view import View, id_from
from rulewright.lang.vocabulary import Kind


def similar_name(seen: View, name: str, kinds: list[Kind]) -> str | None:
    """Returns what the table may mean by a name: a near spelling, or a longer name that holds its words."""
    known = [id for kind in kinds for id in seen.in_play(kind.section)]
    spellings = {spelling: id for id in known for spelling in (id, id_from(seen.name(id)))}
    containing = (each for each in spellings if f"_{id_from(name)}_" in f"_{each}_")
    found = next(containing, None) or nearest(id_from(name), spellings)
    return found and spellings[found]


def ask_for_name(screen: Screen, seen: View, name: str) -> str:
    """Returns `name` if a new character can have it, and otherwise asks until it gets such a name."""
    while not id_from(name) or id_from(name) in seen.in_play():
        if name:
            screen.say(screen.format("That name is taken, or has no letter in it."), "yellow")
        name = screen.read(screen.format("What is the name?") + " ")
    return name

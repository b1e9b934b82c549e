"""Describes an active condition from its own fields, as far as a seat may see them."""

from __future__ import annotations

from rulewright.game.game import Game
from rulewright.game.view.visibility import Visibility, condition_field_seen_by
from rulewright.lang.errors import LineError, ScriptError
from rulewright.lang.text import mentions


def active_text(game: Game, seen: Visibility, active: str, seen_by: tuple[str, ...]) -> str:
    """Fills in a condition's `active_text`. Returns "" if it has none, or if it rests on a secret."""
    world, names = game.world, game.rules.names
    entry = names.entries("conditions")[world.condition_of(active)]
    script = entry.scripts.get("active_text")
    if script is None or not seen.shows_text(entry):
        return ""
    fields = [field for id, field in entry.fields.items() if id not in names.records["active"]]
    if any(field.id in script.uses and condition_field_seen_by(names, field) not in seen_by for field in fields):
        return ""
    values = [seen.without_hidden(world.get(active, field.id, field.type.empty), field.type) for field in fields]
    run = game.look()
    try:
        with run.trial():
            text = script(run, *values)
    except (LineError, ScriptError):
        return ""
    return "" if mentions(text, names.name_index) & seen.hidden else " ".join(seen.translator.text(text).split())

"""Draws the gear of a seat's character."""

from __future__ import annotations

from rulewright.book.blurbs import Describer
from rulewright.game.view import View
from rulewright.lang.types import ids_in
from rulewright.web.table import parts
from rulewright.web.table.parts import Json


def gear(seen: View, who: str, describer: Describer) -> Json:
    """Returns what `who` carries, under each stat that holds it, and what is in reach. Each item has its moves."""
    offered = seen.offered_items(who)

    def item(id: str, name: str, entry: str = "") -> Json:
        moves = offered[id].moves if id in offered else []
        return {
            "id": id,
            "name": name,
            "text": parts.prose(describer.blurb(seen.entry(entry)).text) if entry else [],
            "entry": entry,
            "moves": [
                {"action": each.action.id, "name": seen.translator.text(each.action.name), "param": each.param}
                for each in moves
            ],
        }

    held = [
        {
            "label": describer.label(stat.field),
            "items": list(map(item, ids_in(stat.value), stat.carried, stat.carried_entries)),
        }
        for stat in seen.sheet(who).stats
        if stat.carried
    ]
    return {"held": held, "in_reach": [item(id, each.name) for id, each in offered.items() if not each.is_held]}

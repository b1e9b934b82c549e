"""Builds the parts of a page that only the GM has."""

from __future__ import annotations

from collections.abc import Collection

from rulewright.game.gm.command_parser import verbs
from rulewright.game.view import View
from rulewright.lang.vocabulary import GM, name_from
from rulewright.web.table import parts
from rulewright.web.table.announcements import action_title, option_value
from rulewright.web.table.invitation_sections import invitation_for_gm
from rulewright.web.table.parts import Json
from rulewright.web.table.table import Table


def links(table: Table, url: str, present: Collection[str]) -> Json:
    seen = table.view(GM)
    seats = [
        {
            "id": seat,
            "name": seen.name(seat, start=True),
            "link": url + table.path_of(seat),
            "present": seat in present,
            "ahead": dict(table.settings.ahead.get(seat, {})),
        }
        for seat in table.seats
    ]
    invited = [
        invitation_for_gm(table.invitations, each) | {"link": url + table.path_of(id), "present": id in present}
        for id, each in table.invitations.open.items()
    ]
    return {"seats": seats, "invited": invited}


def history(table: Table) -> Json:
    """Names the actions that Undo and Redo would move."""
    seen, played = table.view(GM), table.game.history
    if table.game.question:
        return {"undo": "the action under way", "redo": None}
    last, undone = played.last(1)[0], played.undone()
    return {
        "undo": f"“{action_title(seen, last)}”" if last.number else None,
        "redo": undone and f"“{action_title(seen, undone)}”",
    }


def tools(seen: View) -> Json:
    rules = seen.rules
    modes = {id: pack.entries("modes")[id].text_of("name") for id, pack in rules.choice.modes.items()}
    modes |= {id: mode.name for id, mode in rules.entries("modes").items()}
    options = [
        {
            "id": id,
            "name": option.name,
            "values": list(option.values["values"]),
            "value": option_value(rules, option),
        }
        for id, option in rules.entries("options").items()
    ]
    return {
        "modes": sorted([id, name or name_from(id)] for id, name in modes.items()),
        "options": options,
        "fiat": list(verbs(rules.names)),
        "hidden": list(seen.unrevealed().items()),
        "extras": [parts.slot(seen, slot) for slot in seen.gm_extras()],
    }

"""Turns the actions that a seat may take, and the form for each, into what its page draws."""

from __future__ import annotations

from collections.abc import Mapping

from rulewright.book.blurbs import Describer
from rulewright.game.gm.command_parser import verbs
from rulewright.game.view import View
from rulewright.game.view.forms import OUT_OF_TURN
from rulewright.game.view.visibility import entries_in
from rulewright.lang.types import Form
from rulewright.lang.vocabulary import GM
from rulewright.web.table import parts
from rulewright.web.table.parts import Json
from rulewright.web.table.table import Table


def any_turn(table: Table, who: str) -> bool:
    """Tells whether the GM has let `who` act out of turn."""
    return f"{GM}.{OUT_OF_TURN}" in table.settings.ahead.get(who, ())


def actors(table: Table, seen: View) -> list[Json]:
    """Returns those whom a seat plays, each with the actions that they could start now."""
    return [
        {
            "id": who,
            "name": seen.name(who, start=True),
            "actions": [
                [each.id, seen.translator.text(each.name)]
                for each in seen.offered_actions(who, seen.is_gm or any_turn(table, who))
            ],
        }
        for who in seen.actors()
    ]


def form(
    table: Table, seat: str, who: str, action: str, answers: Mapping[str, str], language: str | None = None
) -> Json:
    """Returns the form for an action or a verb of fiat, given the answers so far."""
    seen = table.view(seat, language)
    rules, (form, preview) = seen.rules, seen.previewed_form(who, action, answers)
    own = seen.sheet(who) if who != GM else None
    describer = Describer(table.game, gm=seen.is_gm, language=language)
    slots, types = [], [slot.field.type for slot in form.slots]
    for at, (slot, type) in enumerate(zip(form.slots, types, strict=True)):
        # A second parameter of the same kind is likely to be someone else's, so it gets no hints.
        drawn = parts.slot(seen, slot, None if type in types[:at] else own)
        drawn |= {"refused": slot.refused, "must_pick": slot.must_pick}
        answer = slot.answer or answers.get(slot.key) or slot.question.default
        for entry in entries_in(rules.names, answer, type) if type.form is Form.ENTRY else ():
            if not rules.names.kinds[entry.section].live and seen.shows_entry(entry):
                drawn["chosen"] = parts.blurb(describer.blurb(entry))
        slots.append(drawn)
    fiat = verbs(rules.names).get(action) if who == GM else None
    text = fiat.text if fiat else describer.blurb(rules.entries("actions")[action]).text
    return {"slots": slots, "text": parts.prose(text), "preview": preview._asdict()}

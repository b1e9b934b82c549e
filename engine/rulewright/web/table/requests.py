"""Carries out the requests that a page sends."""

from __future__ import annotations

import json
from typing import Any

from rulewright.diagnostics import UsageError, printable
from rulewright.game.gm.explanations import why
from rulewright.game.records import Message
from rulewright.game.view.partial_lines import with_own_actor
from rulewright.game.view.visibility import ONLOOKER
from rulewright.lang.errors import Invalid, Refused, ScriptError
from rulewright.lang.text import translatable
from rulewright.lang.vocabulary import GM
from rulewright.saves.file import SaveError
from rulewright.web.table import action_forms, parts
from rulewright.web.table.gm_lines import has_no_form, run_line
from rulewright.web.table.parts import Json
from rulewright.web.table.screens import Screens
from rulewright.web.table.table import RefusedMove

_MOVES = ("play", "act", "answer", "back", "undo", "redo", "rules", "stand_in")
_NOT_UNDERSTOOD = translatable("The table did not understand that. Reload the page.")


def reply_to(screens: Screens, seat: str, text: str) -> Json:
    """Carries a request out. The reply has its `id`, and an `error` if nothing was done."""
    try:
        request = json.loads(text)
    except (ValueError, RecursionError):
        request = None
    if not isinstance(request, dict) or type(request.get("id")) is not int:
        return {"error": screens.translator.text(_NOT_UNDERSTOOD)}
    try:
        if seat in screens.table.invitations.open:
            return {"id": request["id"], **(_dispatch_for_guest(screens, seat, request) or {})}
        if request.get("do") in _MOVES and request.get("step") != screens.table.step:
            raise Refused(translatable("The game has moved on, so that was not done. Look again."))
        return {"id": request["id"], **(_dispatch(screens, seat, request) or {})}
    except RefusedMove as fault:
        return {"id": request["id"], "error": screens.view(seat).refusal(fault.outcome)}
    except (Refused, Invalid) as fault:
        error = fault.text
    except ScriptError as fault:
        error = str(fault)
    except SaveError as fault:
        # It names the GM's files.
        screens.table.notices = [Message(str(fault), seats=(GM,))]
        error = translatable("The game could not be saved, so that was not done. The GM's page says why.")
    except UsageError as fault:
        # Only the GM's own questions raise it.
        error = str(fault) if seat == GM else _NOT_UNDERSTOOD
    return {"id": request["id"], "error": screens.translator.text(error)}


def _dispatch(screens: Screens, seat: str, request: Json) -> Json | None:
    table, answers = screens.table, _answers(request.get("answers", {}))
    match request:
        case {"do": "ping"}:
            pass
        case {"do": "form", "who": str(who), "action": str(action)}:
            return action_forms.form(table, seat, who, action, answers, screens.language)
        case {"do": "read", "line": str(line)} if seat == GM and has_no_form(table, printable(line)):
            return {"typed": printable(line)}
        case {"do": "read", "line": str(line)}:
            return screens.view(seat).form_start(printable(line))._asdict()
        case {"do": "describe", "entry": str(label)}:
            return parts.blurb(screens.describer(gm=seat == GM).blurb(table.view(seat).entry(label)))
        case {"do": "act", "who": str(who), "action": str(action)}:
            table.play(seat, table.view(seat).form(who, action, answers).line)
        case {"do": "play", "line": str(line)} if seat == GM and table.takes_commands:
            return run_line(table, printable(line))
        case {"do": "play", "line": str(line)}:
            table.play(seat, with_own_actor(table.game, seat, printable(line)))
        case {"do": "answer", "text": str(text)}:
            table.answer(seat, printable(text), answers)
        case {"do": "back"}:
            table.back(seat)
        case _ if seat != GM:
            raise Refused(translatable("That is for the GM to do."))
        case {"do": "undo"}:
            table.undo()
        case {"do": "redo"}:
            table.redo()
        case {"do": "why", "subject": str(subject)}:
            return {"lines": why(table.game, printable(subject))}
        case {"do": "odds"}:
            return table.odds.reply
        case {"do": "actions_of", "who": str(who)} if who in table.seats:
            return {"actions": [[each.id, each.name] for each in table.view(who).actions(who, any_turn=True)]}
        case {"do": "stand_in"}:
            table.stand_in()
        case {"do": "rules", "mode": str() | None as mode}:
            table.change_rules(mode and printable(mode), answers)
        case {"do": "ahead", "who": str(who)}:
            table.answer_ahead(who, answers)
        case {"do": "renew", "seat": str(renewed)}:
            token = table.renew_link(renewed)
            return {"own_token": token} if renewed == seat else None
        case {"do": "invite"}:
            table.invitations.invite()
        case {"do": "uninvite", "invitation": str(id)}:
            table.invitations.close(id)
        case {"do": "accept", "invitation": str(id), "shown": str(step)}:
            table.accept(table.invitations.get(id, step))
        case {"do": "answer_guest", "invitation": str(id), "shown": str(step), "text": str(text)}:
            table.invitations.answer(table.invitations.get(id, step), printable(text), by_gm=True)
        case _:
            raise Invalid(_NOT_UNDERSTOOD)
    return None


def _dispatch_for_guest(screens: Screens, id: str, request: Json) -> Json | None:
    """Carries out the request of someone who has an invitation, and no seat. None of these reaches the real game."""
    invitations = screens.table.invitations
    match request:
        case {"do": "ping"}:
            pass
        case {"do": "describe", "entry": str(label)}:
            return parts.blurb(screens.describer().blurb(screens.view(ONLOOKER).entry(label)))
        case {"do": "answer", "text": str(text), "step": str(step)}:
            invitations.answer(invitations.get(id, step), printable(text), language=screens.language)
        case {"do": "back", "step": str(step)}:
            invitations.back(invitations.get(id, step))
        case _:
            raise Refused(translatable("You have no seat until the GM accepts your character."))
    return None


def _answers(given: Any) -> dict[str, str]:
    if not isinstance(given, dict) or not all(isinstance(text, str) for text in given.values()):
        raise Invalid(_NOT_UNDERSTOOD)
    return {printable(key): printable(text).strip() for key, text in given.items() if text.strip()}

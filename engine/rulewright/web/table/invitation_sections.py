"""Draws an invitation: the new player's page, and what the GM sees of it."""

from __future__ import annotations

from dataclasses import replace

from rulewright.book.blurbs import label_of
from rulewright.game.answers.question_context import Question
from rulewright.game.view import view
from rulewright.lang.text import translatable
from rulewright.lang.vocabulary import GM
from rulewright.packs.translations import Translator
from rulewright.web.table import parts
from rulewright.web.table.invitations import Invitation, Invitations
from rulewright.web.table.parts import Json

_NO_NAME = translatable("New player")
_NAME = Question("", "", "name", 0, translatable("What is your character's name?"), "text")


def guest_sections(invitations: Invitations, invitation: Invitation, translator: Translator) -> Json:
    """Returns a new player's page. It has their own character, and nothing of the game under way."""
    draft = invitations.draft(invitation)
    t, language = translator.format, translator.language
    under_way: Json = {
        "waits_for": t("the GM"),
        "said": [],
        "sealed": [],
        "doing": None,
        "making": {"chosen": []},
        "can_go_back": invitations.can_go_back(invitation),
    }
    sections: Json = {
        "step": invitation.step,
        "notices": [],
        "under_way": under_way,
        "seat": {"id": invitation.id, "name": invitation.name or t(_NO_NAME), "gm": False},
        "cast": [],
        "fight": None,
        "actors": [],
        f"sheet {invitation.id}": None,
    }
    if draft is None:
        name = replace(_NAME, prompt=t(_NAME.prompt))
        under_way["question"] = parts.question(invitations.session.game.rules, name) | {"extras": []}
        return sections
    seen = view(draft.game, draft.id, language)
    under_way["said"] = parts.lines(seen.read(draft.messages))
    under_way["making"] = {"chosen": seen.chosen_so_far()}
    if asked := seen.question():
        under_way["question"] = parts.described_question(draft.game, asked, language) | {"extras": []}
    elif draft.is_finished:
        under_way["waiting"] = t("Waiting for the GM to accept {who}…", who=invitation.name)
        sections[f"sheet {invitation.id}"] = parts.sheet(seen, seen.sheet(draft.id))
    elif not draft.outcome.ok:
        sections["notices"] = [t("These rules cannot make a character now. The GM's page says why.")]
    return sections


def invitation_for_gm(invitations: Invitations, invitation: Invitation) -> Json:
    """Returns how far a new player has come: their rolls, any question for the GM, and the finished sheet."""
    draft = invitations.draft(invitation)
    drawn: Json = {"id": invitation.id, "name": invitation.name or _NO_NAME, "step": invitation.step, "said": []}
    if draft is None:
        return drawn
    seen, asked = view(draft.game, GM), draft.game.question
    drawn["said"] = [each.text for each in seen.read(draft.messages)] if draft.outcome.ok else [draft.outcome.error]
    if asked and asked.seat != draft.id:
        drawn["question"] = parts.question(seen.rules, asked)
    if draft.is_finished:
        stats = (each for each in seen.sheet(draft.id).stats if each.value and each.field.id != "name")
        drawn["sheet"] = [f"{label_of(each.field)}: {each.words}" for each in stats]
    return drawn

"""Invitations: links with which new players make their own characters, for the GM to accept."""

from __future__ import annotations

import json
import secrets
from dataclasses import asdict, dataclass, field, replace

from rulewright.diagnostics import UsageError
from rulewright.game.drafts import Draft
from rulewright.game.game import NO_WAY_BACK
from rulewright.game.records import SuppliedAnswer
from rulewright.game.view import SHARED_SCREEN, id_from, view
from rulewright.lang.errors import Refused
from rulewright.lang.text import compose
from rulewright.lang.vocabulary import GM
from rulewright.saves.session import Session
from rulewright.web.tokens import new_token, same_token

FORMAT = 1
MOST_OPEN = 20  # invitations; each is played again whenever the game changes
LONGEST_NAME = 40
_KEY = "invitations"


@dataclass(frozen=True)
class Invitation:
    """All that is kept of a new player. `seed` fixes their dice, whatever they answer or take back."""

    id: str = field(default_factory=lambda: f"invited-{secrets.token_hex(4)}")
    token: str = field(default_factory=new_token)
    seed: int = field(default_factory=lambda: secrets.randbits(48))
    name: str = ""
    replies: tuple[SuppliedAnswer, ...] = ()
    # Changes with every move, so that none is made twice, and the GM accepts only what they have seen.
    step: str = ""


class Invitations:
    """Keeps the open invitations in the save. A method that a page can reach raises Refused, in words for that page."""

    def __init__(self, session: Session) -> None:
        self.session = session
        kept = json.loads(session.setting(_KEY) or "{}")
        if kept.get("format", FORMAT) > FORMAT:
            raise UsageError("this save was last served by a newer rulewright; upgrade to serve it here")
        self.open = {
            row["id"]: Invitation(**row | {"replies": tuple(SuppliedAnswer(*each) for each in row["replies"])})
            for row in kept.get("open", ())
        }
        self._drafts: dict[str, tuple[object, Draft]] = {}

    def _keep(self, invitations: dict[str, Invitation]) -> None:
        self.session.set_setting(_KEY, json.dumps({"format": FORMAT, "open": [*map(asdict, invitations.values())]}))
        self.open = invitations

    def _change(self, old: Invitation, name: str, replies: tuple[SuppliedAnswer, ...]) -> None:
        self._keep(self.open | {old.id: replace(old, name=name, replies=replies, step=secrets.token_hex(8))})

    def with_token(self, token: str) -> str | None:
        return next((id for id, each in self.open.items() if same_token(token, each.token)), None)

    def get(self, id: str, step: str | None = None) -> Invitation:
        """Returns an open invitation. With `step`, it must be as the page showed it."""
        if id not in self.open:
            raise Refused(compose("That invitation is no longer open."))
        if step not in (None, self.open[id].step):
            raise Refused(compose("That character has changed, so that was not done. Look again."))
        return self.open[id]

    def draft(self, invitation: Invitation) -> Draft | None:
        """Returns the character as far as it has come, or None while it has no name."""
        game = self.session.game
        if not invitation.name or not len(game.history):
            return None
        key = (game.revision, invitation)
        if invitation.id not in self._drafts or self._drafts[invitation.id][0] != key:
            self._drafts[invitation.id] = key, Draft(game, invitation.seed, invitation.name, invitation.replies)
        return self._drafts[invitation.id][1]

    def invite(self) -> None:
        if not len(self.session.game.history):
            raise Refused("The game is still being set up. Answer its question first.")
        if len(self.open) >= MOST_OPEN:
            raise Refused(f"{MOST_OPEN} invitations are open already. Cancel one first.")
        invitation = Invitation()
        self._keep(self.open | {invitation.id: invitation})

    def close(self, id: str) -> None:
        self._keep({key: each for key, each in self.open.items() if key != id})
        self._drafts.pop(id, None)

    def answer(self, invitation: Invitation, text: str, by_gm: bool = False, language: str | None = None) -> None:
        if (draft := self.draft(invitation)) is None:
            return self._name(invitation, " ".join(text.split()))
        # The draft moves on at once, so it must not be used again if the save fails.
        del self._drafts[invitation.id]
        outcome = draft.answer(text, by_gm)
        if not outcome.ok:
            raise Refused(view(draft.game, GM if by_gm else draft.id, language).refusal(outcome))
        self._change(invitation, invitation.name, draft.replies)
        # Only this draft knows why an illegal answer is asked for again.
        self._drafts[invitation.id] = (self.session.game.revision, self.open[invitation.id]), draft
        return None

    def _name(self, invitation: Invitation, name: str) -> None:
        if not id_from(name) or len(name) > LONGEST_NAME:
            raise Refused(
                compose("A name needs a letter, and can be at most {count} characters long.", count=LONGEST_NAME)
            )
        if view(self.session.game, SHARED_SCREEN).find(name):
            raise Refused(compose("That name is taken."))
        self._change(invitation, name, ())

    def can_go_back(self, invitation: Invitation) -> bool:
        draft = self.draft(invitation)
        return draft is not None and (not draft.replies or draft.replies_one_step_back() is not None)

    def back(self, invitation: Invitation) -> None:
        """Takes back the last answer. The first of all is the name, on which no roll depends."""
        draft = self.draft(invitation)
        if draft is None or not self.can_go_back(invitation):
            raise Refused(NO_WAY_BACK)
        self._change(invitation, invitation.name if draft.replies else "", draft.replies_one_step_back() or ())

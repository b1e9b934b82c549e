"""A game with seats around it: who may do what, and what everyone is told. It knows nothing of HTTP."""

from __future__ import annotations

import secrets
from collections.abc import Callable, Mapping

from rulewright.game.drafts import free_id
from rulewright.game.game import Game, Outcome
from rulewright.game.records import Message
from rulewright.game.view import View, view
from rulewright.game.view.partial_lines import actor_of
from rulewright.game.view.refusals import refusal_notices, withheld_reasons
from rulewright.lang.errors import Refused
from rulewright.lang.vocabulary import GM
from rulewright.saves.session import Session
from rulewright.web.table.invitations import Invitation, Invitations
from rulewright.web.table.settings import TableSettings
from rulewright.web.tokens import new_token, same_token

LOG_LENGTH = 200  # actions that a page is sent when it opens; `rulewright log` has the rest


class Table:
    """Makes the seats' moves. A method that a seat can reach raises Refused or Invalid, in words that it may read.

    `step` names the position. A move carries the step that its page showed, so none is made twice, or blind.
    """

    def __init__(self, session: Session, settings: TableSettings) -> None:
        self.session, self.settings = session, settings
        self.invitations = Invitations(session)
        self.step = secrets.token_hex(8)
        # What became of the last move, where the log does not say.
        self.notices = list(session.opening.messages) if session.resumed else []
        # The messages of each recent action, by its number. The same action is always the same list.
        self.log: dict[int, list[Message]] = {}
        self.seats: list[str] = []
        self._views: dict[str, View] = {}
        self._refresh()
        settings.keep(session)

    @property
    def game(self) -> Game:
        return self.session.game

    def view(self, seat: str) -> View:
        if seat not in self._views:
            self._views[seat] = view(self.game, seat)
        return self._views[seat]

    def seat_with(self, token: str) -> str | None:
        """Returns the seat that a link leads to, or else the id of the invitation."""
        seats = (seat for seat in self.seats if same_token(token, self.settings.tokens[seat]))
        return next(seats, None) or self.invitations.with_token(token)

    def path_of(self, seat: str) -> str:
        invitation = self.invitations.open.get(seat)
        return f"/seat/{invitation.token if invitation else self.settings.tokens[seat]}"

    def play(self, seat: str, line: str) -> None:
        ahead = self.settings.ahead.get(actor_of(self.game, line)) if self.settings.ahead else None
        self._move(seat, lambda: self.game.play(line, seat, ahead))

    def answer(self, seat: str, text: str, more: Mapping[str, str]) -> None:
        self._move(seat, lambda: self.game.answer(text, seat, more))

    def back(self, seat: str) -> None:
        self._move(seat, lambda: self.game.back(seat))

    def accept(self, invitation: Invitation) -> None:
        """Brings a new player's character into the game. The link of the invitation is then that of their seat."""
        draft = self.invitations.draft(invitation)
        if draft is None or not draft.is_finished:
            raise Refused("That character is not finished.")
        id = free_id(self.game, invitation.name)
        # The line gives the dice that the player was shown, which no seat's own line may.
        self._move(GM, lambda: self.game.play(draft.line(id)))
        self.invitations.close(invitation.id)
        self.settings.tokens[id] = invitation.token
        self.settings.keep(self.session)

    def undo(self) -> None:
        did = "cancelled the action under way" if self.game.question else "took back the last action"
        self._move(GM, self.game.undo, f"The GM {did}.")

    def redo(self) -> None:
        self._move(GM, self.game.redo, "The GM brought back an action.")

    def change_rules(self, mode: str | None, options: Mapping[str, str]) -> None:
        """Swaps the mode or options, and reads the files again."""
        before = self.game.rules.mode
        outcome = self.session.reload(mode=None if mode == before else mode, options=options)
        if not outcome.ok:
            raise Refused(outcome.error)
        chosen = self.game.rules.entries("modes").get(self.game.rules.mode or "")
        players = tuple(self.seats[1:])
        said = [Message(f"The mode is now {chosen.name}.", seats=players)] if chosen and chosen.id != before else []
        self.settings.ahead.clear()
        self._advance([*said, *outcome.messages])
        self.settings.keep(self.session)

    def answer_ahead(self, who: str, answers: Mapping[str, str]) -> None:
        offered = {slot.key for slot in self.view(GM).gm_extras()}
        if who == GM or who not in self.seats or not answers.keys() <= offered:
            raise Refused("That cannot be laid down ahead.")
        self.settings.ahead[who] = dict(answers)
        self.settings.keep(self.session)

    def renew_link(self, seat: str) -> None:
        if seat == GM or seat not in self.seats:
            raise Refused("No player has that seat.")
        self.settings.tokens[seat] = new_token()
        self.settings.keep(self.session)

    def _move(self, seat: str, make: Callable[[], Outcome], notice: str = "") -> None:
        game = self.game
        waiting, played = game.history.pending, len(game.history)
        outcome = make()
        if outcome.ok:
            last = game.history.last(1)[0] if len(game.history) > played and self.settings.ahead else None
            if last and self.settings.ahead.pop(last.actor, None) is not None:
                self.settings.keep(self.session)
            self._advance([Message(notice)] if notice else [])
        elif waiting and not game.question:
            self._advance(refusal_notices(game, waiting.line, outcome))
        else:
            refusal = self.view(seat).refusal(outcome)
            self.notices = withheld_reasons(refusal, outcome) or self.notices
            raise Refused(refusal)

    def _advance(self, notices: list[Message]) -> None:
        self.step, self.notices = secrets.token_hex(8), notices
        self._refresh()

    def _refresh(self) -> None:
        """Brings the log and the seats up to date with the game."""
        game, settings = self.game, self.settings
        count = len(game.history)
        self.log = {number: said for number, said in self.log.items() if count - LOG_LENGTH <= number < count}
        if missing := min(LOG_LENGTH, count - max(self.log, default=-1) - 1):
            self.log |= {played.number: list(played.messages) for played in game.history.last(missing)}
        self.seats = self.view(GM).seats()
        if newcomers := [seat for seat in self.seats if seat not in settings.tokens]:
            settings.tokens |= {seat: new_token() for seat in newcomers}
            settings.keep(self.session)

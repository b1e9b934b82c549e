"""A game with seats around it: who may do what, and what everyone is told. It knows nothing of HTTP."""

from __future__ import annotations

import secrets
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from rulewright.game.answers.question_context import Question
from rulewright.game.drafts import free_id
from rulewright.game.game import Game, Outcome
from rulewright.game.records import Answer, Message, PendingAction, PlayedAction
from rulewright.game.view import View, standing_in, view
from rulewright.game.view.partial_lines import actor_of
from rulewright.game.view.refusals import refusal_notices, withheld_reasons
from rulewright.lang.errors import Refused
from rulewright.lang.text import compose, translatable
from rulewright.lang.vocabulary import GM
from rulewright.saves.session import Session
from rulewright.web.table import answers_ahead
from rulewright.web.table.announcements import rule_notices, undo_notices
from rulewright.web.table.background_odds import BackgroundOdds
from rulewright.web.table.invitations import Invitation, Invitations
from rulewright.web.table.seat_links import forget_links_from, update_links
from rulewright.web.table.settings import TableSettings
from rulewright.web.tokens import new_token, same_token

LOG_LENGTH = 200  # actions that a page is sent when it opens; `rulewright log` has the rest


class RefusedMove(Refused):
    """The game would not have a move. It keeps the `outcome`, so that each page can word the reason in its language."""

    def __init__(self, reason: str, outcome: Outcome) -> None:
        super().__init__(reason)
        self.outcome = outcome


class Table:
    """Makes the seats' moves. A method that a seat can reach raises Refused or Invalid, in words that it may read.

    `step` names the position. A move carries the step that its page showed, so none is made twice, or blind.
    """

    # Whether the GM's lines may be the prompt's commands, such as `undo` and `odds`.
    takes_commands = True

    def __init__(self, session: Session, settings: TableSettings) -> None:
        self.session, self.settings = session, settings
        self.invitations = Invitations(session)
        self.odds = BackgroundOdds()
        self.step = secrets.token_hex(8)
        # What became of the last move, where the log does not say.
        self.notices = list(session.opening.messages) if session.resumed else []
        # The messages of each recent action, by its number. The same action is always the same list.
        self.log: dict[int, list[Message]] = {}
        self.seats: list[str] = []
        self._views: dict[tuple[str, str | None], View] = {}
        # Called with the path of the GM's link when that is replaced.
        self.on_new_gm_link: Callable[[str], None] = lambda path: None
        # The players whose questions the GM has asked to see in this action, even if they show a hand.
        self._opened_to_gm: set[str] = set()
        self.game.remarks = self._stand_in_remarks
        self._refresh(check_links=True)
        self.notices += answers_ahead.drop_unfitting(settings, self.game)
        settings.keep(session)

    @property
    def game(self) -> Game:
        return self.session.game

    def view(self, seat: str, language: str | None = None) -> View:
        if (seat, language) not in self._views:
            self._views[seat, language] = view(self.game, seat, language)
        return self._views[seat, language]

    def seat_with(self, token: str) -> str | None:
        """Returns the seat that a link leads to, or else the id of the invitation."""
        seats = (seat for seat in self.seats if same_token(token, self.settings.tokens[seat]))
        return next(seats, None) or self.invitations.with_token(token)

    def path_of(self, seat: str) -> str:
        invitation = self.invitations.open.get(seat)
        return f"/seat/{invitation.token if invitation else self.settings.tokens[seat]}"

    def play(self, seat: str, line: str) -> None:
        ahead = self.settings.ahead.get(actor_of(self.game, line)) if self.settings.ahead else None
        players = standing_in.players_named(self.game, line) if seat == GM and not self.game.question else []
        if not players:
            return self._move(seat, lambda: self.game.play(line, seat, ahead))

        def play_for_them() -> Outcome:
            outcome = self.game.play(line, None, ahead)
            if not outcome.ok:
                raise Refused(standing_in.refusal_for_stand_in(self.game, outcome, line))
            return outcome

        self.settings.standing_in = players
        try:
            return self._move(GM, play_for_them)
        finally:
            if not self.game.question:
                self.settings.standing_in = []

    def stand_in(self) -> None:
        """Lets the GM answer for the player who is asked, for the rest of this action, and tells everyone."""
        question = self.game.question
        if question is None or question.seat == GM or question.newcomer:
            raise Refused("No player has a question to answer.")
        if standing_in.has_own_sealed_answer(self.game, question.seat):
            raise Refused(
                f"{self.view(GM).name(question.seat, start=True)} has sealed an answer, which this question could give "
                "away. Wait for them, or cancel the action and play it again."
            )
        self.settings.standing_in = list(dict.fromkeys([*self.settings.standing_in, question.seat]))
        self._opened_to_gm.add(question.seat)
        # The step stays, so that the player's own half-made answer is not lost.
        self.settings.keep(self.session)

    def question_for_stand_in(self) -> Question | None:
        """Returns a player's open question, if the GM is to answer it for them."""
        question, game = self.game.question, self.game
        if not question or question.seat not in self.settings.standing_in:
            return None
        shows_secret = self.view(GM).lists_player_secret(question.who, dict(question.choices))
        if shows_secret and question.seat not in self._opened_to_gm:
            return None
        if standing_in.has_own_sealed_answer(game, question.seat):
            return None
        # The reason would repeat what the player tried to seal.
        return replace(question, problem="That will not do.") if question.secret and question.problem else question

    def notices_for(self, seat: str, language: str | None = None) -> list[str]:
        seen = self.view(seat, language)
        names = map(seen.name, self.settings.standing_in)
        stand_ins = [seen.translator.format("The GM is playing for {who}.", who=name) for name in names]
        return [*(each.text for each in seen.read(self.notices)), *stand_ins]

    def _stand_in_remarks(self, pending: PendingAction, answers: Sequence[Answer]) -> list[Message]:
        if not self.settings.standing_in:
            return []
        players = [*self.settings.standing_in, *standing_in.players_answered_for(self.game, pending, answers)]
        names = map(self.view(GM).name, dict.fromkeys(players))
        return [Message.of(compose("The GM played for {who}.", who=name)) for name in names]

    def answer(self, seat: str, text: str, more: Mapping[str, str]) -> None:
        given_by = None if seat == GM and self.question_for_stand_in() else seat
        self._move(seat, lambda: self.game.answer(text, given_by, more))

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
        if self.game.question:
            return self._move(GM, self.game.cancel, [Message(translatable("The GM cancelled the action under way."))])
        return self._undo_or_redo(self.game.history.last(1)[0], backwards=True)

    def redo(self) -> None:
        if (played := self.game.history.undone()) is None:
            raise Refused("There is nothing to redo.")
        self._undo_or_redo(played, backwards=False)

    def _undo_or_redo(self, played: PlayedAction, backwards: bool) -> None:
        notices = undo_notices([*map(self.view, self.seats)], played, backwards)
        outcome = self.game.undo() if backwards else self.game.redo()
        if not outcome.ok:
            raise Refused(outcome.error)
        (answers_ahead.bring_back if backwards else answers_ahead.use_again)(self.settings, played)
        if played.edition != self.game.history.edition:
            notices += answers_ahead.drop_unfitting(self.settings, self.game)
        self._advance(notices)

    def change_rules(self, mode: str | None, options: Mapping[str, str]) -> None:
        """Swaps the mode or options, and reads the files again."""
        before = self.game.rules
        outcome = self.session.reload(mode=None if mode == before.mode else mode, options=options)
        if not outcome.ok:
            raise Refused(outcome.error)
        said = [notice for seat in self.view(GM).players() for notice in rule_notices(self.view(seat), before)]
        self._advance([*said, *outcome.messages, *answers_ahead.drop_unfitting(self.settings, self.game)])

    def answer_ahead(self, who: str, answers: Mapping[str, str]) -> None:
        if who == GM or who not in self.seats:
            raise Refused("No player has that seat.")
        for key, text in answers.items():
            if not self.view(GM).accepts_extra(key, text):
                raise Refused(f"`{key.rpartition('.')[2]}={text}` cannot be laid down ahead.")
        self.settings.ahead[who] = dict(answers)
        self.settings.keep(self.session)

    def renew_link(self, seat: str) -> str:
        """Replaces a seat's link, and returns the new token."""
        if seat not in self.seats:
            raise Refused("No player has that seat.")
        tokens = self.settings.tokens | {seat: new_token()}
        # If the save fails, the old link must go on working, or the GM would be shut out.
        replace(self.settings, tokens=tokens).keep(self.session)
        self.settings.tokens = tokens
        if seat == GM:
            self.on_new_gm_link(self.path_of(GM))
        return tokens[seat]

    def _move(self, seat: str, make: Callable[[], Outcome], notices: Sequence[Message] = ()) -> None:
        game = self.game
        waiting, number = game.history.pending, len(game.history)
        outcome = make()
        if outcome.ok:
            if len(game.history) > number:
                forget_links_from(self.settings, number)
                if self.settings.ahead or self.settings.used_ahead:
                    answers_ahead.record_use(self.settings, game.history.last(1)[0])
            self._advance(list(notices))
        elif waiting and not game.question:
            told = refusal_notices(game, waiting.line, outcome)
            if waiting.seat is None and all(reply.seat in (None, GM) for reply in waiting.replies):
                # The GM gave every answer, so the reason repeats none of a player's.
                reason = standing_in.refusal_for_stand_in(game, outcome, waiting.line)
                told = [each for each in told if each.seats != (GM,)]
                told.append(Message(f"Nothing happened. {reason}", seats=(GM,)))
            self._advance(told)
        else:
            refusal = self.view(seat).refusal(outcome)
            self.notices = withheld_reasons(refusal, outcome) or self.notices
            raise RefusedMove(refusal, outcome)

    def _advance(self, notices: list[Message]) -> None:
        self.step, self.notices = secrets.token_hex(8), notices
        self._refresh()

    def _refresh(self, check_links: bool = False) -> None:
        """Brings the log and the seats up to date with the game."""
        game, settings = self.game, self.settings
        count = len(game.history)
        self.log = {number: said for number, said in self.log.items() if count - LOG_LENGTH <= number < count}
        if missing := min(LOG_LENGTH, count - max(self.log, default=-1) - 1):
            self.log |= {played.number: list(played.messages) for played in game.history.last(missing)}
        self.seats = self.view(GM).seats()
        update_links(settings, game.history, self.seats, check_links)
        if not game.question:
            settings.standing_in, self._opened_to_gm = [], set()
        settings.keep(self.session)

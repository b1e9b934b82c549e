"""What the GM may do and see when they play for a player. Their line and their replies then have no seat."""

from __future__ import annotations

from collections.abc import Sequence

from rulewright.game.answers.lines import split
from rulewright.game.answers.rolls_and_draws import CARDS
from rulewright.game.game import Game, Outcome
from rulewright.game.hidden_entries import NOT_NOW
from rulewright.game.records import Answer, PendingAction
from rulewright.game.view.partial_lines import action_line
from rulewright.game.view.refusals import refusal_for
from rulewright.game.view.visibility import SHARED_SCREEN, Visibility
from rulewright.lang.errors import Refused
from rulewright.lang.text import translatable
from rulewright.lang.vocabulary import GM, fold
from rulewright.packs.rules import CHANCE


def players_named(game: Game, line: str) -> list[str]:
    """Returns the players for whom a line of the GM's acts or answers. Raises Refused if it fixes their luck."""
    if (read := action_line(game, line)) is None:
        return []  # It is fiat, or else playing the line says what is wrong with it.
    named = dict.fromkeys([read.actor, *(item.who for item in read.items if item.who)])
    players = [who for who in named if game.run.seat_of(who) != GM]
    if players and not game.typed_chance and any(item.name in CHANCE for item in read.items):
        raise Refused(
            translatable("The table rolls and draws for itself, so leave the dice and cards out of the line.")
        )
    return players


def players_answered_for(game: Game, pending: PendingAction, answers: Sequence[Answer]) -> list[str]:
    """Returns the players whose questions took an answer from the GM's line that named nobody."""
    if pending.seat is not None:
        return []
    given = {fold(key) for key, _ in split(pending.line)}
    replied = {(reply.who, reply.name) for reply in pending.replies}
    taken = (each.who for each in answers if each.name in given and (each.who, each.name) not in replied)
    return [who for who in taken if game.run.seat_of(who) != GM]


def has_own_sealed_answer(game: Game, who: str) -> bool:
    """Tells whether a player has sealed an answer in the action under way. Their next question could repeat it."""
    if (pending := game.history.pending) is None:
        return False
    for sealed in (each for each in game.answers_so_far if each.who == who and each.seats and each.name != CARDS):
        given_by = [reply.seat for reply in pending.replies if (reply.who, reply.name) == (who, sealed.name)]
        if who in (given_by or [pending.seat]):
            return True
    return False


def refusal_for_stand_in(game: Game, outcome: Outcome, line: str) -> str:
    """Returns why a line was not played, without the choices for a secret answer, such as the cards in a hand."""
    guarded = refusal_for(game, Visibility(game, SHARED_SCREEN), outcome, line)
    return outcome.error if guarded == NOT_NOW else guarded

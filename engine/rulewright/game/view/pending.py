"""Describes the action that waits for an answer, as one seat may know it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from rulewright.game.answers.question_context import Question
from rulewright.game.answers.rolls_and_draws import CARDS
from rulewright.game.answers.values import pieces
from rulewright.game.game import Game
from rulewright.game.records import Message
from rulewright.game.view import partial_lines
from rulewright.game.view.visibility import SHARED_SCREEN, SeenMessage, Visibility
from rulewright.lang.text import translatable
from rulewright.lang.vocabulary import GM
from rulewright.packs.rules import CHANCE


class SealedAnswer(NamedTuple):
    """A secret answer that has been given. `words` is None for every seat but the one that gave it."""

    by: str
    words: str | None


class Activity(NamedTuple):
    """Who is doing what, in words. `details` are the parameters so far.

    `is_at_seat` is whether one of them is the character of the seat that is now asked, and that seat is the reader.
    """

    who: str
    action: str
    details: tuple[str, ...]
    is_at_seat: bool = False


@dataclass(frozen=True)
class PendingView:
    """The action under way. Most seats learn only which seat it waits for: a question can give a secret away."""

    waits_for: str
    said: tuple[SeenMessage, ...]
    sealed: tuple[SealedAnswer, ...]
    doing: Activity | None


def pending_view(game: Game, seen: Visibility) -> PendingView | None:
    question, pending = game.question, game.history.pending
    if question is None or pending is None:
        return None
    sealed = [
        SealedAnswer(
            seen.name(by[0], start=True),
            seen.translator.text(_answer_words(game, each.text)) if seen.seat in by else None,
        )
        for each in game.answers_so_far
        if (by := each.seats) and each.name != CARDS
    ]
    actor = partial_lines.actor_of(game, pending.line)
    is_involved = seen.seat in (GM, question.seat, seen.seat_of(actor))
    doing = _activity(game, seen, actor, pending.line) if is_involved else None
    return PendingView(GM if question.newcomer else question.seat, tuple(seen.read(game.so_far)), tuple(sealed), doing)


def said_to_any_seat(game: Game) -> Sequence[Message]:
    """Returns all that the action under way has said, for one person who plays every seat."""
    return game.so_far


def chosen_so_far(game: Game, seen: Visibility) -> list[str]:
    """Returns the names of the entries that have been chosen for a character who is being made, for their seat."""
    who = game.question.who if game.question else None
    if who is None or not (seen.is_gm or seen.seat == who):
        return []
    kinds = [kind for kind in game.rules.names.kinds.values() if kind.declaration and not kind.live]
    answers = (each.text for each in game.answers_so_far if each.who == who and each.seats is None)
    ids = (id for text in answers if not _names_hidden(seen, text) for id in pieces(text))
    names = (next((kind.entries[id].name for kind in kinds if id in kind.entries), "") for id in ids)
    return list(dict.fromkeys(filter(None, names)))


def _activity(game: Game, seen: Visibility, actor: str, line: str) -> Activity | None:
    """Returns the action's name, with its parameters for the GM and the actor. The line itself may hold a secret."""
    begun = partial_lines.action_line(game, line)
    if begun is None or begun.action.label in seen.hidden or not seen.knows(actor):
        return None
    action = begun.action
    asked = {id for id, param in action.params.items() if not param.setting("typed_only")}
    details = [
        seen.translator.text(_answer_words(game, each.text))
        for each in (game.answers_so_far if seen.seat in (GM, actor) else ())
        if each.name in asked and each.who == actor and (each.seats is None or seen.seat in each.seats)
        if not _names_hidden(seen, each.text)
    ]
    is_at_seat = seen.seat not in (GM, actor) and any(
        each.name in asked and each.who == actor and each.seats is None and seen.seat in pieces(each.text)
        for each in game.answers_so_far
    )
    return Activity(seen.name(actor, start=True), seen.translator.text(action.name), tuple(details), is_at_seat)


def _answer_words(game: Game, text: str) -> str:
    """Returns an answer in words. The game keeps it only as a line would write it."""
    if game.world.exists(text):
        return game.run.name_of(text)
    kinds = game.rules.names.kinds.values()
    return next((kind.entries[text].name for kind in kinds if kind.declaration and text in kind.entries), text)


def _names_hidden(seen: Visibility, answer: str) -> bool:
    ids = {label.partition(".")[2] for label in seen.hidden}
    return any(id in ids for id in pieces(answer))


def question_for(game: Game, seen: Visibility) -> Question | None:
    """Returns the open question if it is this seat's to answer, or if the shared screen can show it to everyone."""
    question = game.question
    if question is None or seen.seat != SHARED_SCREEN:
        is_ours = question and (question.seat == seen.seat or (seen.is_gm and question.newcomer))
        return question if is_ours else None
    choices = tuple(choice for choice in question.choices if not _names_hidden(seen, choice[0]))
    if not seen.knows(question.who):
        return None
    if question.form in ("choice", "list"):
        # The GM can type a name that the menu leaves out, and a player cannot be asked to guess at their own sheet.
        lacks_choices = choices != question.choices and not (choices and question.seat == GM)
        if question.secret or lacks_choices or seen.lists_player_secret(question.who, dict(choices)):
            return None
    default = None if question.default and _names_hidden(seen, question.default) else question.default
    # The reason would repeat a secret answer, or list the GM's hidden choices. That for a roll or a draw does neither.
    is_secret = (question.secret and question.form not in CHANCE) or choices != question.choices
    problem = translatable("That will not do.") if is_secret and question.problem else question.problem
    return replace(question, choices=choices, default=default, problem=problem)

"""A character who is made in a copy of the game, so that nobody waits, and nothing is kept until the GM agrees."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import count

from rulewright.game.answers.lines import quoted
from rulewright.game.game import Game, Outcome
from rulewright.game.gm.new_character import ARRIVAL
from rulewright.game.going_back import without_last_reply
from rulewright.game.ids import id_from, is_taken
from rulewright.game.records import Message, PendingAction, SuppliedAnswer
from rulewright.lang.vocabulary import GM
from rulewright.packs.rules import CHANCE


def free_id(game: Game, name: str) -> str:
    """Gives the id of a name, with a number if that is taken."""
    stem = id_from(name)
    ids = (stem if number == 1 else f"{stem}_{number}" for number in count(1))
    return next(id for id in ids if not is_taken(game.rules, game.world, id))


class Draft:
    """Plays `gm new` in `game`, a copy of the real one. The same seed and replies give the same character.

    Its id there does not come from the name, so that a refusal cannot tell the player of someone hidden.
    """

    def __init__(self, real: Game, seed: int, name: str, replies: Sequence[SuppliedAnswer]) -> None:
        self.name, self.id = name, free_id(real, "newcomer")
        for kept in range(len(replies), -1, -1):
            # The game or its rules may have changed, and then the last replies may no longer do.
            pending = PendingAction(self._start(self.id), replies=tuple(replies[:kept]), typed_chance=real.typed_chance)
            self.game, self.outcome = real.draft(pending, seed)
            if self.outcome.ok:
                break

    def _start(self, id: str) -> str:
        return f"{GM} new {quoted(self.name)} id={id}"

    @property
    def is_finished(self) -> bool:
        return len(self.game.history) > 1

    @property
    def replies(self) -> tuple[SuppliedAnswer, ...]:
        pending = self.game.history.pending
        return pending.replies if pending else self.game.history.last(1)[0].replies

    @property
    def messages(self) -> Sequence[Message]:
        said = self.game.history.last(1)[0].messages if self.is_finished else self.game.so_far
        return [each for each in said if each.template != ARRIVAL]

    def replies_one_step_back(self) -> tuple[SuppliedAnswer, ...] | None:
        """Gives the replies without the player's last, or None if that one stands."""
        answers = self.game.history.last(1)[0].answers if self.is_finished else self.game.answers_so_far
        return without_last_reply(self.id, self.replies, answers)

    def answer(self, text: str, by_gm: bool) -> Outcome:
        """Answers the open question: the player their own, and the GM any other."""
        question = self.game.question
        return self.game.answer(text, question.seat if by_gm and question and question.seat != self.id else self.id)

    def line(self, id: str) -> str:
        """Writes the line that makes the finished character in the real game, with the same answers and dice."""
        words = [self._start(id)]
        for each in self.game.history.last(1)[0].answers:
            who = id if each.who == self.id else each.who
            # An answer may name the character, whose id is now another: alone, in a list or in a map.
            parts = re.split("([,:])", each.text)
            text = "".join(id if part == self.id and each.name not in CHANCE else part for part in parts)
            words.append(f"{who}.{each.name}={quoted(text)}")
        return " ".join(words)

"""A table at which one person plays every seat, with no save. Its moves are plain data, and can be played again."""

from __future__ import annotations

import json
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from rulewright.game.answers.lines import quoted
from rulewright.game.game import Game, Outcome
from rulewright.game.records import Message, SuppliedAnswer
from rulewright.game.view.pending import said_to_any_seat
from rulewright.lang.errors import Invalid, Refused
from rulewright.lang.vocabulary import GM
from rulewright.saves.session import Session
from rulewright.web.table.parts import Json
from rulewright.web.table.requests import reply_to
from rulewright.web.table.screens import Screens
from rulewright.web.table.settings import TableSettings
from rulewright.web.table.table import Table

_MOST_IN_STRIP = 3


class SoloMove(NamedTuple):
    """A line, and the answers that were given to its questions."""

    line: str
    replies: tuple[SuppliedAnswer, ...] = ()

    @property
    def as_one_line(self) -> str:
        said = (each for each in self.replies if each.text)
        return " ".join(
            [self.line, *(f"{each.who + '.' * bool(each.who)}{each.name}={quoted(each.text)}" for each in said)]
        )


class SoloTable(Table):
    """The table of the studio's Try panel.

    `failure` is why the last move ended without happening, and `unplayed` holds that move and any after it.
    """

    takes_commands = False

    def __init__(self, game: Game) -> None:
        game.at_table = True
        super().__init__(Session("", game, {}), TableSettings())
        self.screens = Screens(self, "", on_loopback=True)
        self.failure: Outcome | None = None
        self.unplayed: list[SoloMove] = []
        self._set_up_length = len(game.history)

    @property
    def finished_moves(self) -> list[SoloMove]:
        history = self.game.history
        count = len(history) - self._set_up_length
        return [SoloMove(each.line, each.replies) for each in history.last(count)] if count else []

    @property
    def moves(self) -> list[SoloMove]:
        waiting = self.game.history.pending
        return [*self.finished_moves, *([SoloMove(waiting.line, waiting.replies)] if waiting else []), *self.unplayed]

    def replay(self, moves: Sequence[SoloMove]) -> None:
        """Plays moves until one fails, or comes to a question that it has no answer for."""
        for at, move in enumerate(moves):
            replies = {(each.who, each.name, each.nth): each.text for each in move.replies}
            unasked = {f"{who}.{name}".lstrip("."): text for (who, name, nth), text in replies.items() if nth is None}
            outcome = self.game.play(move.line, None, unasked)
            while outcome.ok and (asked := self.game.question) and (asked.who, asked.name, asked.nth) in replies:
                outcome = self.game.answer(replies.pop((asked.who, asked.name, asked.nth)))
            if self.game.question:
                self.unplayed = list(moves[at + 1 :])
                break
            if not outcome.ok:
                self.failure, self.unplayed = outcome, list(moves[at:])
                break
        self._advance([])

    def play(self, seat: str, line: str) -> None:
        self._make(SoloMove(line), lambda: self.game.play(line))

    def answer(self, seat: str, text: str, more: Mapping[str, str]) -> None:
        waiting, asked, later = self.game.history.pending, self.game.question, self.unplayed
        if waiting is None or asked is None:
            raise Refused("No question is open.")
        unasked = [SuppliedAnswer(*key.rpartition(".")[::2], value) for key, value in more.items()]
        replies = (*waiting.replies, *unasked, SuppliedAnswer(asked.who, asked.name, text, asked.nth))
        self._make(SoloMove(waiting.line, replies), lambda: self.game.answer(text, seat, more))
        # These were waiting behind a question that changed rules brought up.
        if self.game.question:
            self.unplayed = later
        elif later:
            self.replay(later)

    def undo(self) -> None:
        """Drops a move that failed, or else takes back the last one. The set-up stands."""
        if self.moves and not self.failure:
            self.game.undo()
        self.failure, self.unplayed = None, []
        self._advance([])

    def _make(self, move: SoloMove, make: Callable[[], Outcome]) -> None:
        outcome = make()
        # A mistyped line or an answer that is asked for again is no move.
        if outcome.ok or not (self.game.question or isinstance(outcome.fault, Invalid)):
            self.failure, self.unplayed = (None, []) if outcome.ok else (outcome, [move])
        self._advance([])
        if not outcome.ok:
            raise Refused(outcome.error)

    def reply_to(self, request: Json) -> Json:
        """Carries out a request of the table's page, from the seat whose business it is."""
        seat, who = GM, request.get("who")
        if request.get("do") in ("answer", "back") and self.game.question:
            seat = self.game.question.seat
        elif request.get("do") in ("form", "act") and who in self.seats:
            seat = str(who)
        return reply_to(self.screens, seat, json.dumps(request | {"step": self.step}))

    def sections(self, first: Sequence[str]) -> Json:
        """Returns the GM's page, with every player's sheet, actions and question. The `first` characters lead."""
        screens, asked = self.screens, self.game.question
        sections = screens.quick_sections(asked.seat if asked else GM) | screens.full_sections(GM, ())
        actors = list(sections["actors"])
        for seat in self.seats[1:]:
            own = screens.full_sections(seat, ())
            actors += own["actors"]
            sections["gear_of"] = sections["gear_of"] | ({seat: own["gear"]} if "gear" in own else {})
            sections |= {key: own[key] for key in own if key == f"sheet {seat}"}
        if asked:
            sections["under_way"]["question"]["for"] = asked.newcomer or self.view(GM).name(asked.who)
            sections["under_way"]["said"] = _lines(said_to_any_seat(self.game))
        characters = [
            who for who in dict.fromkeys([*first, *self.view(GM).in_play("characters")]) if f"sheet {who}" in sections
        ]
        return sections | {
            "actors": sorted(actors, key=lambda actor: actor["id"] not in first[:1]),
            "gm": sections["gm"] | {"seats": [], "extras": []},
            "in_strip": characters[:_MOST_IN_STRIP],
        }

    def whole_log(self) -> list[tuple[int, list[Json]]]:
        """Returns every recent action's number and messages, whoever they were for."""
        return [(number, _lines(messages)) for number, messages in self.log.items() if messages]


def _lines(messages: Sequence[Message]) -> list[Json]:
    return [{"text": each.text, "private": each.seats is not None} for each in messages]

"""Tells the table what happened, and puts each question to the one who must answer it."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from contextlib import nullcontext, suppress
from dataclasses import replace
from itertools import groupby

from rulewright.book.blurbs import Describer
from rulewright.cli.prompt.completion import ChoiceCompleter
from rulewright.cli.prompt.help import as_written, one_line_summary
from rulewright.cli.prompt.screen import Screen, grid, plain, sentence
from rulewright.game.answers.lines import KEY
from rulewright.game.answers.question_context import Question
from rulewright.game.answers.values import pieces
from rulewright.game.game import Game, Outcome
from rulewright.game.records import Message
from rulewright.game.view import SHARED_SCREEN, View, view
from rulewright.lang.text import Series, translatable
from rulewright.lang.vocabulary import GM, fold
from rulewright.packs.rules import CHANCE

_MOST_SHOWN = 24  # choices; beyond that, Tab is the better way
_EXIT_HINT = translatable("`help` says more, and `cancel` drops the action.")
_NAMED = re.compile(rf"(?:^|\s+)({KEY}+)=(\S+)")


def show_messages(screen: Screen, game: Game, messages: Iterable[Message], openly: str | None = None) -> None:
    """Shows each message to the table, or on a private page. Those for the seat `openly` need no such page."""
    translator = screen.translator
    shared = view(game, SHARED_SCREEN, translator.language)

    def audience(message: Message) -> tuple[str, ...] | None:
        return None if openly and shared.may_read_aloud(message, openly) else shared.private_audience(message)

    for seats, some in groupby(messages, audience):
        if seats is None:
            for message in some:
                screen.say(translator.message(message), "green")
        elif seats:
            # Ctrl-C passes over this page only. `secrets` shows it later.
            with suppress(KeyboardInterrupt):
                whom = translator.text(Series(tuple(map(shared.name, seats))))
                screen.show_privately(whom, *(plain(translator.message(each)) for each in some))


def is_numbered(choices: tuple[tuple[str, str], ...]) -> bool:
    """Tells whether a menu is answered by number. It is not if a number could be taken for one of the choices."""
    return len(choices) <= _MOST_SHOWN and not any(re.match(r"[-+]?\d|.{0,3}\W$", shown) for _, shown in choices)


def from_menu_numbers(text: str, choices: tuple[tuple[str, str], ...]) -> str:
    """Turns a menu's numbers into the answer as a line gives it."""
    menu = {str(at): typed for at, (typed, _) in enumerate(choices, 1)} if is_numbered(choices) else {}
    parts = text.replace(",", " ").split()
    if not all(part in menu for part in parts):
        parts = pieces(text)
    return ",".join(menu.get(part, part) for part in parts) if menu else text


class QuestionAsker:
    """Carries one action through its questions. `run_command` runs what may be typed in place of an answer."""

    def __init__(self, screen: Screen, game: Game, run_command: Callable[[str], bool]) -> None:
        self.screen, self.game, self.run_command = screen, game, run_command
        self.shared = self._view(SHARED_SCREEN)

    def _view(self, seat: str) -> View:
        return view(self.game, seat, self.screen.translator.language)

    def finish(self, outcome: Outcome, openly: str | None = None) -> Outcome:
        """Asks until the action is over. Raises EOFError if the table leaves, and then the question stays open."""
        while True:
            show_messages(self.screen, self.game, outcome.messages, openly)
            if (question := self.game.question) is None:
                return outcome
            try:
                outcome = self._ask(question)
            except KeyboardInterrupt:
                outcome = self._cancel()

    def repeat_messages(self) -> None:
        """Tells again what the action under way has said so far: to the table, and to each seat in private."""
        if (pending := self.shared.pending()) is None:
            return
        for message in pending.said:
            self.screen.say(message.text, "green")
        told = {message.text for message in pending.said}
        for seat in self.shared.seats():
            own = self._view(seat).pending()
            if own and (private := [plain(each.text) for each in own.said if each.text not in told]):
                with suppress(KeyboardInterrupt):
                    self.screen.show_privately(self.shared.name(seat), *private)

    def _cancel(self) -> Outcome:
        if not len(self.game.history):
            raise EOFError
        pending = self.game.history.pending
        # Someone who has seen how it goes must not simply back out.
        said = (each.said for seat in self.shared.seats() if (each := self._view(seat).pending()))
        under_way = pending and (pending.replies or any(said))
        with suppress(KeyboardInterrupt):
            if under_way and not self.screen.confirm(
                self.screen.format("GM, do you cancel this action?"), default=True
            ):
                return Outcome("asking")
        return self.game.cancel()

    def _ask(self, question: Question) -> Outcome:
        """Asks until the answer is legal, on a private page if the whole table may not see the question."""
        screen = self.screen
        private = self.shared.question() is None
        seen = self._view(question.seat) if private else self.shared
        question = self._in_written_order(seen.question() or question)
        with screen.private(self.shared.name(question.seat)) if private else nullcontext():
            self._show_question(question, seen)
            if question.problem:
                screen.say(question.problem, "yellow")
            while True:
                outcome = self._answer(question, seen)
                again = seen.question()
                if again is None or (again.who, again.name, again.nth) != (question.who, question.name, question.nth):
                    return outcome
                question = self._in_written_order(again)
                problem = sentence(seen.refusal(outcome) or again.problem)
                screen.say(f"{problem} {self._answer_hint(question)}" if question.secret else problem, "yellow")
                screen.say(screen.format(_EXIT_HINT), "dim")

    def _in_written_order(self, question: Question) -> Question:
        """Sorts the names for numbers in their table's order, which says more than the alphabet."""
        if question.form != "number":
            return question
        ids = {typed for typed, _ in question.choices}
        kinds = (kind for kind in self.game.rules.names.kinds.values() if ids and ids <= kind.entries.keys())
        order = {entry.id: at for kind in kinds for at, entry in enumerate(as_written(kind.entries.values()))}
        return replace(question, choices=tuple(sorted(question.choices, key=lambda choice: order.get(choice[0], 0))))

    def _show_question(self, question: Question, seen: View) -> None:
        name = self.screen.format("GM") if question.who == GM else seen.name(question.who, start=True)
        whose = name if question.seat == question.who else self.screen.format("GM, for {who}", who=name)
        more = " " + self.screen.format(
            "(the rules call for another: number {number} in this action)", number=question.nth + 1
        )
        self.screen.say(f"{whose}: {question.prompt}{more * (question.form in CHANCE and question.nth > 0)}", "bold")
        choices = question.choices
        if (entries := self.game.rules.entries(question.section)) and choices and is_numbered(choices):
            describer = Describer(self.game, language=seen.language)
            gists = {id: one_line_summary(describer.blurb(entries[id])) for id, _ in choices}
            self.screen.show(grid((str(at), shown, gists[id]) for at, (id, shown) in enumerate(choices, 1)))
        elif question.form in ("choice", "list") and len(choices) <= _MOST_SHOWN:
            items = [
                f"`{at}` {shown}" if is_numbered(choices) else self._with_spelling(typed, shown)
                for at, (typed, shown) in enumerate(choices, 1)
            ]
            # Spaces that do not break keep a number with its choice.
            self.screen.say("  " + "   ".join(item.replace(" ", "\u00a0") for item in items))
        if wanted := self._answer_hint(question):
            self.screen.say(f"  {wanted}", "dim")

    def _with_spelling(self, typed: str, shown: str) -> str:
        """Returns a choice to show. A name with a symbol in it comes with a way to type it."""
        if shown.isascii():
            return f"`{shown}`"
        entries = (kind.entries[typed] for kind in self.game.rules.names.kinds.values() if typed in kind.entries)
        others = (str(word) for entry in entries for word in entry.setting("also_called", ()))
        return f"{shown} `{next((word for word in others if word.isascii()), typed)}`"

    def _number_wanted(self, low: int | None, high: int | None) -> str:
        screen = self.screen
        if low is not None and high is not None:
            return screen.format("Type a number from {low} to {high}", low=low, high=high)
        if low is not None:
            return screen.format("Type a number, {low} or more", low=low)
        return screen.format("Type a number" if high is None else "Type a number, at most {high}", high=high or 0)

    def _answer_hint(self, question: Question) -> str:
        low, high, choices, said = question.min, question.max, question.choices, []
        if question.form == "number":
            wanted = self._number_wanted(low, high)
            unsaid = [f"`{typed}`" for typed, shown in choices[:_MOST_SHOWN] if shown not in question.prompt]
            wanted = self.screen.format("{type_a_number}, or a name", type_a_number=wanted) if choices else wanted
            names = f": {self.screen.translator.text(Series(tuple(unsaid), 'or'))}" if unsaid else ""
            said.append(f"{wanted}{names}.")
        elif question.form == "flag":
            said.append(self.screen.format("Type `yes` or `no`."))
        elif question.form == "list":
            said.append(self.screen.format("Give one or more, with commas between."))
        elif question.form == "cards":
            said.append(self.screen.format("Type the name of what you drew. It must still be in that pile."))
        if question.form in ("choice", "list") and len(choices) > _MOST_SHOWN:
            said.append(self.screen.format("Tab lists the choices."))
        if (default := question.default) is not None:
            said.append(
                self.screen.format(
                    "Enter alone means {answer}.", answer=dict(choices).get(default, default) or translatable("nothing")
                )
            )
        if question.help and question.form != "text":
            said.append(self.screen.format("`?` explains."))
        if question.can_go_back:
            said.append(self.screen.format("`back` goes back a step."))
        return " ".join(said)

    def _answer(self, question: Question, seen: View) -> Outcome:
        screen, game = self.screen, self.game
        offers = {shown if question.form == "flag" else typed: "" for typed, shown in question.choices}
        menu = question.form in ("choice", "list")
        while True:
            text = screen.read_secret("  > ") if question.secret else screen.read("  > ", ChoiceCompleter(offers))
            word = "" if question.form == "text" or fold(text) in offers else fold(text)
            if word in ("cancel", "undo"):
                raise KeyboardInterrupt
            if word == "back" or (fold(text) == "back" and question.can_go_back and "back" not in offers):
                return game.back()
            if word in ("quit", "exit"):
                raise EOFError
            if word in ("?", "help"):
                self._explain(question, seen)
            elif not text and question.default is None:
                screen.say(screen.format("This needs an answer.") + " " + screen.format(_EXIT_HINT), "yellow")
            elif (
                menu
                and question.choices
                and is_numbered(question.choices)
                and from_menu_numbers(text, question.choices).isdecimal()
            ):
                screen.say(screen.format("The menu has no such number.") + " " + screen.format(_EXIT_HINT), "yellow")
            elif seen is not self.shared or not word or not self.run_command(text):
                break
        more = dict(_NAMED.findall(text)) if question.seat == GM and word else {}
        text = _NAMED.sub("", text) if more else text
        return game.answer(from_menu_numbers(text, question.choices) if menu else text, more=more)

    def _explain(self, question: Question, seen: View) -> None:
        entry = self.game.rules.entries("questions").get(question.name)
        if question.help:
            self.screen.say(question.help)
        elif entry and seen.shows_entry(entry) and (text := entry.node.text_of("text")) and "{" not in text:
            self.screen.say(seen.translator.text(text))
        own = self._view(question.seat).question()
        if own and own.problem != question.problem:
            self.screen.show_privately(seen.name(question.seat), plain(own.problem))
        self._show_question(question, seen)
        self.screen.say(
            self.screen.format("`sheet WHO` shows a sheet, `cancel` drops the action, and `quit` leaves the game."),
            "dim",
        )

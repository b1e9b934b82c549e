"""The prompt's loop: reads a line, and plays it or runs the command that it is."""

from __future__ import annotations

import io
import re
from collections.abc import Callable
from contextlib import redirect_stdout

from rich.console import RenderableType
from rich.padding import Padding

from rulewright.book.blurbs import Describer
from rulewright.cli.prompt import sheets
from rulewright.cli.prompt.completion import ChoiceCompleter, LineCompleter
from rulewright.cli.prompt.file_commands import FileCommands, recap
from rulewright.cli.prompt.help import Help
from rulewright.cli.prompt.naming import ask_for_name, similar_name
from rulewright.cli.prompt.questions import QuestionAsker, from_menu_numbers
from rulewright.cli.prompt.screen import Screen, grid, marked, plain, prose, sentence
from rulewright.diagnostics import UsageError, nearest
from rulewright.game.answers.lines import may_take, quoted, split
from rulewright.game.answers.values import written
from rulewright.game.answers.word_grouping import action_at
from rulewright.game.game import Outcome, failed
from rulewright.game.gm import command_parser
from rulewright.game.gm.explanations import why
from rulewright.game.view import SHARED_SCREEN, id_from, partial_lines, queries, view
from rulewright.game.view.completion import modes
from rulewright.lang.errors import Invalid, Refused
from rulewright.lang.move_links import as_lines
from rulewright.lang.text import compose, translatable
from rulewright.lang.vocabulary import GM, fold
from rulewright.saves.session import Session
from rulewright.saves.session_commands import COMMANDS, CONTROLS, control, is_action, prompt_command_in

_DURING_QUESTION = ("sheet", "secrets", "notes", "story", "help")  # what may be typed while a question waits
_RECAPPED = 3  # actions
_RECALLED = 100  # lines of a resumed game


def _explanation(lines: list[str]) -> list[RenderableType]:
    """Draws the lines of `why`, each indented, and with its source dimmed and kept in one piece."""
    steps: list[RenderableType] = []
    for line in lines:
        text, source = re.split(r"(?=  \[[^\[]*\]$|$)", line, maxsplit=1)
        step = plain(text.lstrip()) + plain(source.replace(" ", "\u00a0").replace("\u00a0", " ", 1), "dim")
        steps.append(Padding(step, (0, 0, 0, len(text) - len(text.lstrip())), expand=False))
    return steps


class Prompt:
    """Plays a session at one keyboard. `target` is the campaign, as the command was given it."""

    def __init__(self, session: Session, screen: Screen, target: str, language: str | None = None) -> None:
        self.session, self.game, self.screen = session, session.game, screen
        # `gm_view` is only for the GM's private pages, and for reading lines. The open screen shows `shared`.
        self.shared, self.gm_view = view(self.game, SHARED_SCREEN, language), view(self.game, GM, language)
        screen.current_translator = lambda: self.shared.translator
        self.files = FileCommands(screen, session, target)
        self.asker = QuestionAsker(screen, self.game, self._run_during_question)
        self.commands: dict[str, Callable[[str], None]] = {
            "help": self._help,
            "story": lambda rest: self._story(),
            "sheet": self._sheet,
            "secrets": self._secrets,
            "notes": self._notes,
            "new": self._new,
            "why": lambda rest: self._answer_gm(lambda: _explanation(why(self.game, rest))),
            "odds": self._odds,
            "log": self.files.log,
            "scenario": self.files.scenario,
            "save": self.files.save,
        }

    def main_loop(self) -> None:
        """Plays until the table leaves."""
        with self.screen.opened():
            step = self._begin
            while self._run_step(step) or not self._leave():
                step = self._read_and_run

    def _run_step(self, step: Callable[[], None]) -> bool:
        """Runs one step of the loop, and shows its error. Returns False if the table wants to leave."""
        try:
            step()
        except EOFError:
            return False
        except KeyboardInterrupt:
            self.screen.say(self.screen.format("Stopped. To leave the game, type `quit`."), "dim")
        except (Invalid, Refused) as fault:
            self._show_error(self.shared.refusal(failed(fault)))
        except UsageError as error:
            self._show_error(str(error))
        return True

    def _leave(self) -> bool:
        # A key pressed once too often must not lose the game.
        for last_chance in (False, True):
            try:
                self.files.offer_to_save()
                return True
            except KeyboardInterrupt:
                return False
            except EOFError:
                self.screen.say(
                    self.screen.format("The game is not kept.")
                    if last_chance
                    else self.screen.format("Once more leaves without keeping it.")
                )
        return True

    def _show_error(self, text: str) -> None:
        self.screen.say(sentence(text), "yellow")

    def _begin(self) -> None:
        game, screen = self.game, self.screen
        mode = modes(game.rules).get(game.rules.mode or "")
        screen.show(
            plain(screen.translator.text(game.rules.name), "bold underline")
            + plain("  " + screen.format("Mode: {mode}", mode=mode) if mode else "", "dim"),
            "",
        )
        if self.session.resumed:
            for played in game.history.last(_RECALLED):
                screen.history.keep(partial_lines.without_secrets(game, played.line) if played.number else "")
            screen.say(
                self.screen.format("The game goes on. `sheet` shows how things stand now. The last to happen:"), "dim"
            )
            screen.say(recap(self.shared, _RECAPPED), "green")
            self.asker.repeat_messages()
        else:
            self._story()
        notes = " " + screen.format("GM: `notes` shows your notes.") if self._campaign_text("gm_notes") else ""
        screen.say(screen.format("`help` lists what can be done, Tab completes, and `quit` leaves.") + notes, "dim")
        # What has changed in the rules is no secret from those who play by them.
        self.asker.finish(self.session.opening, GM if self.session.resumed and not game.question else None)

    def _campaign_text(self, key: str) -> str:
        return Describer(self.game, gm=True, moves=as_lines, language=self.shared.language).campaign_text(key)

    def _story(self) -> None:
        self.screen.show(prose(self._campaign_text("text") or self.screen.format("This game has no opening text.")), "")

    def _read_and_run(self) -> None:
        game, screen = self.game, self.screen
        if waiting := game.history.pending:
            outcome = self.asker.finish(Outcome("asking"))
            self._report(outcome, waiting.line)
        fight, hint = self.shared.fight(), ""
        turn = fight and fight.turn
        if turn and self.shared.seat_of(turn) == GM and "next" in game.rules.entries("actions"):
            hint = "gm next plays this turn by its tactic"
        screen.say()
        text = screen.read(
            screen.format("{who}'s turn", who=self.shared.name(turn, start=True)) + "> " if turn else "> ",
            LineCompleter(self.shared, COMMANDS),
            lambda line: partial_lines.secret_spans(game, line),
            hint,
            recall=True,
        )
        # What is pasted may be several lines.
        for line in map(str.strip, text.splitlines()):
            if line and not line.startswith("#"):
                screen.history.keep(partial_lines.without_secrets(game, line))
                self.run(line)

    def run(self, line: str) -> None:
        word, rest = prompt_command_in(self.game, line)
        if line.startswith("?") and line != "?":
            self._answer_gm(lambda: [plain(written(queries.value_for_gm(self.game, line[1:])))])
        elif word == "quit":
            raise EOFError
        elif word in self.commands:
            self.commands[word](rest)
        elif word in ("mode", "option") and not rest:
            self._settings(word)
        elif word in CONTROLS:
            self._control(word, rest)
        elif not rest and (word == GM or self.shared.find(line, "characters")):
            self._help(line)
        elif whole := self._with_actor(line):
            self._play(whole)

    def _control(self, word: str, rest: str) -> None:
        """Runs a control. The GM is answered on the open screen, unless an undo or a redo moved a hidden action."""
        outcome, history = control(self.session, word, rest), self.game.history
        moved = history.undone() if word == "undo" else next(iter(history.last(1)), None) if word == "redo" else None
        self._report(self.asker.finish(outcome, openly=None if moved and not self.shared.knows_of(moved) else GM))

    def _run_during_question(self, line: str) -> bool:
        word, rest = prompt_command_in(self.game, line)
        if word in _DURING_QUESTION:
            try:
                self.commands[word](rest)
            except Invalid as fault:
                self._show_error(self.shared.refusal(failed(fault)))
        return word in _DURING_QUESTION

    def _with_actor(self, line: str) -> str:
        """Adds the actor to a line that starts with its action: the GM, whose turn it is, or whom the table picks."""
        game, names = self.game, self.game.rules.names
        first, *rest = words = line.split()
        head = partial_lines.grouped_line(game, line).head
        actor = head[0].text if head else first
        if fold(first) == GM or self.gm_view.find(actor, "characters"):
            return line
        if not is_action(game, words):
            known = [id for id, each in names.entries("actions").items() if self.shared.shows_entry(each)]
            near = nearest(first, [*COMMANDS, *self.shared.in_play("characters"), *known])
            if not rest or (near in COMMANDS and not is_action(game, rest)):
                raise Invalid(
                    compose("`{first}` means nothing here", first=first),
                    compose("did you mean `{near}`?", near=near) if near else translatable("try `help`"),
                )
            return line
        actions = names.kinds["actions"]
        action = actions.entries.get(actions.find(" ".join(words[: action_at(words, names)])) or "")
        players = self.shared.players()
        if action is None or action.setting("by") == GM or not players:
            return f"{GM} {line}"
        able = [who for who in (*players, GM) if may_take(who, action) and action in self.gm_view.legal_actions(who)]
        fight = self.gm_view.fight()
        turn = fight and fight.turn
        if turn and (not able or action in self.gm_view.legal_actions(turn)):
            able = [turn]
        if len(able) == 1:
            return f"{able[0]} {line}"
        choices = tuple((who, self.shared.name(who)) for who in able or players)
        self.screen.say(
            self.screen.format("Who?") + " " + "   ".join(f"`{at}` {name}" for at, (_, name) in enumerate(choices, 1)),
            "bold",
        )
        while (
            who := fold(from_menu_numbers(self.screen.read("  > ", ChoiceCompleter(dict(choices))), choices))
        ).isdecimal():
            self._show_error(self.screen.format("There is no number {number}", number=who))
        return who and f"{who} {line}"

    def _play(self, line: str) -> Outcome:
        game = self.game
        # The GM has just typed, for all to see, what fiat tells the GM.
        outcome = self.asker.finish(game.play(line), GM if command_parser.verb_of(line, game.rules.names) else None)
        self._report(outcome, line)
        if not outcome.ok and (made := self._offer_to_make(line, outcome)):
            played = len(game.history)
            outcome = self._play(line)
            if len(game.history) == played and game.undo().ok:
                self.screen.say(
                    self.screen.format("The line was not played, so {made} is taken back.", made=made), "dim"
                )
        return outcome

    def _report(self, outcome: Outcome, line: str = "") -> None:
        if not outcome.ok:
            reason = self.shared.refusal(outcome, line)
            self._show_error(reason)
            if self.shared.withholds(outcome, line):
                self.screen.show_privately("the GM", plain(sentence(self.screen.translator.text(outcome.reason))))
        elif not outcome.messages:
            self.screen.say(self.screen.format("Done."), "green")

    def _offer_to_make(self, line: str, outcome: Outcome) -> str:
        """Offers to make what a failed line names. Returns the name of what was made, if anything was."""
        game = self.game
        name, kinds = partial_lines.unknown_name_in(game, line, outcome.fault)
        head, action, *_ = partial_lines.grouped_line(game, line)
        if (
            not (action or command_parser.verb_of(line, game.rules.names))
            or not id_from(name)
            or id_from(name) in self.gm_view.in_play()
        ):
            return ""
        if meant := similar_name(self.shared, name, kinds):
            # The error itself suggests a near spelling of the word at fault.
            is_suggested = isinstance(outcome.fault, Invalid) and outcome.fault.word == name and nearest(name, [meant])
            if not is_suggested:
                self._show_error(self.screen.format("Did you mean `{meant}`?", meant=meant))
            return ""
        actor = self.gm_view.find(head[0].text, "characters")
        near = actor or next(iter(self.shared.players()), GM)
        for kind in kinds:
            noun = "an NPC" if kind.section == "characters" else kind.type
            if self.screen.confirm(f"GM, do you make {noun} called {name}?", default=False):
                self._play(partial_lines.line_that_makes(game, kind, name, near))
                return name if self.gm_view.find(name, kind.section) else ""
        return ""

    def _help(self, topic: str) -> None:
        help = Help(self.screen, self.game, COMMANDS)
        help.on(topic) if topic else help.now()

    def _settings(self, word: str) -> None:
        rules = self.game.rules
        if word == "mode":
            self.screen.show(grid((id, name + " (now)" * (id == rules.mode)) for id, name in modes(rules).items()))
        else:
            self._help("options")
        self.screen.say(f"To change it, type `{COMMANDS[word][0].replace('[', '').replace(']', '')}`.", "dim")

    def _sheet(self, rest: str) -> None:
        if not rest:
            return self.screen.show(*sheets.overview(self.shared))
        return self.screen.show(sheets.shared_sheet(self.shared, self.shared.require(rest)))

    def _secrets(self, rest: str) -> None:
        game = self.game
        if not rest:
            raise Invalid(translatable("whose secrets?"), translatable("write `secrets WHO`"))
        if fold(rest) == GM:
            pages = [prose(self._campaign_text("gm_notes") or "This game has no notes."), *sheets.gm_page(self.gm_view)]
            return self.screen.show_privately("the GM", *pages)
        who = self.gm_view.find(rest) or self.shared.require(rest)
        seat = self.shared.seat_of(who)
        return self.screen.show_privately(
            self.shared.name(seat), *sheets.private_sheet(game, seat, who, self.shared.language)
        )

    def _notes(self, rest: str) -> None:
        if not rest:
            return self._secrets(GM)
        who = self.gm_view.find(rest) or self.shared.require(rest)
        return self.screen.show_privately("the GM", *sheets.private_sheet(self.game, GM, who, self.shared.language))

    def _new(self, name: str) -> None:
        words = split("" if fold(name) == "character" else name)
        name = ask_for_name(self.screen, self.gm_view, " ".join(text for key, text in words if not key))
        before = set(self.gm_view.in_play("characters"))
        self._play(" ".join([GM, "new", quoted(name), *(f"{key}={quoted(text)}" for key, text in words if key)]))
        for who in (who for who in self.shared.in_play("characters") if who not in before):
            self._sheet(who)
            if not self.game.rules.names.creation:
                self.screen.say(
                    self.screen.format(
                        "These rules ask nothing more. To change a stat: `gm set {who} STAT VALUE`.", who=who
                    ),
                    "dim",
                )

    def _answer_gm(self, work: Callable[[], list[RenderableType]]) -> None:
        """Shows an answer on the GM's private page. So it does an error, which can tell as much."""
        try:
            answer = work()
        except (Invalid, Refused, UsageError) as fault:
            answer = [marked(sentence(str(fault)), "yellow")]
        self.screen.show_privately("the GM", *answer)

    def _odds(self, rest: str) -> None:
        from rulewright.analysis.gm_odds import odds_for_gm, read_subject
        from rulewright.cli.odds_output import show_odds

        subject = read_subject(rest)

        def count() -> list[RenderableType]:
            with self.screen.interruptible():
                odds = odds_for_gm(self.game, subject)
            with redirect_stdout(io.StringIO()) as table:
                show_odds(odds)
            return [plain(table.getvalue().rstrip())]

        self.screen.say(f"Counting the chances of `{subject.of}`. Ctrl-C stops.", "dim")
        self._answer_gm(count)

"""The prompt's commands that write files: the save, the log and scenarios."""

from __future__ import annotations

import os
from pathlib import Path

from rulewright.cli.output import pluralize
from rulewright.cli.prompt.screen import Screen, plain
from rulewright.diagnostics import UsageError
from rulewright.diagnostics.shell import shell_command
from rulewright.game.answers.lines import quoted, split
from rulewright.game.view import SHARED_SCREEN, View, id_from, view
from rulewright.lang.errors import Invalid
from rulewright.lang.vocabulary import GM
from rulewright.packs.file_names import file_names
from rulewright.saves.exports import GameExport, log_markdown
from rulewright.saves.session import Session
from rulewright.saves.to_scenario import as_scenario, stretch_of

_RECENT = 20  # actions that `log` shows


def _path(text: str) -> Path:
    return Path(os.path.expanduser(text.strip("\"'")))


def recap(seen: View, count: int) -> str:
    """Returns what a seat was told of the last actions."""
    said = [each.text for action in seen.log(count) for each in action.messages]
    return "\n".join(said) or seen.translator.format("Nothing has been told lately.")


class FileCommands:
    """Runs `save`, `log` and `scenario`. `target` is the campaign, as the command was given it."""

    def __init__(self, screen: Screen, session: Session, target: str) -> None:
        self.screen, self.session, self.target = screen, session, target

    def _free_name(self, stem: str, suffix: str) -> str:
        return next(name for name in file_names(stem, suffix) if not os.path.lexists(name))

    def save(self, rest: str = "") -> None:
        session = self.session
        if session.path is None or rest:
            name = self._free_name(id_from(session.game.rules.name) or "game", ".save")
            session.keep(_path(rest or self.screen.read(self.screen.format("In which file?") + f" [{name}] ") or name))
        self.show_resume_command()

    def show_resume_command(self) -> None:
        typed = ["--chance", "typed"] if self.session.game.typed_chance else []
        line = shell_command("rulewright", "play", self.target, "--save", self.session.path, *typed)
        self.screen.say(
            self.screen.format("The game is kept, with every action. To go on another day:") + f"\n  `{line}`"
        )

    def offer_to_save(self) -> None:
        """Asks until the game is kept or given up. Raises KeyboardInterrupt or EOFError if the table does neither."""
        game = self.session.game
        if self.session.path:
            return self.show_resume_command()
        while (len(game.history) > 1 or game.question) and self.screen.confirm(
            self.screen.format("Keep this game?"), default=True
        ):
            try:
                return self.save()
            except UsageError as error:
                self.screen.say(str(error), "yellow")
        return None

    def log(self, rest: str) -> None:
        """Shows or writes a seat's log. Only a word with a dot or a slash is a file, so a name never is."""
        game, words = self.session.game, [value for _, value in split(rest)]
        shared = view(game, SHARED_SCREEN, self.screen.translator.language)
        files = [word for word in words if _path(word).suffix or len(_path(word).parts) > 1]
        who = " ".join(word for word in words if word not in files)
        if len(files) > 1:
            raise Invalid("the log goes to one file", "write `log SEAT FILE.md`, with quotes if its name has spaces")
        if not words:
            return self.screen.say(recap(shared, _RECENT))
        for player in shared.players() if not who else ():
            if f"_{player}_" in f"_{id_from(_path(files[0]).stem)}_":
                raise Invalid(
                    "say whose log it is", f"write `log {player} {quoted(files[0])}`, or name `{GM}` for the GM's"
                )
        seat = GameExport.of_game(game).seat_called(who or GM)
        name = shared.name(seat)
        if files:
            remark = f"as {name} saw it" + ", secrets and all" * (seat == GM)
            return self._write(_path(files[0]), log_markdown(game, seat, shared.language), remark)
        self.screen.show_privately(name, plain(recap(view(game, seat, shared.language), _RECENT)))
        return self.screen.say(f"`log {seat} {self._free_name(seat, '.md')}` writes all that {name} saw.", "dim")

    def scenario(self, rest: str) -> None:
        first, _, other = rest.partition(" ")
        last, name = (int(first[:9]), other.strip()) if first.isdecimal() else (1, rest)
        path = _path(name or self._free_name("surprise", ".yaml"))
        game = self.session.game
        text = as_scenario(game, last, path.absolute().parent)
        self._write(path, text, f"and `{shell_command('rulewright', 'test', path)}` plays it")
        if (steps := len(stretch_of(game, last))) < last:
            since = "since the rules last changed" if steps < len(game.history) - 1 else "so far"
            self.screen.say(
                f"It has {pluralize(steps, 'step')}, not {last}: no more has been played {since}.", "yellow"
            )

    def _write(self, path: Path, text: str, remark: str) -> None:
        try:
            with path.open("x", encoding="utf-8") as file:
                file.write(text)
        except FileExistsError:
            raise UsageError(f"`{path}` exists already, and is never overwritten. Name another file.") from None
        except (OSError, ValueError) as error:
            raise UsageError(f"`{path}` cannot be written: {getattr(error, 'strerror', error)}") from None
        self.screen.say(f"It is written to {path}, {remark}.")

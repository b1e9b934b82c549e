"""What the prompt writes to files: the save, the log and scenarios."""

from __future__ import annotations

import os
import shlex
from itertools import count
from pathlib import Path

from rulewright.cli.prompt.screen import Screen
from rulewright.diagnostics import UsageError, did_you_mean
from rulewright.game import views
from rulewright.game.cast import id_from
from rulewright.game.lines import split
from rulewright.lang.faults import Invalid
from rulewright.lang.vocabulary import GM, fold
from rulewright.saves import exports
from rulewright.saves.session import Session

_RECENT = 20  # actions that `log` shows


def _path(text: str) -> Path:
    return Path(os.path.expanduser(text.strip("\"'")))


class Keeper:
    """`target` is the campaign, as the command was given it."""

    def __init__(self, screen: Screen, session: Session, target: str) -> None:
        self.screen, self.session, self.target = screen, session, target

    def _free_name(self, stem: str, suffix: str) -> str:
        names = (f"{stem}{f'_{number}' * (number > 1)}{suffix}" for number in count(1))
        return next(name for name in names if not os.path.lexists(name))

    def save(self, rest: str = "") -> None:
        session = self.session
        if session.path is None or rest:
            name = self._free_name(id_from(session.game.rules.name) or "game", ".save")
            session.keep(_path(rest or self.screen.read(f"In which file? [{name}] ") or name))
        self.tell_where()

    def tell_where(self) -> None:
        typed = ["--chance", "typed"] if self.session.game.typed_chance else []
        line = shlex.join(["rulewright", "play", self.target, "--save", str(self.session.path), *typed])
        self.screen.say(f"The game is kept, with every action. To go on another day:\n  `{line}`")

    def offer(self) -> None:
        """Asks until the game is kept or given up. Raises KeyboardInterrupt or EOFError if the table does neither."""
        game = self.session.game
        if self.session.path:
            return self.tell_where()
        while (len(game.history) > 1 or game.question) and self.screen.confirm("Keep this game?", default=True):
            try:
                return self.save()
            except UsageError as error:
                self.screen.say(str(error), "yellow")
        return None

    def log(self, rest: str) -> None:
        game, words = self.session.game, [value for _, value in split(rest)]
        if not words:
            said = [
                each.text for played in game.history.last(_RECENT) for each in played.messages if each.seats is None
            ]
            return self.screen.say("\n".join(said) or "Nothing has been told yet.")
        seat = fold(words[1]) if len(words) > 1 else GM
        if seat not in views.seats(game):
            raise Invalid(f"there is no seat called `{words[1]}`", did_you_mean(seat, views.seats(game)))
        return self._write(_path(words[0]), exports.log_markdown(game, seat), f"as {game.run.name_of(seat)} saw it")

    def scenario(self, rest: str) -> None:
        first, _, other = rest.partition(" ")
        last, name = (int(first[:9]), other.strip()) if first.isdecimal() else (1, rest)
        path = _path(name or self._free_name("surprise", ".yaml"))
        text = exports.as_scenario(self.session.game, last, path.absolute().parent)
        self._write(path, text, f"and `{shlex.join(['rulewright', 'test', str(path)])}` plays it")

    def _write(self, path: Path, text: str, remark: str) -> None:
        try:
            with path.open("x", encoding="utf-8") as file:
                file.write(text)
        except FileExistsError:
            raise UsageError(f"`{path}` exists already, and is never overwritten. Name another file.") from None
        except (OSError, ValueError) as error:
            raise UsageError(f"`{path}` cannot be written: {getattr(error, 'strerror', error)}") from None
        self.screen.say(f"It is written to {path}, {remark}.")

"""Reads a save without locking or changing it, so that a game can be printed and counted while it is played."""

from __future__ import annotations

import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory
from time import sleep

from rulewright.game.game import Game, new_game
from rulewright.game.history import HistoryWrite
from rulewright.packs.rules import Rules
from rulewright.packs.setups import Target, load_rules
from rulewright.saves import tables
from rulewright.saves.connections import roll_back_journal
from rulewright.saves.file import FORMAT, SaveError, SaveFile, held_here, is_a_save
from rulewright.saves.loading import load
from rulewright.saves.outlines import outline_of
from rulewright.saves.session import campaign_of, must_be_same_campaign

_TRIES = 100
_PAUSE_SECONDS = 0.02


class SaveCopy(SaveFile):
    """A save's content in memory. What is written to it never reaches the file."""

    def __init__(self, path: Path, content: bytes) -> None:
        super().__init__(path, "memory")
        with self._closed_on_failure(), self._explained():
            self._db.deserialize(content)
            self._db.execute("PRAGMA trusted_schema = OFF")
            is_old = self._check_format() < FORMAT
            self.head, self._sum = tables.stored_head(self._db)
            if is_old:
                self._db.execute("BEGIN")
                self._upgrade()

    def __del__(self) -> None:
        self.close()

    def _write_to_file(self, step: HistoryWrite) -> bool:
        return True


@dataclass(frozen=True)
class SaveSnapshot:
    """A save as it stood at one moment. It is plain data, so every worker of a simulation has the same game."""

    path: Path
    campaign: str
    content: bytes = field(repr=False)

    @classmethod
    def of(cls, path: Path) -> SaveSnapshot:
        """Reads a save, and finds its campaign. Raises SaveError."""
        content = _committed_content(path)
        campaign = campaign_of(SaveCopy(path, content))
        return cls(path, os.path.abspath(campaign) if os.path.exists(campaign) else campaign, content)

    def rules(self, mode: str | None = None, options: Mapping[str, object] | None = None) -> Rules:
        """Links the campaign's files as they are today, with the save's mode and options unless others are given."""
        save = SaveCopy(self.path, self.content)
        rules = load(self.campaign, save.summary()["swaps"], mode, options, save.world()).rules
        must_be_same_campaign(save, rules)
        return rules

    def game(self, rules: Rules) -> Game:
        """Resumes the game in memory, and adapts it to the rules as `play` would."""
        save = SaveCopy(self.path, self.content)
        if not len(save):
            raise SaveError(
                f"the game in `{self.path}` has not begun, since its set-up waits for an answer. "
                "Answer that with `rulewright play`, or name the campaign."
            )
        game = Game(rules, save.seed(), history=save, world=save.world())
        if outline_of(rules) == save.outline():
            game.open()
        else:
            game.change_rules(rules, lambda run: [], {}, keep_waiting=True)
        return game


def game_at(
    target: Target, seed: int | None = None, mode: str | None = None, options: Mapping[str, object] | None = None
) -> Game:
    """Gives a save's game as it now stands, or a new game of a campaign or a pack. `seed` is for a new one."""
    if not is_a_save(Path(target)):
        return new_game(load_rules(target, mode, options), seed)
    snapshot = SaveSnapshot.of(Path(target))
    return snapshot.game(snapshot.rules(mode, options))


def _committed_content(path: Path) -> bytes:
    """Gives a save's bytes as its last finished write left them.

    A running game locks SQLite's readers out, so this copies the file with its journal. SQLite then rolls back, in the
    copy, a write that is under way or that a crash cut short.
    """
    if own := held_here(path):
        return own.content()
    journal = Path(f"{os.path.realpath(path)}-journal")
    for _ in range(_TRIES):
        try:
            content, unfinished = path.read_bytes(), journal.read_bytes() if journal.exists() else b""
            if content == path.read_bytes():
                return _rolled_back(content, unfinished) if unfinished else content
        except FileNotFoundError:
            pass  # The game has just closed, and removed its journal.
        except OSError as error:
            raise SaveError(f"`{path}` cannot be read: {error.strerror}.") from None
        sleep(_PAUSE_SECONDS)
    raise SaveError(f"`{path}` keeps changing while it is read. Try again when play pauses.")


def _rolled_back(content: bytes, journal: bytes) -> bytes:
    with TemporaryDirectory() as folder:
        copy = Path(folder, "copy")
        copy.write_bytes(content)
        Path(folder, "copy-journal").write_bytes(journal)
        roll_back_journal(copy)
        return copy.read_bytes()

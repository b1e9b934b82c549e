"""Resumes a copy of a save in memory, so that a game can be printed and counted while it is played."""

from __future__ import annotations

import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from rulewright.game.game import Game, new_game
from rulewright.packs.rules import Rules
from rulewright.packs.setups import Target, load_rules
from rulewright.saves.file import SaveError, is_a_save
from rulewright.saves.loading import load
from rulewright.saves.outlines import outline_of
from rulewright.saves.save_copy import SaveCopy
from rulewright.saves.session import campaign_of, must_be_same_campaign


@dataclass(frozen=True)
class SaveSnapshot:
    """A save as it stood at one moment. It is plain data, so every worker of a simulation has the same game."""

    path: Path
    campaign: str
    content: bytes = field(repr=False)

    @classmethod
    def of(cls, path: Path) -> SaveSnapshot:
        """Reads a save, and finds its campaign. Raises SaveError."""
        save = SaveCopy.of(path)
        campaign = campaign_of(save)
        return cls(path, os.path.abspath(campaign) if os.path.exists(campaign) else campaign, save.content())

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

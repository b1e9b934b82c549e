"""A game together with the files that it comes from, and the save that it goes to."""

from __future__ import annotations

import os
import secrets
from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any, Self

from rulewright.diagnostics import PackError, UsageError
from rulewright.diagnostics.shell import shell_command
from rulewright.game.game import Game, Outcome, failed
from rulewright.game.records import Message
from rulewright.game.world.world import World
from rulewright.lang.errors import Refused
from rulewright.lang.vocabulary import GM
from rulewright.packs import bundled
from rulewright.packs.loader import Loader
from rulewright.packs.rules import Rules
from rulewright.packs.setups import Target
from rulewright.saves.change_notices import change_notices
from rulewright.saves.file import SaveError, SaveFile, holds_a_game, is_a_save
from rulewright.saves.loading import LoadedRules, is_same_campaign, load
from rulewright.saves.outlines import Outline, outline_of, summary_of
from rulewright.saves.save_copy import SaveCopy

_CAMPAIGN = "campaign"  # the setting that says where a save's campaign was


class Session:
    """A game with its files and its save. `open_session` makes one. Any thread may use it, one at a time.

    `opening` is what to show first: the set-up, what has changed in the rules, or the question that is still open.
    """

    def __init__(self, target: Target, game: Game, about: dict[str, Any], file: SaveFile | None = None) -> None:
        self.game = game
        self.opening = Outcome("done")
        self.resumed = file is not None
        self._target = target
        self._about = about
        self._file = file
        self._settings = {} if file is None else file.settings()

    @property
    def path(self) -> Path | None:
        return None if self._file is None else self._file.path

    def reload(self, mode: str | None = None, options: Mapping[str, object] | None = None) -> Outcome:
        """Reads the files again, and swaps the mode or options. If that is refused, the game is as it was."""
        game = self.game
        try:
            loaded = load(self._target, self._about["swaps"], mode, options, game.world)
            if outcome := self._change_rules(loaded, lambda: outline_of(game.rules)):
                return outcome
        except SaveError:
            raise
        except (PackError, UsageError) as error:
            reason = f"The rules were not reloaded, and the game is as it was.\n\n{error}"
            return replace(failed(Refused(reason)), fault=error)
        cancelled = game.cancel().messages
        # Lines may have moved, and `why` cites them.
        game.replace_rules(loaded.rules)
        return replace(game.open(), messages=(Message("Nothing in the rules has changed.", seats=(GM,)), *cancelled))

    def _change_rules(self, loaded: LoadedRules, old_outline: Callable[[], Outline]) -> Outcome | None:
        """Goes on under the loaded rules. Gives None if they are the same, though the files may not be."""
        about, outcome = _about(loaded), None
        if about == self._about:
            return None
        old, new = old_outline(), outline_of(loaded.rules)
        if old != new:
            outcome = self.game.change_rules(
                loaded.rules,
                lambda run: [*change_notices(run, old, new), *loaded.warnings],
                {"rules": about, "outline": new},
                keep_waiting=_differ_only_in_built_in_packs(self._about, about, loaded.rules),
            )
        elif self._file is not None:
            self._file.keep_about({"rules": about})
        self._about = about
        return outcome

    def keep(self, path: Path) -> None:
        """Saves the game in a new file from now on, with all that has been played."""
        if self._file is not None:
            raise SaveError(f"this game is kept in `{self.path}` already")
        game = self.game
        self._settings[_CAMPAIGN] = _way_to(self._target, Path(path))
        about = {"seed": game.seed, "rules": self._about, "outline": outline_of(game.rules), "settings": self._settings}
        game.history = self._file = SaveFile.create(Path(path), game.history, game.world, about)

    def setting(self, key: str) -> str | None:
        """Gives something small that a face keeps with the game. It is never exported."""
        return self._settings.get(key)

    def set_setting(self, key: str, text: str) -> None:
        if self._file is not None:
            self._file.keep_about({"settings": self._settings | {key: text}})
        self._settings[key] = text

    def close(self) -> None:
        if self._file is not None:
            self._file.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()


def campaign_and_save(named: str | None, save: Path | None) -> tuple[str, Path | None]:
    """Gives the campaign and the save that a call means. A save names its campaign; with neither, a bundled game."""
    if named and is_a_save(given := Path(named)):
        if save is not None and os.path.realpath(save) != os.path.realpath(given):
            raise SaveError(f"`{named}` is a save itself, so leave out `--save`. To go on in another file, copy it.")
        named, save = None, given
    if named or save is None or not is_a_save(save):
        return named or bundled.first_game(), save
    return campaign_of(SaveCopy.of(save)), save


def campaign_of(file: SaveFile) -> str:
    """Gives the path of a save's campaign, or a bundled game's name. Raises SaveError if it is no longer there."""
    save, way, name = file.path, file.settings().get(_CAMPAIGN), file.summary()["campaign"]["name"]
    if way is None:
        return _campaign_named(name, save)
    if way in bundled.games():
        return way
    if not os.path.exists(path := os.path.normpath(save.parent / way)):
        raise SaveError(f"`{save}` is a save of {name}, which is no longer at `{path}`. {_how_to_resume(save)}")
    return path


def _campaign_named(name: str, save: Path) -> str:
    """Finds the campaign of a save too old to remember the way: by its name, beside the save or among those bundled."""
    loader = Loader()

    def is_named(path: Path) -> bool:
        files = sorted(path.glob("*.y*ml")) if path.is_dir() else [path]
        headers = (loader.file(each).section("campaign") for each in files)
        return any(header and header.text_of("name") == name for header in headers)

    beside = [str(each) for each in sorted(save.parent.glob("*.y*ml")) if each.is_file() and is_named(each)]
    found = beside or [id for id, path in bundled.games().items() if is_named(path)]
    if len(found) != 1:
        raise SaveError(f"`{save}` is a save of {name}, and does not say where that is. {_how_to_resume(save)}")
    return found[0]


def must_be_same_campaign(file: SaveFile, rules: Rules) -> None:
    campaign = file.summary()["campaign"]
    if not is_same_campaign(campaign, rules):
        raise SaveError(
            f"`{file.path}` is a save of another campaign, {campaign['name']}. {_how_to_resume(file.path)} "
            "Or name another file to save in. "
            "If this is the same campaign, change its name and its characters one at a time."
        )


def _way_to(target: Target, save: Path) -> str:
    """Gives a campaign's path from the save's folder, so that the two can move together, or a bundled game's name."""
    if not os.path.exists(target):
        return os.fspath(target)
    path, folder = Path(target).absolute(), save.absolute().parent
    return f"./{Path(os.path.relpath(path, folder)).as_posix()}" if path.drive == folder.drive else path.as_posix()


def _how_to_resume(save: Path) -> str:
    return f"Name its campaign's file: `rulewright play CAMPAIGN --save {shell_command(save)}`."


def open_session(
    target: Target,
    save: Path | None = None,
    *,
    seed: int | None = None,
    mode: str | None = None,
    options: Mapping[str, object] | None = None,
    at_table: bool = False,
    typed_chance: bool | None = None,
) -> Session:
    """Starts a campaign, or resumes its save. Raises PackError, SaveError or UsageError."""
    if save is not None and holds_a_game(Path(save)):
        file = SaveFile.open(Path(save))
        try:
            return _resume(target, file, seed, mode, options, at_table, typed_chance)
        except BaseException:
            file.close()
            raise
    loaded = load(target, {}, mode, options, World())
    if seed is None:
        seed = secrets.randbits(48) if loaded.rules.seed is None else loaded.rules.seed
    game = Game(loaded.rules, seed, at_table=at_table, typed_chance=_is_typed(loaded.rules, typed_chance))
    session = Session(target, game, _about(loaded))
    session.opening = game.open()
    if save is not None:
        session.keep(save)
    return session


def _resume(
    target: Target,
    file: SaveFile,
    seed: int | None,
    mode: str | None,
    options: Mapping[str, object] | None,
    at_table: bool,
    typed_chance: bool | None,
) -> Session:
    about, world = file.summary(), file.world()
    loaded = load(target, about["swaps"], mode, options, world)
    must_be_same_campaign(file, loaded.rules)
    typed = _is_typed(loaded.rules, typed_chance)
    game = Game(loaded.rules, file.seed(), at_table=at_table, typed_chance=typed, history=file, world=world)
    session = Session(target, game, about, file)
    opening = session._change_rules(loaded, file.outline) or game.open()
    if session.setting(_CAMPAIGN) != (way := _way_to(target, file.path)):
        session.set_setting(_CAMPAIGN, way)
    if seed not in (None, game.seed):
        kept = Message("A saved game keeps its own seed, so the one that you gave is not used.", seats=(GM,))
        opening = replace(opening, messages=(kept, *opening.messages))
    session.opening = opening
    return session


def _differ_only_in_built_in_packs(old: Mapping[str, Any], new: Mapping[str, Any], rules: Rules) -> bool:
    """Says whether two summaries differ only by a new release of rulewright, and not by anything that the table did."""
    built_in = rules.choice.built_in_ids
    own = [{id: pack for id, pack in each["packs"].items() if id not in built_in} for each in (old, new)]
    same_options = all(new["options"].get(id) == value for id, value in old["options"].items())
    header = rules.setup.header
    is_bundled = header is not None and Path(header.source.path).resolve() in bundled.games().values()
    same_campaign = is_bundled or old["campaign"] == new["campaign"]
    return own[0] == own[1] and same_options and same_campaign and old["mode"] == new["mode"]


def _about(loaded: LoadedRules) -> dict[str, Any]:
    """Gives a summary of the rules that is equal only for equal rules."""
    return summary_of(loaded.rules) | {"swaps": loaded.swaps}


def _is_typed(rules: Rules, asked: bool | None) -> bool:
    header = rules.setup.header
    return bool(header and header.text_of("chance") == "typed") if asked is None else asked

"""The `play` command."""

from __future__ import annotations

import sys
from pathlib import Path

import click

from rulewright.cli.common import format_option, table_options
from rulewright.cli.languages import chosen_language, language_option
from rulewright.cli.piped import play_piped
from rulewright.saves.session import campaign_and_save, open_session


@click.command("play")
@click.argument("campaign", required=False)
@table_options
@language_option
@format_option()
def command(
    campaign: str | None,
    save: Path | None,
    chance: str | None,
    seed: int | None,
    mode: str | None,
    options: dict[str, str],
    language: str | None,
    format: str,
) -> None:
    """Play a campaign or a bundled game, or resume a save. With none named, the first bundled game starts.

    In a terminal this is a prompt for the whole table, where `help` lists what can be done. From a pipe, or with
    `--format json`, each line gets one answer and nobody is asked: `? EXPRESSION` gives a value, and `undo` takes
    an action back.
    """
    target, save = campaign_and_save(campaign, save)
    at_table = format == "text" and sys.stdin.isatty() and sys.stdout.isatty()
    typed = None if chance is None else chance == "typed"
    with open_session(
        target, save, seed=seed, mode=mode, options=options, at_table=at_table, typed_chance=typed
    ) as session:
        language = chosen_language(session.game.rules, language)
        if at_table:
            from rulewright.cli.prompt.main_loop import Prompt
            from rulewright.cli.prompt.screen import Screen

            Prompt(session, Screen(), target, language).main_loop()
        else:
            play_piped(session, sys.stdin, format == "json", language)
